"""Counts seconds down, aloud and on the screen: when asked, and at each deal where the house has the rule."""

import math
from collections.abc import Callable, Sequence

from ..game import events as e
from ..game.refusals import Reason, Refused
from ..game.rules import MAX_SECONDS
from ..game.state import Phase, State
from ..language.script import Script
from .notices import Changed, Counted, Interrupted, Notices, Said

DEALING_SECONDS = 30.0  # for the instructions to be said and the hands dealt, before the look is counted
_EVERY_SECOND_FROM = 5  # above that, only the tens are said


class Countdown:
    def __init__(self, clock: Callable[[], float], script: Script, notices: Notices) -> None:
        self._clock = clock
        self._script = script
        self._notices = notices
        self._look: tuple[float, int] | None = None  # when the deal's own count is due, and its seconds
        self._ends_at: float | None = None
        self._left = 0
        self._suffix = ""  # of the lines, for a count while hands are looked at

    def start(self, seconds: int, *, looking: bool) -> str:
        """Returns what to say. Raises Refused."""
        if seconds < 1:
            raise Refused(Reason.TOO_SMALL, count=1)
        if seconds > MAX_SECONDS:
            raise Refused(Reason.OUT_OF_RANGE, count=MAX_SECONDS)
        self._look, self._ends_at = None, self._clock() + seconds
        self._suffix = "_looking" if looking else ""
        self._show(seconds)
        return self._script.line(f"count_start{self._suffix}", seconds=self._script.amount(seconds, "second"))

    def follow(self, events: Sequence[e.Event], state: State) -> None:
        """Any move ends a count, which must not talk over a ruling. A deal plans its own."""
        if self._ends_at is not None:
            self.stop()
        if state.phase is not Phase.DEALING or not state.rules.look_seconds:
            self._look = None
        elif self._look or any(map(_calls_for_a_look, events)):
            self._look = self._clock() + DEALING_SECONDS, state.rules.look_seconds

    def stop(self) -> None:
        self._look = self._ends_at = None
        self._show(0)

    def tick(self) -> None:
        if self._look and self._clock() >= self._look[0]:
            self._say(self.start(self._look[1], looking=True))
        elif self._ends_at is not None and (left := math.ceil(self._ends_at - self._clock())) < self._left:
            if left <= 0:
                self.stop()
                self._say(self._script.line(f"count_over{self._suffix}"))
                return
            self._show(left)
            is_said = left <= _EVERY_SECOND_FROM or left % 10 == 0
            self._say(self._script.line("count_left", number=left) if is_said else "")

    def _show(self, left: int) -> None:
        if left != self._left:
            self._left = left
            self._notices.send(Counted(left))

    def _say(self, text: str) -> None:
        if text:
            self._notices.send(Interrupted())  # a number that waited its turn would be wrong
            self._notices.send(Said(text))
        self._notices.send(Changed())


def _calls_for_a_look(event: e.Event) -> bool:
    return isinstance(event, e.Dealt) or (isinstance(event, e.RulesChanged) and "look_seconds" in event.rules)
