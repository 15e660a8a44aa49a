"""What is needed of a speech engine: it takes a clip. `streaming` feeds it from running audio."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..audio.samples import Samples
from ..language.phrases import Phrases
from .speakers.voiceprint import Voiceprint


class Candidate(NamedTuple):
    text: str  # plain words; not necessarily a command
    log_odds: float  # that this is what was said, against its being talk
    free: bool = False  # written down with no grammar, cased and punctuated as the engine wrote it


def averaged(first: Sequence[Candidate], second: Sequence[Candidate]) -> list[Candidate]:
    """Two hearings of the same words, which count alike."""
    return [one._replace(log_odds=one.log_odds - math.log(2)) for one in (*first, *second)]


class Recogniser(Protocol):
    name: str

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]: ...

    def transcribe(self, samples: Samples) -> str:
        """With no grammar, for someone who is asked to speak."""

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        """Cheap straight after either of those, given the same array."""
