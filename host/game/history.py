"""Every move of a night as it was made. Undo and redo go to any depth, at constant cost."""

from collections.abc import Iterator

from .commands import Command, Redo, Undo
from .events import Event, Redone, Undone
from .moves import Move
from .refusals import Reason, Refused
from .repairs import is_repair, repair
from .state import State
from .step import step
from .versions import TABLES, VERSION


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


class History:
    def __init__(self, opening: State) -> None:
        self.opening = opening
        self._done: list[Move] = []
        self._undone: list[Move] = []

    @property
    def state(self) -> State:
        return self._done[-1].state if self._done else self.opening

    @property
    def last(self) -> Move | None:
        return self._done[-1] if self._done else None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def moves(self) -> Iterator[Move]:
        """Slips and their repairs included."""
        return iter(self._done)

    def apply(self, command: Command, time: float = 0.0, version: int = VERSION) -> tuple[Event, ...]:
        """Raises Refused, with nothing changed, when the command cannot be carried out."""
        if isinstance(command, Undo):
            return (Undone(_shift(self._done, self._undone, Reason.NOTHING_TO_UNDO).command),)
        if isinstance(command, Redo):
            move = _shift(self._undone, self._done, Reason.NOTHING_TO_REDO)
            return (Redone(move.command), *move.events)
        move = advance(self.last, self.state, command, time, version)
        self._done.append(move)
        self._undone.clear()
        return move.events


def _shift(source: list[Move], target: list[Move], if_empty: Reason) -> Move:
    if not source:
        raise Refused(if_empty)
    target.append(source.pop())
    return target[-1]
