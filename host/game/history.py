"""Every move of a night as it was made. Undo and redo go to any depth, at constant cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .commands import ChangeCard, ChangeMove, Command, MissedCard, Redo, Undo
from .events import Event, Redone, Undone
from .moves import Move
from .refusals import Reason, Refused
from .repairs import is_repair, repair
from .state import State
from .step import step
from .versions import TABLES, VERSION

Half = Literal[1, 2] | None  # of a repair that takes two commands, and is undone as one


def advance(
    last: Move | None, state: State, command: Command, time: float = 0.0, version: int = VERSION
) -> Move:
    """The move that a command would make after `last`, which led to `state`. Raises Refused.

    It changes nothing, so any thread may use it to try a command out.
    """
    after, events = step(state, command, TABLES[version])
    if is_repair(command, state, version):
        after, events, last = repair(last, state, command, version)
    return Move(command, after, events, time, state, version, last)


def halves(commands: Sequence[Command]) -> list[Half]:
    """For each command of one line. "No wait, he hasn't got it" is `undo` and `busted`."""
    match commands:
        case [Undo(), Undo() | Redo(), *_]:
            pass
        case [Undo(), _, *rest] | [MissedCard(), ChangeCard() | ChangeMove(), *rest]:
            return [1, 2, *(None for _ in rest)]
    return [None for _ in commands]


class _Start(NamedTuple):
    """Of all that one undo takes back."""

    before: "_Done | None"
    command: Command


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Done:
    move: Move
    earlier: "_Done | None"
    start: _Start


class History:
    def __init__(self, opening: State) -> None:
        self.opening = opening
        self._done: _Done | None = None
        self._undone: list[_Done] = []
        self._first_half: _Start | None = None

    @property
    def state(self) -> State:
        return self._done.move.state if self._done else self.opening

    @property
    def last(self) -> Move | None:
        return self._done.move if self._done else None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def moves(self) -> Iterator[Move]:
        """Slips and their repairs included."""
        moves, done = [], self._done
        while done:
            moves.append(done.move)
            done = done.earlier
        return reversed(moves)

    def apply(
        self, command: Command, time: float = 0.0, version: int = VERSION, half: Half = None
    ) -> tuple[Event, ...]:
        """Raises Refused, with nothing changed, when the command cannot be carried out."""
        start = (half == 2 and self._first_half) or _Start(self._done, command)
        if isinstance(command, Undo):
            events = self._undo(to_be_replaced=half == 1)
        elif isinstance(command, Redo):
            events = self._redo()
        else:
            move = advance(self.last, self.state, command, time, version)
            self._done, events = _Done(move, self._done, start), move.events
            self._undone.clear()
        self._first_half = start if half == 1 else None
        return events

    def _undo(self, *, to_be_replaced: bool) -> tuple[Event, ...]:
        if (done := self._done) is None:
            raise Refused(Reason.NOTHING_TO_UNDO)
        self._undone.append(done)
        self._done, command = _Start(done.earlier, done.move.command) if to_be_replaced else done.start
        if self._done and isinstance(command, Undo):  # what it replaced stands again
            return Undone(done.move.command), *self._done.move.events
        return (Undone(command),)

    def _redo(self) -> tuple[Event, ...]:
        if not self._undone:
            raise Refused(Reason.NOTHING_TO_REDO)
        self._done = self._undone.pop()
        return Redone(self._done.move.command), *self._done.move.events
