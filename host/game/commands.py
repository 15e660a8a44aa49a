"""What the table can tell the game. A player is a seat: an index into `State.players` that never changes.

Saved nights store these by class and field name, so renaming one needs a migration.
"""

from dataclasses import dataclass

from .cards import Card


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Flip(Command):
    card: Card


@dataclass(frozen=True)
class Give(Command):
    targets: tuple[int, ...]
    giver: int | None = None


@dataclass(frozen=True)
class Redirect(Command):
    """The last give was meant for this player."""

    seat: int


@dataclass(frozen=True)
class Response(Command):
    """To the newest open give, narrowed by whatever is known of it."""

    seat: int | None = None
    give: int | None = None


@dataclass(frozen=True)
class Accept(Response):
    pass


@dataclass(frozen=True)
class Challenge(Response):
    pass


@dataclass(frozen=True)
class Pass(Response):
    """Take an open give, or else the last drink, as points."""


@dataclass(frozen=True)
class Show(Command):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Proved(Command):
    pass


@dataclass(frozen=True)
class Busted(Command):
    pass


@dataclass(frozen=True)
class NameGiver(Command):
    seat: int


@dataclass(frozen=True)
class NextCard(Command):
    pass


@dataclass(frozen=True)
class Recall(Command):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Misses(Command):
    count: int


@dataclass(frozen=True)
class DealAgain(Command):
    pass


@dataclass(frozen=True)
class NewGame(Command):
    game: str


@dataclass(frozen=True)
class EndGame(Command):
    pass


@dataclass(frozen=True)
class Yes(Command):
    pass


@dataclass(frozen=True)
class No(Command):
    pass


@dataclass(frozen=True)
class Join(Command):
    name: str


@dataclass(frozen=True)
class Rejoin(Command):
    seat: int


@dataclass(frozen=True)
class SitOut(Command):
    seat: int


@dataclass(frozen=True)
class Leave(Command):
    seat: int


@dataclass(frozen=True)
class Rename(Command):
    seat: int
    name: str


@dataclass(frozen=True)
class ForPoints(Command):
    seat: int


@dataclass(frozen=True)
class ForSips(Command):
    seat: int


@dataclass(frozen=True)
class Undo(Command):
    pass


@dataclass(frozen=True)
class Redo(Command):
    pass
