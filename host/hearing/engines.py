"""Chooses and loads a recogniser."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..downloads import catalogue, store
from ..errors import UserError
from ..language.grammar import Grammar

if TYPE_CHECKING:  # the engines are slow to import, and typed play needs none
    from .recogniser import Recogniser

VOSK_MODEL = "vosk-small-en"
WHISPER_SIZES = ("tiny", "base")
DEFAULT_WHISPER = "base"


@dataclass(frozen=True)
class EngineChoice:
    engine: str = "auto"
    vosk_model: Path | None = None
    whisper_size: str | None = None


def load_recogniser(choice: EngineChoice, grammar: Grammar, remark: Callable[[str], None]) -> "Recogniser":
    """`auto` takes Vosk when its model can be had and it knows every name; otherwise Whisper, saying why."""
    if choice.engine == "whisper":
        return load_whisper(choice.whisper_size)
    from .vosk import Vosk

    insisted = choice.engine == "vosk"
    try:
        vosk = Vosk(choice.vosk_model or store.fetch(VOSK_MODEL, retry_failed=insisted))
    except UserError as error:
        if insisted or choice.vosk_model:
            raise
        remark(f"Listening with Whisper, because Vosk is not at hand. {error}")
        return load_whisper(choice.whisper_size)
    if unknown := ", ".join(vosk.unknown_names(grammar)):
        if not insisted:
            remark(f"Listening with Whisper, because Vosk does not know these names: {unknown}.")
            return load_whisper(choice.whisper_size)
        remark(f"Vosk does not know these names: {unknown}. Use other names, or --engine whisper.")
    return vosk


def load_whisper(size: str | None, threads: int | None = None) -> "Recogniser":
    try:
        from .whisper.recogniser import Whisper
    except ImportError as error:
        raise UserError(
            f"ONNX Runtime does not load ({error}). On Windows, install the Visual C++ Redistributable."
        ) from None

    name = f"whisper-{size or DEFAULT_WHISPER}"
    # The converted copy stays in our cache, even when the weights are in a folder of the user's own.
    return Whisper(name, store.fetch(name), catalogue.adapter(name), store.root() / name, threads)
