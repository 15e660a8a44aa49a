"""What the listener needs of a speech engine."""

from typing import NamedTuple, Protocol

from ..audio.samples import Samples
from ..language.phrases import Phrases


class Candidate(NamedTuple):
    text: str  # plain words; not necessarily a command
    log_odds: float  # that this is what was said, against its being talk


class Recogniser(Protocol):
    name: str

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]: ...

    def transcribe(self, samples: Samples) -> str:
        """With no grammar, for the sound check."""
