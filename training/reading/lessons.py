"""Chooses which lines to practise next: mostly those that the network still gets wrong."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from pyramid_host.reading.mentions import pieces_of
from pyramid_host.reading.prompt import REPLY, Word, prompt
from pyramid_host.reading.tokens import END, Tokeniser, Tokens

from .examples import Examples
from .lines import NUMBERS, TALK, Line
from .variety import Example

_ROUND = 4000  # lessons, drawn and sorted together
# By the source's first word, against 1. The word pairs learn plain wordings, but not who did what.
_WEIGHTS = {
    "games": 2,
    "context": 3,
    "hands": 2,
    "parts": 2,
    "real": 0.5,
    "phrase card": 1.5,
    "tails": 2.5,
    "replies": 2,
}
_KNOWN_WELL = 0.25  # the chance of such a line, against 2.25 for one that is not known at all
_FEW = 150  # lines; those of a meaning with fewer count twice
_NEW_SHARE = 0.3  # of a round, at the least, so that one short run teaches a few new lines


class Lesson(NamedTuple):
    line: int
    tokens: Tokens
    prompt: list[Word]
    meaning: list[str]


def vocabulary_of(lines: Sequence[Line]) -> list[str]:
    """What is not a name, or a number in digits."""
    words = {word for line in lines for word in line.meaning.split() if word.islower()}
    return sorted(
        (words | NUMBERS | {END, REPLY, "I", ";", "holding", "unclear", "cheers", "on", "from", "shows"})
        - {TALK}
    )


def words_of(meaning: str) -> list[str]:
    """As the network writes it."""
    return [] if meaning == TALK else meaning.split()


def prompt_of(example: Example) -> list[Word]:
    scene, by_ear = example.scene, example.by_ear
    pieces = pieces_of(
        example.text, scene.phrasebook.called(scene.state), by_ear=by_ear, speaker=example.speaker
    )
    return prompt(pieces, example.speaker, scene, by_ear=by_ear)


class Lessons:
    def __init__(self, lines: Sequence[Line], tokeniser: Tokeniser, known: Collection[int]) -> None:
        """`known` has the checksums of the lines that have been taught before."""
        is_new = [line.checksum not in known and line.source != "real" for line in lines]
        # Shared with the processes that make the lessons.
        self.difficulty = torch.tensor([1.0 if new else 0.03 for new in is_new]).share_memory_()
        self._lines, self._tokeniser, self._vocabulary = lines, tokeniser, set(vocabulary_of(lines))
        shapes = [
            " ".join(w for w in line.meaning.split() if w.islower() and w not in NUMBERS) for line in lines
        ]
        counts, of_new = (
            Counter(shapes),
            max(_NEW_SHARE * _KNOWN_WELL * len(lines) / max(sum(is_new), 1) / 2, 1),
        )
        self._weights = np.array(
            [
                _WEIGHTS.get(line.source.partition("-")[0], 2 if counts[shape] < _FEW else 1)
                * (min(of_new, 200) if new else 1)
                for line, shape, new in zip(lines, shapes, is_new, strict=True)
            ]
        )

    def batches(self, size: int, seed: int) -> Iterator[list[Lesson]]:
        """Without end. Lines of one length go together, so that little is padding."""
        random = Random(seed)
        examples = Examples(self._lines, random)
        while True:
            chances = self._weights * (_KNOWN_WELL + 2 * self.difficulty.numpy())
            drawn = random.choices(range(len(chances)), cum_weights=chances.cumsum(), k=_ROUND)
            chosen = sorted(
                filter(None, (self._lesson(at, examples) for at in drawn)),
                key=lambda lesson: len(lesson.tokens.ids) + 2 * random.random(),
            )
            cut = [chosen[start : start + size] for start in range(0, len(chosen) - size + 1, size)]
            yield from random.sample(cut, len(cut))

    def mark(self, lines: torch.Tensor, losses: torch.Tensor) -> None:
        self.difficulty[lines] = 0.4 * self.difficulty[lines] + 0.6 * losses.clamp(max=1)

    def _lesson(self, at: int, examples: Examples) -> Lesson | None:
        """None if a name in the meaning is nowhere to be pointed at."""
        example = examples.of(self._lines[at])
        tokens = self._tokeniser(words := prompt_of(example))
        meaning = words_of(example.meaning)
        can_be_written = all(word in self._vocabulary or tokens.places_of(word) for word in meaning)
        return Lesson(at, tokens, words, meaning) if can_be_written else None
