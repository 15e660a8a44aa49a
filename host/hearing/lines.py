"""What the transcriber writes down, and all that the rest of the host ever learns of a sound."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ..language.words import find_words, plain_words
from .speakers.voiceprint import Voiceprint

CERTAIN = 20.0  # log-odds
LEAST_NOISE = 1e-4  # the chance of it, in lines that are joined
_SURE = 0.97
_MOST_JOINED = 6  # candidates of each line
SAME_MOMENT = 0.15  # seconds; times are no more exact than this


class Candidate(NamedTuple):
    text: str  # plain words; not necessarily a command
    log_odds: float  # that this is what was said, against its being noise


@dataclass(frozen=True)
class Line:
    """What one person said, up to a pause or to someone else's first word."""

    text: str
    candidates: Sequence[Candidate]  # all that it may have been
    start: float  # seconds into the audio
    end: float
    settled: bool = True  # otherwise the speaker has only paused, and the line will come again
    speaker: int | None = None  # a seat
    voice: Voiceprint | None = field(default=None, repr=False)
    peak: float = 0.0  # the largest sample
    typed: bool = False

    @cached_property
    def odds(self) -> dict[str, float]:
        """Of each wording against noise, however it was spelled or found. The likeliest is first."""
        spellings: dict[tuple[str, ...], str] = {}
        odds: defaultdict[str, float] = defaultdict(float)
        for text, log_odds in sorted(self.candidates, key=lambda one: -one.log_odds):
            odds[spellings.setdefault(plain_words(text), text)] += math.exp(log_odds)
        return dict(sorted(odds.items(), key=lambda one: -one[1]))

    @property
    def is_sure(self) -> bool:
        return any(chance >= _SURE for _, chance in _chances(self))

    @property
    def likeliest(self) -> str:
        """It may be a wording of the phrase card that only sounded like the transcript."""
        return next(iter(self.odds), self.text)

    def overlaps(self, later: "Line") -> bool:
        return later.start < self.end - SAME_MOMENT

    def followed_by(self, later: "Line") -> "Line":
        """The two as one sentence."""
        pairs, overlap = product(_chances(self), _chances(later)), self.overlaps(later)
        chances = [(run_on(first, second, overlap), one * other) for (first, one), (second, other) in pairs]
        noise = max(1 - sum(chance for _, chance in chances), LEAST_NOISE)
        candidates = [Candidate(text, math.log(chance / noise)) for text, chance in chances]
        speaker = later.speaker if self.speaker is None else self.speaker
        text = run_on(self.text, later.text, overlap)
        return replace(later, text=text, candidates=candidates, start=self.start, speaker=speaker)

    def without_the_end_of(self, earlier: "Line") -> "Line":
        """A word that lies in both lines was said once."""
        head, overlap = earlier.likeliest, earlier.overlaps(self)
        rests = (
            one._replace(text=run_on(head, one.text, overlap)[len(head) :].strip()) for one in self.candidates
        )
        return replace(self, candidates=list(rests))

    def beyond(self, earlier: "Line") -> "Line | None":
        """What this adds to an earlier version of itself."""
        if not (text := _words_after(self.text, earlier.text)):
            return None
        rests = (one._replace(text=_words_after(one.text, earlier.text)) for one in self.candidates)
        return replace(self, text=text, candidates=list(rests), start=earlier.end)


class Lull(NamedTuple):
    """Every line that began before this moment has been given."""

    until: float


def _chances(line: Line) -> list[tuple[str, float]]:
    total = 1 + sum(line.odds.values())
    return [(text, odds / total) for text, odds in line.odds.items() if text][:_MOST_JOINED]


def run_on(first: str, second: str, overlap: bool) -> str:
    """A word that lies in both lines was said once."""
    head, _, rest = second.partition(" ")
    is_shared = overlap and plain_words(first)[-1:] == plain_words(head)
    return f"{first} {rest if is_shared else second}".strip()


def _words_after(text: str, beginning: str) -> str:
    """The beginning may have been heard a little differently this time."""
    words, letters = find_words(text), "".join(plain_words(beginning))

    def likeness(count: int) -> float:
        return SequenceMatcher(None, "".join(word.plain for word in words[:count]), letters).ratio()

    count = max(range(len(words) + 1), key=likeness)
    return text[words[count].start :] if count < len(words) else ""
