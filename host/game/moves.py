"""A move, and the chain of a deal's moves as they stand after any repairs."""

from dataclasses import dataclass, field, replace

from . import commands as c
from . import events as e
from .cards import Card
from .state import OpenGive, State


@dataclass(frozen=True, slots=True)
class Move:
    command: c.Command
    state: State
    events: tuple[e.Event, ...]
    time: float  # the caller's own timestamp, kept for the recap
    before: State
    version: int  # of the rules that it was played by
    previous: "Move | None" = field(compare=False, repr=False)  # in this deal; a repair's is a new chain

    def has(self, kind: type[e.Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)

    @property
    def card(self) -> Card | None:
        """The card that it turned up, in the pyramid or on the bus."""
        return next((one.card for one in self.events if isinstance(one, e.Flipped | e.BusFlipped)), None)

    @property
    def answered(self) -> OpenGive | None:
        """The give that it accepted, called or passed."""
        if not isinstance(self.command, c.Response):
            return None
        still_open = self.state.unanswered
        return next((give for give in self.before.unanswered if give not in still_open), None)

    @property
    def settling(self) -> State:
        """The state before, with the claim that this move is about as the next to be shown."""
        if isinstance(self.command, c.Outcome):
            return self.before.settling(self.command.giver, self.command.give)
        return self.before

    @property
    def in_full(self) -> c.Command:
        """The command, with the card or the player that it came to mean."""
        if self.card:
            return c.Flip(self.card)
        if not isinstance(self.command, c.Response):
            return self.command
        return replace(self.command, seat=self.answered.seat if self.answered else self.state.last_charged)

    @property
    def is_listed(self) -> bool:
        """Whether it is one of the moves that can be changed by their number."""
        return isinstance(self.command, _LISTED) or any(isinstance(event, _NOTED) for event in self.events)


_LISTED = (c.Give, c.Response, c.NameGiver, c.NobodyKnows, c.Plus, c.Minus, c.SetTally, c.Everyone, c.StopBus)
_NOTED = (e.Flipped, e.BusFlipped, e.Settled, e.Recalled)


def opens_deal(move: Move) -> bool:
    return isinstance(move.command, c.DealAgain | c.NewGame)


def course(last: Move | None) -> list[Move]:
    """This deal's moves, oldest first, as if no slip had ever been made."""
    moves = []
    while last and not opens_deal(last):
        if not last.has(e.Repaired):
            moves.append(last)
        last = last.previous
    return moves[::-1]


def listed(last: Move | None) -> list[Move]:
    """Move number 1 is the first of these."""
    return [move for move in course(last) if move.is_listed]
