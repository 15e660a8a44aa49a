from dataclasses import dataclass

DECK_SIZE = 52
COPIES_OF_A_RANK = 4
RANKS = range(1, 14)  # ace is 1, king is 13
SUITS = ("c", "d", "h", "s")


@dataclass(frozen=True, slots=True)
class Card:
    rank: int
    suit: str | None = None  # None when nobody said it
