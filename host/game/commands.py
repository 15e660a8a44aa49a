"""What the table can tell the game. The parser, the canonical form, the journal and taps all read these.

A field's name says what fills it from a sentence (`language/intents.py`), and its type says what a saved
night or a page may put there. Saved nights store class and field names, so renaming one needs a migration.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, Literal, TypeVar, dataclass_transform

from msgspec import Meta

from .cards import Card, Rank
from .rules import MAX_PLAYERS, MAX_ROWS, Amount, Care, Game, RowWorth, Rules, Switch

Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]  # an index into `State.players` that never changes
Seats = Annotated[tuple[Seat, ...], Meta(min_length=1)]
Cards = Annotated[tuple[Card, ...], Meta(min_length=1)]
Number = Annotated[int, Meta(ge=0, le=99_999)]
Harm = Literal["cheap", "ordinary", "costly"]


@dataclass(frozen=True)
class Command:
    harm: ClassVar[Harm]  # of acting on it when it was not said
    rare: ClassVar[bool]  # seldom wanted, even while it is allowed
    while_paused: ClassVar[bool]

    def values(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def seats(self) -> tuple[int, ...]:
        """The players that it names."""
        return self._held_in("giver", "wrong", "seat", "targets")

    @property
    def named_cards(self) -> tuple[Card, ...]:
        return self._held_in("card", "cards")

    def _held_in(self, *names: str) -> tuple[Any, ...]:
        held: tuple[Any, ...] = ()
        for name in names:
            if (value := getattr(self, name, None)) is not None:
                held += value if isinstance(value, tuple) else (value,)
        return held


KINDS: dict[str, type[Command]] = {}
C = TypeVar("C", bound=Command)


@dataclass_transform(frozen_default=True)
def command(
    harm: Harm = "ordinary", *, rare: bool = False, while_paused: bool = False
) -> Callable[[type[C]], type[C]]:
    def define(kind: type[C]) -> type[C]:
        kind.harm, kind.rare, kind.while_paused = harm, rare, while_paused
        KINDS[kind.__name__] = kind
        return dataclass(frozen=True)(kind)

    return define


# Playing a card


@command("costly")
class Flip(Command):
    card: Card


@command()
class Give(Command):
    targets: Seats
    giver: Seat | None = None
    shares: tuple[Number, ...] | None = None  # one for each target, where the card is split unevenly


@dataclass(frozen=True)
class Response(Command):
    """To the newest open give, narrowed by whatever is known of it."""

    seat: Seat | None = None
    give: int | None = None
    giver: Seat | None = None


@command("cheap")
class Accept(Response):
    pass


@command("costly")
class Challenge(Response):
    pass


@command(rare=True)
class Pass(Response):
    """Take an open give, or else the last drink, as points."""


@command()
class Show(Command):
    """All the cards that were claimed, or the next of them."""

    cards: Cards
    giver: Seat | None = None  # None: of the claim that was called first
    give: int | None = None  # a tap's way to pick a claim whose giver is unknown


@command()
class Proved(Command):
    giver: Seat | None = None
    give: int | None = None


@command()
class Busted(Command):
    giver: Seat | None = None
    give: int | None = None


Outcome = Show | Proved | Busted


@command()
class NameGiver(Command):
    seat: Seat


@command()
class NobodyKnows(Command):
    """Who gave it, so the penalty is waived."""


@command()
class NextCard(Command):
    pass


@command("cheap")
class Yes(Command):
    pass


@command("cheap")
class No(Command):
    pass


# The recall, the bus, and the next game


@command()
class Recall(Command):
    """A whole hand, or its next cards."""

    cards: Cards


@command()
class Misses(Command):
    count: Number


@command(rare=True)
class Recalls(Command):
    """It is this player's turn."""

    seat: Seat


@command()
class StopBus(Command):
    pass


@command()
class DealAgain(Command):
    pass


@command()
class NewGame(Command):
    game: Game


@command("costly", rare=True)
class EndGame(Command):
    pass


# People, and their tallies


@command(rare=True, while_paused=True)
class Join(Command):
    name: str


@command(rare=True, while_paused=True)
class Rejoin(Command):
    seat: Seat


@command(rare=True, while_paused=True)
class SitOut(Command):
    seat: Seat


@command("costly", rare=True, while_paused=True)
class Leave(Command):
    seat: Seat


@command(rare=True, while_paused=True)
class Rename(Command):
    seat: Seat
    name: str


@command(rare=True, while_paused=True)
class Nickname(Command):
    seat: Seat
    name: str


@command(rare=True, while_paused=True)
class ForPoints(Command):
    seat: Seat


@command(rare=True, while_paused=True)
class ForSips(Command):
    seat: Seat


@command(rare=True, while_paused=True)
class Plus(Command):
    seat: Seat
    number: Number


@command(rare=True, while_paused=True)
class Minus(Command):
    seat: Seat
    number: Number


@command(rare=True, while_paused=True)
class SetTally(Command):
    """Of this game."""

    seat: Seat
    number: Number


@command(rare=True)
class Everyone(Command):
    """Adds one to the tally of each who is playing."""


# The night's rules


@dataclass(frozen=True)
class Setting(Command):
    """Changes the rules and nothing else. A game's own hold at once before the first flip, or else wait."""


@command(rare=True, while_paused=True)
class SetRows(Setting):
    number: Annotated[int, Meta(ge=1, le=MAX_ROWS)] | None = None  # None: as many as the cards allow


@command(rare=True, while_paused=True)
class SetRule(Setting):
    """One rule of the game that is on, or the night's water, as a rules file would give it."""

    rule: Switch | Amount
    value: bool | Number | RowWorth | tuple[Number, ...] | None = None


@command("costly", rare=True, while_paused=True)
class SetFamily(Setting):
    on: bool


@command(rare=True, while_paused=True)
class SetPenaltyLimit(Setting):
    number: Number | None = None


@command(rare=True, while_paused=True)
class SetNightLimit(Setting):
    number: Number | None = None


@command(rare=True, while_paused=True)
class StandardRules(Setting):
    """For the game that is on. Its rows stay, as do the night's limits."""


@command(rare=True, while_paused=True)
class SetRules(Setting):
    """Whatever is given. A rulebook counts from the next deal, or at once before the first flip."""

    rulebook: tuple[Rules, ...] | None = None
    care: Care | None = None
    water_minutes: Number | None = None


# Putting things right


@command(while_paused=True)
class Undo(Command):
    pass


@command(rare=True, while_paused=True)
class Redo(Command):
    pass


@dataclass(frozen=True)
class Repair(Command):
    """Changes one earlier move of this deal and keeps the others. See `repairs.py`."""


@command()
class Redirect(Repair):
    """The name in the latest give, challenge or naming of a giver was this player's."""

    seat: Seat


@command(rare=True)
class ChangeGiver(Repair):
    """Of this give, or else of the claim that was made or settled last."""

    seat: Seat | None = None
    give: int | None = None


@command(rare=True)
class ChangeCard(Repair):
    card: Card
    old: Rank | None = None  # None: the card flipped last


@command("costly", rare=True, while_paused=True)
class MissedCard(Repair):
    """It came before the latest card of this rank, or this flip or give, or else the card flipped last."""

    old: Rank | None = None
    move: Number | None = None


@command("costly", rare=True)
class DropCard(Repair):
    old: Rank


@command("costly", rare=True)
class DropGive(Repair):
    """The latest to this player."""

    seat: Seat


@command(rare=True)
class DropChallenge(Repair):
    pass


@command(rare=True)
class WasNextCard(Repair):
    """What the host took for a shown card was the pyramid's next."""


@command(rare=True, while_paused=True)
class ChangeMove(Repair):
    """`move` counts this deal's listed moves from 1, and one other field says what it should have been."""

    move: Number
    card: Card | None = None
    seat: Seat | None = None
    giver: Seat | None = None
    count: Number | None = None
    proved: bool | None = None
    wrong: Seat | None = None  # with `seat`: which name of a pair it replaces; None for the last


@command("costly", rare=True, while_paused=True)
class DropMove(Repair):
    move: Number
