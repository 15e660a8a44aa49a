"""A line as the network reads it: word pieces, each with what it is in this setting."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from .mentions import Piece
from .stage import Setting, Stage

MOST_TOKENS = 48  # a longer line is no move
# Every table has these names, in the order in which a line mentions them. So any name works.
_STAND_INS = ("sam", "alex", "jordan", "taylor", "casey")


class Kind(IntEnum):
    WORD = 0
    PLAYER = 1
    ANSWERING = 2
    GIVING = 3
    NUMBER = 4
    RANK_UP = 5
    STAGE = 6  # and on, one for each


KINDS = Kind.STAGE + len(Stage)


class Tokens(NamedTuple):
    ids: list[int]
    kinds: list[int]
    starts: list[int]  # where each piece begins


class Tokeniser:
    def __init__(self, folder: Path) -> None:
        listed = (folder / "vocab.txt").read_text("utf-8").split("\n")
        self._ids = {token: index for index, token in enumerate(listed)}

    def __call__(self, pieces: Sequence[Piece], setting: Setting) -> Tokens:
        tokens = Tokens([self._ids["[CLS]"]], [Kind.STAGE + setting.stage], [])
        players = list(dict.fromkeys(piece.seats for piece in pieces if piece.seats))
        for piece in pieces:
            word = _STAND_INS[players.index(piece.seats) % len(_STAND_INS)] if piece.seats else piece.text
            ids = self._word_pieces(word)
            tokens.starts.append(len(tokens.ids))
            tokens.ids.extend(ids)
            tokens.kinds.extend([_kind(piece, setting)] * len(ids))
        tokens.ids.append(self._ids["[SEP]"])
        tokens.kinds.append(Kind.STAGE + setting.stage)
        return tokens

    def _word_pieces(self, word: str) -> list[int]:
        """The longest known beginning, again and again."""
        ids: list[int] = []
        while word:
            prefix = "##" if ids else ""
            stop = next((n for n in range(len(word), 0, -1) if prefix + word[:n] in self._ids), 0)
            if not stop:
                return [self._ids["[UNK]"]]
            ids.append(self._ids[prefix + word[:stop]])
            word = word[stop:]
        return ids


def _kind(piece: Piece, setting: Setting) -> Kind:
    if setting.answering.intersection(piece.seats):
        return Kind.ANSWERING
    if piece.seats:
        return Kind.GIVING if setting.giving.intersection(piece.seats) else Kind.PLAYER
    if piece.number and piece.number == setting.up:
        return Kind.RANK_UP
    return Kind.NUMBER if piece.plainly else Kind.WORD
