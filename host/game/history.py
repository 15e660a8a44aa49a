"""Undo and redo to any depth, at constant cost."""

from collections.abc import Iterator
from dataclasses import dataclass

from .commands import Command, Redo, Undo
from .events import Event, Redone, Undone
from .refusals import Reason, Refused
from .state import State
from .step import step


@dataclass(frozen=True, slots=True)
class Move:
    command: Command
    state: State
    events: tuple[Event, ...]
    time: float  # the caller's own timestamp, kept for the recap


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
        return iter(self._done)

    def apply(self, command: Command, time: float = 0.0) -> tuple[Event, ...]:
        """Raises Refused, with nothing changed, when the command cannot be carried out."""
        if isinstance(command, Undo):
            return (Undone(_shift(self._done, self._undone, Reason.NOTHING_TO_UNDO).command),)
        if isinstance(command, Redo):
            move = _shift(self._undone, self._done, Reason.NOTHING_TO_REDO)
            return (Redone(move.command), *move.events)
        state, events = step(self.state, command)
        self._done.append(Move(command, state, events, time))
        self._undone.clear()
        return events


def _shift(source: list[Move], target: list[Move], if_empty: Reason) -> Move:
    if not source:
        raise Refused(if_empty)
    target.append(source.pop())
    return target[-1]
