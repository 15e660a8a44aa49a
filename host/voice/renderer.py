"""Text to samples, in the chosen voice or the best one at hand."""

import importlib.util
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from ..audio.samples import Samples, silence
from ..downloads import catalogue, store
from ..errors import UserError
from .loudness import tidy
from .text import sentences
from .watchdog import EngineError, Watchdog

SYSTEM = "system"
PIPER = "piper:"
DEFAULT_PIPER = "piper:ljspeech"
PAUSE = 0.2  # seconds between sentences
SLOWEST, FASTEST = 0.5, 2.0

ENGINE_FIX = {
    "darwin": "Choose a system voice in System Settings > Accessibility > Spoken Content.",
    "win32": "Add a voice in Settings > Time & language > Speech.",
}.get(sys.platform, "Install espeak-ng, for example with: sudo apt install espeak-ng")


def list_voices() -> list[str]:
    """Every name that Renderer takes."""
    piper = _piper_voices() if _has_piper() else []
    with suppress(EngineError):
        return [*piper, SYSTEM, *dict.fromkeys(_system_voices().values())]
    return piper


def voice_called(wanted: str) -> str | None:
    """The name in `list_voices` that this one, perhaps shortened, stands for."""
    name = wanted.strip()
    with suppress(UserError, EngineError):
        if voice_model(name) or name.lower() == SYSTEM:
            return name.lower()
        return _system_voices().get(_system_voice_id(name))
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
        self._sentence = lru_cache(maxsize=32)(self._render_sentence)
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
        with self._lock:
            self._take_download()
            spoken = [self._sentence(sentence, speed) for sentence in sentences(text)]
        parts = [part for samples in spoken for part in (silence(PAUSE), samples)]
        return np.concatenate([silence(0), *parts[1:]])

    def close(self) -> None:
        self._closed = True
        self._engine.close()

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
            self._download = store.fetch(model, retry_failed=self._chosen, progress=False)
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
        self._sentence.cache_clear()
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


def _system_voices() -> dict[str, str]:
    with closing(Watchdog(SYSTEM)) as engine:
        return engine.voices()


def _system_voice_id(wanted: str) -> str:
    try:
        voices = _system_voices()
    except EngineError:
        return ""  # the first line will say what is wrong with the engine
    key = wanted.casefold()
    exact = [
        id_ for id_, name in voices.items() if key in (name.casefold(), id_.casefold(), id_.split("/")[-1])
    ]
    partial = [id_ for id_, name in voices.items() if key in name.casefold()]
    if exact or partial:
        return (exact or partial)[0]
    english = [name for name in voices.values() if "english" in name.casefold()]
    some = [*(_piper_voices() if _has_piper() else []), SYSTEM, *(english or list(voices.values()))[:4]]
    raise UserError(f"There is no voice called {wanted!r}. Try one of: {'; '.join(some)}.")
