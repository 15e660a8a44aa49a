"""What the transcriber needs of a speech engine: to say who took turns in the last few seconds."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ..audio.samples import Samples
from ..language.phrases import Phrases
from .lines import Candidate
from .speakers.voiceprint import Voiceprint


class Window(NamedTuple):
    """The latest sound. All times are seconds into the audio."""

    samples: Samples
    start: float
    done: float  # everything said up to here has been written down
    hushed: bool  # the sound has died down at its end


class Words(NamedTuple):
    text: str
    candidates: list[Candidate]


class Turn(NamedTuple):
    """One person's words. Working out the last two takes time, so they wait until they are asked for."""

    start: float
    end: float | None  # None when the window ends first
    words: Callable[[], Words]
    voice: Callable[[], Voiceprint | None]


class Recogniser(Protocol):
    name: str

    def turns(self, window: Window, phrases: Phrases | None) -> list[Turn]:
        """`phrases` are the table's names and the phrase card, which an engine may lean towards."""

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        """Of a recording of one person."""
