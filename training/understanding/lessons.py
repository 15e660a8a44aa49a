"""Chooses which lines to practise next: all at first, then mostly those that the model still gets wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from pyramid_host.understanding.tokens import MOST_TOKENS, Tokeniser, Tokens

from .examples import Example, example_of
from .lines import Line

BATCH = 48
ASIDES = "talk-party.txt"  # chat that has nothing to do with the game
_LEAST_CHANCE = 0.3  # that a line which is known well is in a round all the same
_FEW = 150  # lines; a pattern with fewer has each of them twice in a round


class Lesson(NamedTuple):
    line: int
    example: Example
    tokens: Tokens


class Lessons:
    def __init__(self, lines: Sequence[Line], tokeniser: Tokeniser) -> None:
        self.difficulty = [1.0] * len(lines)
        self._lines = lines
        self._tokeniser = tokeniser
        self._counts = Counter(line.pattern for line in lines)
        short = (line for line in lines if line.file == ASIDES and len(line.pieces) <= 7)
        self._asides = [line for line in short if not any(piece.is_mention for piece in line.pieces)]

    def batches(self, seed: int) -> Iterator[list[Lesson]]:
        """Without end. Lines of one length go together, so that little is padding."""
        random = Random(seed)
        while True:
            chosen = sorted(
                self._round(random), key=lambda lesson: len(lesson.tokens.ids) + 2 * random.random()
            )
            cut = [chosen[start : start + BATCH] for start in range(0, len(chosen), BATCH)]
            yield from random.sample(cut, len(cut))

    def mark(self, batch: Sequence[Lesson], losses: Sequence[float]) -> None:
        for lesson, loss in zip(batch, losses, strict=True):
            self.difficulty[lesson.line] = 0.3 * self.difficulty[lesson.line] + 0.7 * min(loss, 1.0)

    def samples(self) -> dict[str, list[Tokens]]:
        """Some lines of each pattern."""
        random, by_pattern = Random(0), defaultdict(list)
        for lesson in self._round(random):
            by_pattern[lesson.example.pattern].append(lesson.tokens)
        return {pattern: random.sample(all, min(len(all), BATCH)) for pattern, all in by_pattern.items()}

    def _round(self, random: Random) -> Iterator[Lesson]:
        for index, line in enumerate(self._lines):
            for _ in range(2 if self._counts[line.pattern] < _FEW else 1):
                if random.random() < _LEAST_CHANCE + 2 * self.difficulty[index]:
                    example = example_of(line, self._asides, random)
                    tokens = self._tokeniser(example.pieces, example.setting)
                    if len(tokens.ids) <= MOST_TOKENS:
                        yield Lesson(index, example, tokens)
