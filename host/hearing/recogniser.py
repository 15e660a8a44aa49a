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


def averaged(first: Sequence[Candidate], second: Sequence[Candidate]) -> list[Candidate]:
    """Two hearings of the same words, which count alike."""
    return [Candidate(text, log_odds - math.log(2)) for text, log_odds in (*first, *second)]


def chained(first: Sequence[Candidate], second: Sequence[Candidate]) -> list[Candidate]:
    """One after the other, given that one of the first was said."""
    heads, tails = (sorted(part, key=lambda c: -c.log_odds)[:_MOST_CHAINED] for part in (first, second))
    total = sum(math.exp(head.log_odds) for head in heads)
    return [
        Candidate(f"{head.text} {tail.text}", head.log_odds - math.log(total) + tail.log_odds)
        for head in heads
        for tail in tails
    ]


class Recogniser(Protocol):
    name: str

    def recognise(self, samples: Samples, phrases: Phrases) -> list[Candidate]: ...

    def transcribe(self, samples: Samples) -> str:
        """With no grammar, for the sound check."""
