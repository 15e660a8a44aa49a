from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

Rank = Annotated[int, Meta(ge=1, le=13)]  # ace is 1, king is 13
Suit = Literal["c", "d", "h", "s"]

DECK_SIZE = 52
COPIES_OF_A_RANK = 4
RANKS = range(1, 14)
SUITS: tuple[Suit, ...] = ("c", "d", "h", "s")


@dataclass(frozen=True, slots=True)
class Card:
    rank: Annotated[int, Meta(ge=0, le=13)]
    suit: Suit | None = None  # None when nobody said it


BLANK = Card(0)  # a card that nobody named: missed in the pyramid, or forgotten in the recall
