"""Fills a pattern, such as "{other player} gives {players}", with what a line mentions."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import product

from .mentions import Piece

TALK = "ignore"
NO_PLAYER = "unclear player"
ME = "ME"  # whoever spoke
SLOT = re.compile(r"\{(other )?(player|number)(s?)\}")
_MOST_CASTINGS = 12
_LEAST = 0.003  # a probability

Casting = tuple[int, ...]  # a Role for each piece


class Role(IntEnum):
    NONE = 0
    MAIN = 1
    TWICE = 2  # "a pair of sevens"
    THRICE = 3
    FOUR_TIMES = 4
    OTHER = 5  # the giver, or the card that is to be changed


def castings(pieces: Sequence[Piece], chances: Sequence[Sequence[float]]) -> list[tuple[Casting, float]]:
    """The likeliest ways to give each mention a role."""
    best: list[tuple[Casting, float]] = [((), 1.0)]
    for piece, row in zip(pieces, chances, strict=True):
        roles = [(role, p) for role, p in enumerate(row) if p > _LEAST] if piece.is_mention else [(0, 1.0)]
        grown = [((*casting, role), chance * p) for casting, chance in best for role, p in roles]
        best = sorted(grown, key=lambda entry: -entry[1])[:_MOST_CASTINGS]
    return best


def filled(
    pattern: str, pieces: Sequence[Piece], casting: Casting, names: Sequence[str], me: str
) -> list[str]:
    """No text when the casting does not fit the pattern, and several when names sound the same."""
    choices = [list(_fillings(slot, pieces, casting, names)) for slot in SLOT.finditer(pattern)]
    blanks = SLOT.sub("{}", pattern).replace(ME, "{me}")
    return [blanks.format(*choice, me=me) for choice in product(*choices)]


def _fillings(
    slot: re.Match[str], pieces: Sequence[Piece], casting: Casting, names: Sequence[str]
) -> Iterator[str]:
    other, kind, several = slot.groups()
    cast = [
        (piece, 1 if other else role)
        for piece, role in zip(pieces, casting, strict=True)
        if role and (role == Role.OTHER) == bool(other) and bool(piece.seats) == (kind == "player")
    ]
    if kind == "player":
        values = [[names[seat] for seat in seats] for seats in dict.fromkeys(p.seats for p, _ in cast)]
    elif several:
        values = [[_card(piece)] for piece, times in cast for _ in range(times)]
    else:
        values = [[card] for card in {piece.number: _card(piece) for piece, _ in cast}.values()]
    if len(values) == 1 or (values and several):
        yield from map(" and ".join, product(*values))


def _card(piece: Piece) -> str:
    return f"{piece.number} of {piece.suit}" if piece.suit else piece.number
