"""Text to samples, in the chosen voice or the best one at hand."""

import importlib.util
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from ..audio.samples import Samples, silence
from ..downloads import catalogue, store
from ..errors import UserError
from .engines import Voice
from .loudness import tidy
from .text import sentences
from .watchdog import EngineError, Watchdog

SYSTEM = "system"
PIPER = "piper:"
DEFAULT_PIPER = "piper:ljspeech"
PAUSE = 0.2  # seconds between sentences
SLOWEST, FASTEST = 0.5, 2.0
KEPT_SENTENCES = 192  # about 18 MB

ENGINE_FIX = {
    "darwin": "Add an English system voice in System Settings > Accessibility > Spoken Content.",
    "win32": "Add an English voice in Settings > Time & language > Speech.",
}.get(sys.platform, "Install espeak-ng, for example with: sudo apt install espeak-ng")


def list_voices(*, english_only: bool = False) -> list[str]:
    """Every name that Renderer takes."""
    piper = _piper_voices() if _has_piper() else []
    with suppress(EngineError):
        names = (voice.name for voice in _system_voices() if voice.english or not english_only)
        return [*piper, SYSTEM, *dict.fromkeys(names)]
    return piper


def voice_called(wanted: str) -> str | None:
    """The name in `list_voices` that this one, perhaps shortened, stands for."""
    name = wanted.strip()
    with suppress(UserError, EngineError):
        if voice_model(name) or name.lower() == SYSTEM:
            return name.lower()
        return _system_voice(name).name
    return None


def voice_model(voice: str | None) -> str | None:
    """The model that this voice, or the default one, needs. The system's voices need none."""
    name = _or_default(voice).lower()
    return _piper_model(name) if name.startswith(PIPER) else None


class Renderer:
    """The system's voice stands in for Piper while that downloads, or if it fails."""

    def __init__(self, voice: str | None = None) -> None:
        self.on_trouble: Callable[[str], None] = lambda message: None  # for trouble that speech survives
        self._chosen = bool(voice)
        self._lock = threading.Lock()
        self._rendered: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._remarked = False
        self._closed = False
        self._on_piper = False
        self._download: Path | UserError | None = None

        name, model = _or_default(voice), voice_model(voice)
        if model is None:
            self._engine = Watchdog(SYSTEM, "" if name.lower() == SYSTEM else _system_voice_id(name))
        elif folder := store.find(model):
            self._engine, self._on_piper = _piper(folder), True
        else:
            self._engine = Watchdog(SYSTEM)
            threading.Thread(target=self._fetch, args=(model,), name="voice download", daemon=True).start()

    def render(self, text: str, *, speed: float = 1.0) -> Samples:
        """Raises UserError when no engine works."""
        speed = min(max(speed, SLOWEST), FASTEST)
        spoken = [self._sentence(sentence, speed) for sentence in sentences(text)]
        parts = [part for samples in spoken for part in (silence(PAUSE), samples)]
        return np.concatenate([silence(0), *parts[1:]])

    def close(self) -> None:
        self._closed = True
        self._engine.close()

    def _sentence(self, text: str, speed: float) -> Samples:
        key = text, speed
        if self._download is None:
            with suppress(KeyError):  # one that is ready must not wait for another thread's rendering
                self._rendered.move_to_end(key)
                return self._rendered[key]
        with self._lock:
            self._take_download()
            if key not in self._rendered:
                self._rendered[key] = self._render_sentence(text, speed)
            if len(self._rendered) > KEPT_SENTENCES:
                self._rendered.popitem(last=False)
            if self._engine.remark and not self._remarked:
                self._remarked = True
                self.on_trouble(f"{self._engine.remark} {ENGINE_FIX}")
            return self._rendered[key]

    def _render_sentence(self, text: str, speed: float) -> Samples:
        try:
            return tidy(self._render_or_restart(text, speed))
        except EngineError as error:
            if self._closed or not self._on_piper:
                raise UserError(
                    f"The host has no voice: the speech engine failed ({error}). {ENGINE_FIX}"
                ) from error
            self.on_trouble(
                f"The Piper voice failed ({error}), so the system's voice takes over. "
                "Check it with: pyramid-host models verify"
            )
        self._switch(Watchdog(SYSTEM), on_piper=False)
        return self._render_sentence(text, speed)

    def _render_or_restart(self, text: str, speed: float) -> Samples:
        try:
            return self._engine.render(text, speed)
        except EngineError as error:
            samples = self._engine.render(text, speed)
            self.on_trouble(f"The speech engine was restarted ({error}).")
            return samples

    def _fetch(self, model: str) -> None:
        try:
            self._download = store.fetch(model, progress=False)
        except UserError as error:
            self._download = error

    def _take_download(self) -> None:
        if self._download is None:
            return
        outcome, self._download = self._download, None
        if isinstance(outcome, Path):
            self._switch(_piper(outcome), on_piper=True)
        elif self._chosen:
            self.on_trouble(str(outcome))

    def _switch(self, engine: Watchdog, *, on_piper: bool) -> None:
        self._engine.close()
        self._engine, self._on_piper = engine, on_piper
        self._rendered.clear()
        if self._closed:
            engine.close()


def _or_default(voice: str | None) -> str:
    return (voice or (DEFAULT_PIPER if _has_piper() else SYSTEM)).strip()


def _has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def _piper(folder: Path) -> Watchdog:
    return Watchdog("piper", str(min(folder.glob("*.onnx"))))


def _piper_voices() -> list[str]:
    return [name.replace("-", ":", 1) for name in catalogue.models() if name.startswith("piper-")]


def _piper_model(voice: str) -> str:
    if voice not in _piper_voices():
        raise UserError(f"There is no voice called {voice!r}. Piper's are: {', '.join(_piper_voices())}.")
    if not _has_piper():
        raise UserError(f"{voice} needs Piper. Install the host with its [piper] extra, or choose 'system'.")
    return voice.replace(":", "-", 1)


def _system_voices() -> list[Voice]:
    with closing(Watchdog(SYSTEM)) as engine:
        return engine.voices()


def _system_voice_id(wanted: str) -> str:
    try:
        return _system_voice(wanted).id
    except EngineError:
        return ""  # the first line will say what is wrong with the engine


def _system_voice(wanted: str) -> Voice:
    voices, key = _system_voices(), wanted.casefold()
    exact = [v for v in voices if key in (v.name.casefold(), v.id.casefold(), v.id.split("/")[-1])]
    if found := exact or [voice for voice in voices if key in voice.name.casefold()]:
        return found[0]
    names = [voice.name for voice in sorted(voices, key=lambda voice: not voice.english)]
    some = [*(_piper_voices() if _has_piper() else []), SYSTEM, *names[:4]]
    raise UserError(f"There is no voice called {wanted!r}. Try one of: {'; '.join(some)}.")
