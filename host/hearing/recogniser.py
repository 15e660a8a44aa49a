"""What the listener needs of a speech engine."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..audio.samples import Samples
from ..language.phrases import Phrases

_MOST_CHAINED = 4


class Candidate(NamedTuple):
    text: str  # plain words; not necessarily a command
    log_odds: float  # that this is what was said, against its being talk
    free: bool = False  # written down with no grammar, cased and punctuated as the engine wrote it


def averaged(first: Sequence[Candidate], second: Sequence[Candidate]) -> list[Candidate]:
    """Two hearings of the same words, which count alike."""
    return [one._replace(log_odds=one.log_odds - math.log(2)) for one in (*first, *second)]


def chained(first: Sequence[Candidate], second: Sequence[Candidate]) -> list[Candidate]:
    """One after the other, given that one of the first was said. Transcripts join only each other."""
    joined = []
    for free in (False, True):
        heads, tails = _likeliest(first, free), _likeliest(second, free)
        total = sum(math.exp(head.log_odds) for head in heads)
        joined += [
            Candidate(f"{head.text} {tail.text}", head.log_odds - math.log(total) + tail.log_odds, free)
            for head in heads
            for tail in tails
        ]
    return joined


def _likeliest(candidates: Sequence[Candidate], free: bool) -> list[Candidate]:
    alike = [candidate for candidate in candidates if candidate.free == free]
    return sorted(alike, key=lambda candidate: -candidate.log_odds)[:_MOST_CHAINED]


class Recogniser(Protocol):
    name: str

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]: ...

    def transcribe(self, samples: Samples) -> str:
        """With no grammar, for the sound check."""
