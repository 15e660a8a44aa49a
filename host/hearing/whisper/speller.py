"""Which tokens may come next, so that whatever Whisper writes spells one of the expected sentences."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...language.names import romanised
from ...language.phrases import Phrases
from ...language.positions import Position
from .vocabulary import Vocabulary, letters


class Place(NamedTuple):
    position: Position
    begun: str = ""  # the letters of the next word so far


class Step(NamedTuple):
    token: int
    place: Place
    word: str | None  # the one that the token completes


class Steps(NamedTuple):
    options: list[Step]
    tokens: NDArray[np.int64]


class Speller:
    def __init__(self, phrases: Phrases, vocabulary: Vocabulary) -> None:
        self.start = Place(phrases.start)
        self._phrases = phrases
        self._vocabulary = vocabulary
        self._steps: dict[Place, Steps] = {}
        self._spellings: dict[str, set[str]] = {}

    def steps(self, place: Place) -> Steps:
        if place not in self._steps:
            options = list(dict.fromkeys(self._options(place)))
            self._steps[place] = Steps(options, np.array([step.token for step in options], np.int64))
        return self._steps[place]

    def _options(self, place: Place) -> Iterator[Step]:
        done = len(place.begun)
        yield from (Step(mark, place, None) for mark in self._vocabulary.marks)
        for word, following in self._phrases.after(place.position).items():
            for spelling in self._spelled(word):
                for stop in range(done + 1, len(spelling) + 1) if spelling.startswith(place.begun) else ():
                    for token in self._vocabulary.spelling(spelling[done:stop]):
                        if stop == len(spelling):
                            yield Step(token, Place(following), word)
                        else:
                            yield Step(token, Place(place.position, spelling[:stop]), None)

    def _spelled(self, word: str) -> list[str]:
        if word not in self._spellings:
            forms = self._phrases.grammar.spellings(word)
            self._spellings[word] = {letters(form) for form in (*forms, *map(romanised, forms))}
        return sorted(self._spellings[word])
