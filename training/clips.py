"""One person saying a few words, which is what conversations are put together from."""

from typing import NamedTuple

import numpy as np

from pyramid_host.audio.samples import Samples


class Word(NamedTuple):
    text: str
    first: int  # samples into the clip
    last: int


class Clip(NamedTuple):
    samples: Samples
    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Person(NamedTuple):
    voice: str  # people who share one cannot be told apart for certain
    clips: list[Clip]  # in the order said
    is_real: bool = True  # then their words' times are exact


def spread(words: list[str], first: int, last: int) -> list[Word]:
    """Times for words that have none, by their lengths."""
    ends = np.cumsum([0, *(len(word) + 2 for word in words)])
    borders = (first + (last - first) * ends / max(ends[-1], 1)).astype(int).tolist()
    return [Word(*word) for word in zip(words, borders, borders[1:], strict=False)]
