"""What the host says because time has passed."""

import math
from collections.abc import Callable

from ..game.state import Phase, State

PATIENCE_SECONDS = 25.0
ASK_AGAIN_SECONDS = 20.0


class Reminders:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._watered_at = self._active_at = clock()
        self._asked_at = -math.inf
        self._tries: tuple[State | None, int] = None, 0
        self._prompted: State | None = None

    def water_is_due(self, state: State) -> bool:
        """True once in each interval."""
        if due := not state.care.family and 0 < state.water_minutes * 60 <= self.clock() - self._watered_at:
            self._watered_at = self.clock()
        return due

    def may_ask_again(self) -> bool:
        """So that a noisy room does not get "say that again?" over and over."""
        if due := self.clock() - self._asked_at >= ASK_AGAIN_SECONDS:
            self._asked_at = self.clock()
        return due

    def is_stuck(self, state: State) -> bool:
        """Counts a try at a move that was not understood. True at the second with no move between."""
        tried_in, tries = self._tries
        self._tries = state, tries + 1 if tried_in is state else 1
        return self._tries[1] == 2

    def note_activity(self) -> None:
        self._active_at = self.clock()

    def prompt_is_due(self, state: State) -> bool:
        """True once, when one person has long kept the table waiting for a card or a name."""
        waiting = bool(state.challenges or state.debt) or state.phase is Phase.RECALL
        if (
            due := waiting
            and state is not self._prompted
            and self.clock() - self._active_at > PATIENCE_SECONDS
        ):
            self._prompted = state
        return due
