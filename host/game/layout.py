"""How the cards lie for one deal: rows, what each card is worth, decks and spares."""

from dataclasses import dataclass
from functools import lru_cache

from .cards import DECK_SIZE
from .rules import Rules


@dataclass(frozen=True, slots=True)
class Slot:
    row: int  # the widest row is 1
    sideways: bool
    worth: int


@dataclass(frozen=True, slots=True)
class Layout:
    slots: tuple[Slot, ...]  # in flipping order
    decks: int
    spares: int

    @property
    def rows(self) -> int:
        return self.slots[-1].row


def pyramid_size(rows: int) -> int:
    return rows * (rows + 1) // 2


def cards_needed(rules: Rules, players: int, rows: int) -> int:
    """Hands, the pyramid, and one spare card per player."""
    return players * (rules.hand + 1) + pyramid_size(rows)


def decks_needed(rules: Rules, players: int) -> int:
    return -(-cards_needed(rules, players, 1 if rules.rows == "max" else rules.rows) // DECK_SIZE)


@lru_cache
def lay_out(rules: Rules, players: int) -> Layout:
    rows = 1 if rules.rows == "max" else rules.rows
    decks = max(rules.decks or 1, decks_needed(rules, players))
    if rules.rows == "max":
        sizes = range(1, rules.most_rows + 1)
        rows = max(n for n in sizes if cards_needed(rules, players, n) <= decks * DECK_SIZE)
    row_numbers = [row for row in range(1, rows + 1) for _ in range(rows - row + 1)]
    slots = tuple(_slot(rules, row, position) for position, row in enumerate(row_numbers))
    return Layout(slots, decks, spares=decks * DECK_SIZE - players * rules.hand - len(slots))


def row_worth(rules: Rules, row: int) -> int:
    if isinstance(rules.row_worth, tuple):
        return rules.row_worth[row - 1]
    return 1 << (row - 1) if rules.row_worth == "doubling" else row


def _slot(rules: Rules, row: int, position: int) -> Slot:
    sideways = rules.sideways and position % 2 == 1
    return Slot(row, sideways, row_worth(rules, row) * (2 if sideways else 1))
