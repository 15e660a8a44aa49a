"""What the host is listening for, beyond what the game expects."""

from collections import deque
from collections.abc import Callable

from ..game import commands as c
from ..game.state import State
from ..game.step import expected
from ..hearing.verdict import Hearing
from ..language import requests as r
from ..language.phrasebook import Expected
from .question import Question

ANSWER_SECONDS = 12.0  # after this, a "yeah" in the room is no longer meant for the host
CHORUS_SECONDS = 1.6
STRUGGLE_SECONDS, STRUGGLE_COUNT = 90.0, 5

_ALWAYS = frozenset({c.Undo, c.Redo, r.Tell, r.AdjustVoice, r.SetVerbosity, r.SetListening})
_YES_OR_NO = frozenset({c.Yes, c.No})


class Attention:
    def __init__(self, clock: Callable[[], float], mode: r.ListenMode = "open") -> None:
        self.mode = mode
        self.paused = False
        self.question: Question | None = None
        self._clock = clock
        self._spoken_to_at = clock()
        self._last_obeyed: Hearing | None = None
        self._struggles: deque[float] = deque(maxlen=STRUGGLE_COUNT)
        self._advised: set[r.ListenMode] = {"push"}  # there is nothing stricter to suggest

    def expected(self, state: State) -> Expected:
        if self.paused:
            return _ALWAYS | {r.Resume}
        answers = frozenset(map(type, self.question.answers)) if self.question else frozenset()
        return expected(state) | _ALWAYS | {r.Pause} | answers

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

    def is_chorus(self, hearing: Hearing) -> bool:
        """Whether this is only more voices joining in: "bullshit!", or a card read out by two people."""
        last, self._last_obeyed = self._last_obeyed, hearing
        breath = hearing.options[0]
        catching = breath == (c.Challenge(),) or (isinstance(breath[0], c.Flip) and len(breath) == 1)
        if last is None or not catching or hearing.start - last.end > CHORUS_SECONDS:
            return False
        before = last.options[0][-1]
        return before == breath[0] or (isinstance(before, c.Challenge) and isinstance(breath[0], c.Challenge))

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
