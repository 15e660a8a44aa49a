"""A prompt as the arrays that the network takes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import models  # the package first, or this and Whisper's thread may lock each other out

from .prompt import Mark, Word

END = ""  # the word that ends a meaning; by itself, it is talk. It is the vocabulary's first.
_EARLIER_END = 256  # the position at which the lines before end


class Tokens(NamedTuple):
    ids: NDArray[np.int64]
    marks: NDArray[np.float32]  # [token, Mark]
    words: list[Word]  # only the first token of a word has its values

    def places_of(self, value: str) -> list[int]:
        """Where pointing would write this."""
        return [
            at for at, word in enumerate(self.words) if value.casefold() in map(str.casefold, word.values)
        ]

    @property
    def mentions(self) -> NDArray[np.float32]:
        return self.marks[:, Mark.PLAYER] + self.marks[:, Mark.NUMBER]

    @property
    def bias(self) -> NDArray[np.float32]:
        """Keeps the writer from pointing at what has no value."""
        return np.array([0 if word.values else -1e9 for word in self.words], np.float32)

    @property
    def own(self) -> NDArray[np.float32]:
        """1 for the tokens of the line itself, and 0 for those that came before."""
        return np.float32(1) - self.marks[:, Mark.EARLIER]

    @property
    def share(self) -> NDArray[np.float32]:
        """For averaging over what is still to be understood."""
        open_: NDArray[np.float32] = self.own - self.marks[:, Mark.DONE]
        return open_ / np.float32(open_.sum())

    @property
    def positions(self) -> NDArray[np.int64]:
        """The line begins at 0, however much came before."""
        to_come = (1 - self.own[::-1]).cumsum()[::-1]
        return np.array(np.where(self.own, self.own.cumsum() - 1, _EARLIER_END - to_come), np.int64)


class Tokeniser:
    def __init__(self, folder: Path) -> None:
        self._pieces = models.WordPiece.from_file(str(folder / "vocab.txt"), unk_token="[UNK]")

    def __call__(self, prompt: Sequence[Word]) -> Tokens:
        ids, words = list[int](), list[Word]()
        for word in prompt:
            parts = [token.id for part in word.text.split() for token in self._pieces.tokenize(part)][:6]
            ids += parts
            words += [word, *[word._replace(values=())] * (len(parts) - 1)]
        marks = np.zeros((len(ids), len(Mark)), np.float32)
        for row, word in zip(marks, words, strict=True):
            row[list(word.marks)] = 1
        return Tokens(np.array(ids, np.int64), marks, words)


def trail(pointed: Any, last: Any, mentions: Any) -> tuple[Any, Any, Any]:
    """For each token: how often it was pointed at, whether it follows the last that was, and by how much.

    The arguments are arrays of numpy's or, in training, of PyTorch's.
    """
    follows = last.cumsum(-1) - last
    return pointed, follows, (follows * mentions).cumsum(-1) / 2
