"""What the host is listening for, beyond what the game expects."""

from collections import deque
from collections.abc import Callable

from ..game import commands as c
from ..game.state import State
from ..language import requests as r
from ..language.expectations import Expected, expected_now
from .question import Question

ANSWER_SECONDS = 12.0  # after this, a "yeah" in the room is no longer meant for the host
STRUGGLE_SECONDS, STRUGGLE_COUNT = 90.0, 5

_YES_OR_NO = frozenset({c.Yes, c.No})


class Attention:
    def __init__(self, clock: Callable[[], float], mode: r.ListenMode = "open") -> None:
        self.mode = mode
        self.paused = False
        self.question: Question | None = None
        self._clock = clock
        self._spoken_to_at = clock()
        self._struggles: deque[float] = deque(maxlen=STRUGGLE_COUNT)
        self._advised: set[r.ListenMode] = {"push"}  # there is nothing stricter to suggest

    def expected(self, state: State) -> Expected:
        answers = map(type, self.question.answers) if self.question else ()
        return expected_now(state, paused=self.paused).union(answers)

    def expected_aloud(self, state: State) -> Expected:
        return self.expected(state) - _YES_OR_NO if self._lapsed else self.expected(state)

    def ask(self, question: Question | None) -> None:
        """Starts the time for an answer, to this or to whatever the game has just asked."""
        self.question = question
        self._spoken_to_at = self._clock()

    def lapse(self) -> bool:
        """Drops a question that has waited too long, and says whether there was one."""
        if lapsed := self.question is not None and self._lapsed:
            self.question = None
        return lapsed

    def note_struggle(self) -> bool:
        """Says, once for each mode, when it is time to suggest a stricter one."""
        self._struggles.append(self._clock())
        often = (
            len(self._struggles) == STRUGGLE_COUNT and self._clock() - self._struggles[0] < STRUGGLE_SECONDS
        )
        if not often or self.mode in self._advised:
            return False
        self._advised.add(self.mode)
        self._struggles.clear()
        return True

    @property
    def _lapsed(self) -> bool:
        return self._clock() - self._spoken_to_at > ANSWER_SECONDS
