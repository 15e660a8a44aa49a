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
    begun: bytes = b""  # the letters of the next word so far


class Move(NamedTuple):
    token: int
    place: Place
    word: str | None  # the one that the token completes


class Moves(NamedTuple):
    options: list[Move]
    tokens: NDArray[np.int64]


class Speller:
    def __init__(self, phrases: Phrases, vocabulary: Vocabulary) -> None:
        self.start = Place(phrases.start)
        self._phrases = phrases
        self._vocabulary = vocabulary
        self._moves: dict[Place, Moves] = {}
        self._spellings: dict[str, set[bytes]] = {}

    def moves(self, place: Place) -> Moves:
        if place not in self._moves:
            options = list(dict.fromkeys(self._options(place)))
            self._moves[place] = Moves(options, np.array([move.token for move in options], np.int64))
        return self._moves[place]

    def _options(self, place: Place) -> Iterator[Move]:
        done = len(place.begun)
        yield from (Move(mark, place, None) for mark in self._vocabulary.marks)
        for word, following in self._phrases.after(place.position).items():
            for spelling in self._spelled(word):
                for stop in range(done + 1, len(spelling) + 1) if spelling.startswith(place.begun) else ():
                    for token in self._vocabulary.spelling.get(spelling[done:stop], ()):
                        if stop == len(spelling):
                            yield Move(token, Place(following), word)
                        else:
                            yield Move(token, Place(place.position, spelling[:stop]), None)

    def _spelled(self, word: str) -> list[bytes]:
        if word not in self._spellings:
            forms = self._phrases.grammar.spellings(word)
            self._spellings[word] = {letters(form) for form in (*forms, *map(romanised, forms))}
        return sorted(self._spellings[word])
