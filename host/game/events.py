"""What a command brought about, for the voice and the screen to tell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .cards import Card
from .commands import Command, Give
from .layout import Slot
from .state import Drink, Penalty, Tally

Cause = Literal["accepted", "moved_on", "other_target", Penalty]
DealPart = Literal["decks", "hand", "pyramid"]


@dataclass(frozen=True)
class Dealt:
    new_game: bool
    # Before the first flip, when the players or the rules have changed: the parts that are now different.
    anew: tuple[DealPart, ...] = ()


@dataclass(frozen=True)
class Flipped:
    card: Card
    slot: Slot
    last: bool
    opens_row: bool = False


@dataclass(frozen=True)
class FlipDoubted:
    card: Card
    already_seen: int
    same_suit: bool = False  # this very card, and not only its rank


@dataclass(frozen=True)
class FlipDropped:
    pass


@dataclass(frozen=True)
class CardClosed:
    pass


@dataclass(frozen=True)
class Given:
    """The amounts are what accepting it would come to."""

    giver: int | None
    seat: int
    sips: int
    points: int


@dataclass(frozen=True)
class Challenged:
    seat: int
    giver: int | None
    waiting: bool  # behind an earlier challenge


@dataclass(frozen=True)
class PartNamed:
    """Of a pair or a hand, whose other cards are still to come."""

    cards: tuple[Card, ...]
    left: int


@dataclass(frozen=True)
class Settled:
    proved: bool
    giver: int | None
    challengers: tuple[int, ...]
    shown: tuple[Card, ...]  # empty when the table only gave the outcome


@dataclass(frozen=True)
class Charged:
    seat: int
    sips: int
    points: int
    cause: Cause
    drink: Drink
    slot: Slot | None  # of the card whose worth it comes from


@dataclass(frozen=True)
class EveryoneCharged:
    """Each player's own charge follows."""


@dataclass(frozen=True)
class Passed:
    seat: int
    points: int
    drink: Drink


@dataclass(frozen=True)
class Voided:
    seat: int


@dataclass(frozen=True)
class Restored:
    """A player is back, and so are their gives or their turn in the recall."""

    seat: int


@dataclass(frozen=True)
class ChallengeDropped:
    seat: int


@dataclass(frozen=True)
class PenaltyDropped:
    amount: int


@dataclass(frozen=True)
class TakenOff:
    seat: int
    amount: int


@dataclass(frozen=True)
class CardsReplaced:
    count: int
    shuffle_discards: bool


@dataclass(frozen=True)
class RecallStarted:
    pass


@dataclass(frozen=True)
class Remembered:
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Recalled:
    """The two lists and the positions are empty when the table only gave a count."""

    seat: int
    misses: int
    remembered: tuple[Card, ...] = ()
    turned: tuple[Card, ...] = ()
    wrong_positions: tuple[int, ...] = ()  # from 0


@dataclass(frozen=True)
class BusStarted:
    seat: int


@dataclass(frozen=True)
class BusFlipped:
    card: Card
    added: int  # cards


@dataclass(frozen=True)
class BusEnded:
    seat: int


@dataclass(frozen=True)
class DealEnded:
    pass


@dataclass(frozen=True)
class GameEnded:
    pass


@dataclass(frozen=True)
class PlayerChanged:
    seat: int
    change: Literal["joined", "returned", "sat_out", "left", "renamed", "for_points", "for_sips"]


@dataclass(frozen=True)
class Nicknamed:
    seat: int
    name: str


@dataclass(frozen=True)
class TurnChanged:
    seat: int


@dataclass(frozen=True)
class RulesChanged:
    rules: tuple[str, ...]  # by their keys in a rules file
    next_deal: bool = False  # some of it waits until then


@dataclass(frozen=True)
class Repaired:
    command: Command
    changes: tuple[tuple[int, Tally], ...]  # seats, with what their tallies gained or lost
    lost: tuple[Command, ...]  # other moves that the rules no longer allow
    swapped: tuple[Command, Command] | None  # another move whose name changed places, before and after

    @property
    def needs_consent(self) -> bool:
        """Each give takes one answer, so two answers can only change places. Who gave is a guess."""
        return bool(self.lost or (self.swapped and isinstance(self.swapped[0], Give)))


@dataclass(frozen=True)
class Undone:
    command: Command


@dataclass(frozen=True)
class Redone:
    command: Command


# A union, so that the type checker names each `match` that has missed one.
Event = (
    Dealt
    | Flipped
    | FlipDoubted
    | FlipDropped
    | CardClosed
    | Given
    | Challenged
    | PartNamed
    | Settled
    | Charged
    | EveryoneCharged
    | Passed
    | Voided
    | Restored
    | ChallengeDropped
    | PenaltyDropped
    | TakenOff
    | CardsReplaced
    | RecallStarted
    | Remembered
    | Recalled
    | BusStarted
    | BusFlipped
    | BusEnded
    | DealEnded
    | GameEnded
    | PlayerChanged
    | Nicknamed
    | TurnChanged
    | RulesChanged
    | Repaired
    | Undone
    | Redone
)
Emit = Callable[[Event], None]
