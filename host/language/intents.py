"""Joins each heading in grammars/commands.toml to its command, and each field to the slots that fill it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields
from typing import NamedTuple

from ..errors import UserError
from ..game.cards import BLANK, SUITS, Card
from ..game.commands import KINDS, Command
from . import requests  # noqa: F401 (defining them adds them to KINDS)
from .grammar_files import Entry, shipped_commands
from .names import clean_name
from .templates import Tag


class Slots:
    """What a sentence put in a template's {slots}."""

    def __init__(self, tags: Sequence[Tag], hand: int, names: Sequence[str]) -> None:
        self._tags = tags
        self._hand = hand
        self._names = names

    def numbers(self, slot: str) -> tuple[int, ...]:
        return tuple(int(tag.value) for tag in self._tags if tag.slot == slot)

    def first(self, slot: str) -> int | str | None:
        return next((tag.value for tag in self._tags if tag.slot == slot), None)

    def rank(self, slot: str) -> int | None:
        return next((index + 1 for index in self.numbers(slot)), None)

    def count(self) -> int | str | None:
        return self._hand if self.numbers("all") else self.first("count")

    def value(self) -> int | tuple[int, ...] | None:
        numbers = self.numbers("number")
        return numbers if len(numbers) > 1 else next(iter(numbers), None)

    def shares(self) -> tuple[int, ...] | None:
        """Only where each of several players has a number of their own."""
        order = [tag.slot for tag in self._tags if tag.slot in ("number", "player")]
        pairs = len(self.numbers("player"))
        is_paired = order in (["number", "player"] * pairs, ["player", "number"] * pairs)
        return self.numbers("number") if pairs > 1 and is_paired else None

    def name(self) -> str:
        seats = self.numbers("player")
        return self._names[seats[0]] if self.first("name") is None else clean_name(str(self.first("name")))

    def cards(self) -> tuple[Card, ...]:
        cards: list[Card] = []
        for slot, value in self._tags:
            if slot == "rank":
                cards.append(Card(int(value) + 1))
            elif slot == "blank":
                cards.append(BLANK)
            elif slot == "suit":
                cards[-1] = Card(cards[-1].rank, SUITS[int(value)])
        return tuple(cards)


_FIELDS: dict[str, Callable[[Slots], object]] = {
    "seat": lambda slots: slots.first("player"),
    "targets": lambda slots: slots.numbers("player"),
    "card": lambda slots: next(iter(slots.cards()), None),
    "cards": Slots.cards,
    "rank": lambda slots: slots.rank("rank"),
    "old": lambda slots: slots.rank("old"),
    "count": Slots.count,
    "name": Slots.name,
    "value": Slots.value,
    "shares": Slots.shares,
}  # any other field is filled by the slot of its own name


class Intent(NamedTuple):
    kind: type[Command]
    fixed: Mapping[str, object]  # the fields that its words settle without a slot

    def build(self, slots: Slots) -> Command:
        names = (field.name for field in fields(self.kind) if field.name not in self.fixed)
        filled = {name: _FIELDS[name](slots) if name in _FIELDS else slots.first(name) for name in names}
        return self.kind(**filled, **self.fixed)

    def house_slots(self) -> tuple[set[str], set[str]]:
        """The slots that a house's own phrase needs, and those that it may have."""
        slots = {"seat": "player", "targets": "player", "giver": "giver", "card": "card", "cards": "card"}
        open_fields = [field for field in fields(self.kind) if field.name in slots]
        needed = {slots[field.name] for field in open_fields if field.default is MISSING}
        return needed, {slots[field.name] for field in open_fields} - needed


def _intent(heading: str, entry: Entry) -> Intent:
    fixed = dict(entry.get("means", {}))
    kind = KINDS.get(str(fixed.pop("do", heading.title().replace("_", ""))))
    if kind is None or not set(fixed) <= {field.name for field in fields(kind)}:
        raise UserError(f"grammars/commands.toml: commands.{heading} names no command with those fields.")
    return Intent(kind, fixed)


# Where the same words fit two intents equally well, the earlier one wins.
INTENTS = {heading: _intent(heading, entry) for heading, entry in shipped_commands()["commands"].items()}
