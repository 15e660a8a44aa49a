"""What a command brought about, for the voice and the screen to tell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .cards import Card
from .commands import Command
from .layout import Slot

Cause = Literal["accepted", "moved_on", "wrong_call", "caught", "other_target", "recall"]


@dataclass(frozen=True)
class Event:
    pass


Emit = Callable[[Event], None]


@dataclass(frozen=True)
class Dealt(Event):
    new_game: bool


@dataclass(frozen=True)
class Flipped(Event):
    card: Card
    slot: Slot
    last: bool


@dataclass(frozen=True)
class FlipDoubted(Event):
    card: Card
    already_seen: int


@dataclass(frozen=True)
class FlipDropped(Event):
    pass


@dataclass(frozen=True)
class CardClosed(Event):
    pass


@dataclass(frozen=True)
class Given(Event):
    """The amounts are what accepting it would come to."""

    giver: int | None
    seat: int
    sips: int
    points: int


@dataclass(frozen=True)
class Challenged(Event):
    seat: int
    giver: int | None
    waiting: bool  # behind an earlier challenge


@dataclass(frozen=True)
class Settled(Event):
    proved: bool
    giver: int | None
    challengers: tuple[int, ...]
    shown: tuple[Card, ...]  # empty when the table only gave the outcome


@dataclass(frozen=True)
class Charged(Event):
    seat: int
    sips: int
    points: int
    cause: Cause


@dataclass(frozen=True)
class Passed(Event):
    seat: int
    points: int


@dataclass(frozen=True)
class Voided(Event):
    seat: int


@dataclass(frozen=True)
class CardsReplaced(Event):
    count: int
    shuffle_discards: bool


@dataclass(frozen=True)
class RecallStarted(Event):
    pass


@dataclass(frozen=True)
class Remembered(Event):
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Recalled(Event):
    """The two lists and the positions are empty when the table only gave a count."""

    seat: int
    misses: int
    remembered: tuple[Card, ...] = ()
    turned: tuple[Card, ...] = ()
    wrong_positions: tuple[int, ...] = ()  # from 0


@dataclass(frozen=True)
class DealEnded(Event):
    pass


@dataclass(frozen=True)
class GameEnded(Event):
    pass


@dataclass(frozen=True)
class PlayerChanged(Event):
    seat: int
    change: Literal["joined", "sat_out", "left", "renamed", "for_points", "for_sips"]


@dataclass(frozen=True)
class Undone(Event):
    command: Command


@dataclass(frozen=True)
class Redone(Event):
    command: Command
