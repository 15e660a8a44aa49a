"""Chooses which lines to practise next: all at first, then mostly those that the model still gets wrong."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from pyramid_host.understanding.tokens import MOST_TOKENS, Tokeniser, Tokens

from .examples import Example, example_of
from .lines import Line

BATCH = 48
ASIDES = "talk-party.txt"  # chat that has nothing to do with the game
_LEAST_CHANCE = 0.3  # that a line which is known well is in a round all the same
_FEW = 150  # lines; a pattern with fewer has each of them twice in a round
_NEW_IN_A_ROUND, _MOST_TIMES = 1000, 12  # a few new lines are repeated, so that one run teaches them


class Lesson(NamedTuple):
    line: int
    example: Example
    tokens: Tokens


class Lessons:
    def __init__(self, lines: Sequence[Line], tokeniser: Tokeniser, known: Collection[int]) -> None:
        """`known` has the checksums of the lines that the model has been taught before."""
        self.difficulty = [float(line.checksum not in known) for line in lines]
        self._lines = lines
        self._tokeniser = tokeniser
        counts = Counter(line.pattern for line in lines)
        of_new = min(max(_NEW_IN_A_ROUND // max(int(sum(self.difficulty)), 1), 1), _MOST_TIMES)
        self._times = [
            max(of_new if new else 1, 2 if counts[line.pattern] < _FEW else 1)
            for line, new in zip(lines, self.difficulty, strict=True)
        ]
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

    def of_every_line(self, times: int) -> list[Example]:
        random = Random(0)
        return [example_of(line, self._asides, random) for line in self._lines for _ in range(times)]

    def _round(self, random: Random) -> Iterator[Lesson]:
        for index, line in enumerate(self._lines):
            for _ in range(self._times[index]):
                if random.random() < _LEAST_CHANCE + 2 * self.difficulty[index]:
                    example = example_of(line, self._asides, random)
                    tokens = self._tokeniser(example.pieces, example.setting)
                    if len(tokens.ids) <= MOST_TOKENS:
                        yield Lesson(index, example, tokens)
