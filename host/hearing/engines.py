"""Chooses and loads a recogniser."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..downloads import catalogue, store
from ..errors import UserError
from ..language.grammar import Grammar

if TYPE_CHECKING:  # the engines are slow to import, and typed play needs none
    from .recogniser import Recogniser
    from .vosk import Vosk

VOSK_MODEL = "vosk-small-en"
WHISPER_SIZES = ("tiny", "base")
DEFAULT_WHISPER = "base"
SLOWEST_ENCODING = 0.6  # seconds for a two-second clip
_TOO_SLOW = "Listening with Vosk, because this laptop is too slow for Whisper. Try --whisper-size tiny."

Remark = Callable[[str], None]


@dataclass(frozen=True)
class EngineChoice:
    engine: str = "auto"
    vosk_model: Path | None = None
    whisper_size: str | None = None


def load_recogniser(choice: EngineChoice, grammar: Grammar, remark: Remark) -> "Recogniser":
    """For recordings, which can wait for the better engine, and are heard by one throughout."""
    return _best(choice, grammar, remark) if choice.engine == "auto" else _insisted(choice, remark)


def load_for_table(
    choice: EngineChoice, remark: Remark, prepare: Callable[["Recogniser"], None]
) -> "Recogniser":
    """For people who are waiting.

    Vosk is a seventh of the download, so `auto` has it listen until Whisper is here.
    `prepare` is given each engine just before it starts to listen.
    """
    from .handover import Handover

    stand_in = _stand_in(choice, remark) if choice.engine == "auto" else None
    first = stand_in or (_quickest(choice, remark) if choice.engine == "auto" else _insisted(choice, remark))
    prepare(first)
    return Handover(first, lambda: _successor(choice, remark), prepare) if stand_in else first


def _insisted(choice: EngineChoice, remark: Remark) -> "Recogniser":
    if choice.engine == "whisper":
        return load_whisper(choice.whisper_size)
    return _load_vosk(choice, remark)


def _best(choice: EngineChoice, grammar: Grammar, remark: Remark) -> "Recogniser":
    vosk = _load_vosk(choice, remark) if choice.vosk_model else None
    if vosk:
        if not (unknown := ", ".join(vosk.unknown_names(grammar))):
            return vosk
        remark(f"Listening with Whisper, because Vosk does not know these names: {unknown}.")
    try:
        return load_whisper(choice.whisper_size)
    except UserError as error:
        return _instead_of_whisper(vosk or _vosk_if_to_be_had(choice, remark), error, remark)


def _stand_in(choice: EngineChoice, remark: Remark) -> "Vosk | None":
    if choice.vosk_model:
        return _load_vosk(choice, remark)
    return None if store.find(whisper_name(choice.whisper_size)) else _vosk_if_to_be_had(choice, remark)


def _quickest(choice: EngineChoice, remark: Remark) -> "Recogniser":
    """Whisper, unless it does not load or keep up and Vosk can be had."""
    try:
        whisper = load_whisper(choice.whisper_size)
    except UserError as error:
        return _instead_of_whisper(_vosk_if_to_be_had(choice, remark), error, remark)
    if _keeps_up(whisper) or (vosk := _vosk_if_to_be_had(choice, remark)) is None:
        return whisper
    remark(_TOO_SLOW)
    return vosk


def _successor(choice: EngineChoice, remark: Remark) -> "Recogniser | None":
    try:
        store.fetch(whisper_name(choice.whisper_size), progress=False)  # a bar would garble the game
        whisper = load_whisper(choice.whisper_size)
    except UserError as error:
        remark(f"Staying with Vosk, because Whisper is not at hand. {error}")
        return None
    if _keeps_up(whisper):
        return whisper
    remark(_TOO_SLOW)
    return None


def _keeps_up(whisper: "Recogniser") -> bool:
    """The encoder's time is about half of a reply's. One try may meet a busy moment, so there are several."""
    from ..audio.samples import silence

    def seconds() -> float:
        started = time.perf_counter()
        whisper.voiceprint(silence(2.0))
        return time.perf_counter() - started

    return any(seconds() < SLOWEST_ENCODING for _ in range(3))


def _instead_of_whisper(vosk: "Vosk | None", error: UserError, remark: Remark) -> "Vosk":
    if vosk is None:
        raise error
    remark(f"Listening with Vosk, because Whisper is not at hand. {error}")
    return vosk


def _vosk_if_to_be_had(choice: EngineChoice, remark: Remark) -> "Vosk | None":
    try:
        return _load_vosk(choice, remark)
    except UserError:
        return None


def _load_vosk(choice: EngineChoice, remark: Remark) -> "Vosk":
    from .vosk import Vosk

    return Vosk(choice.vosk_model or store.fetch(VOSK_MODEL), remark)


def whisper_name(size: str | None) -> str:
    return f"whisper-{size or DEFAULT_WHISPER}"


def load_whisper(size: str | None, threads: int | None = None) -> "Recogniser":
    try:
        from .whisper.recogniser import Whisper
    except ImportError as error:
        raise UserError(
            f"ONNX Runtime does not load ({error}). On Windows, install the Visual C++ Redistributable."
        ) from None

    name = whisper_name(size)
    # The converted copy stays in our cache, even when the weights are in a folder of the user's own.
    return Whisper(name, store.fetch(name), catalogue.adapter(name), store.root() / name, threads)
