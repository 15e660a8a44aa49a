"""Listens in a thread of its own, so that recognising never holds up a tap or a typed line."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import TimeoutError as StillWaiting
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from ..hearing.company import Company
from ..hearing.lines import Line, Lull
from ..hearing.own_voice import is_own_voice, is_word_for_word
from .loop import Loop

if TYPE_CHECKING:  # typed play starts without numpy
    from ..audio.microphone import Microphone
    from ..audio.samples import Samples
    from ..hearing.recogniser import Recogniser
    from ..hearing.transcriber import Transcriber

T = TypeVar("T")
STALE_SECONDS = 2.5  # an answer later than this would land in a different moment
TOO_SLOW_SECONDS = 1.5  # for one look
PRESS_SECONDS = 3.0  # terminals report no key release, so a press lasts a while, and holding repeats it


class Partner(Protocol):
    """Whom the ears listen for. All are called on the loop."""

    def company(self) -> Company: ...

    def hear(self, line: Line | Lull) -> None: ...


class Audience(NamedTuple):
    """Asked on the loop, at each line."""

    partner: Callable[[], Partner | None]
    needs_press: Callable[[], bool]  # push-to-talk


class _Closed(Exception):
    pass


class Ears:
    def __init__(self, loop: Loop) -> None:
        self.listening = False
        self._loop = loop
        self._microphone: Microphone | None = None
        self._transcriber: Transcriber | None = None
        self._pressed = (-math.inf, -math.inf)  # from and until, as positions
        self._closed = False
        self._thread: threading.Thread | None = None

    @property
    def position(self) -> float:
        """Seconds of audio so far."""
        return self._transcriber.now if self._transcriber else 0.0

    @property
    def someone_is_talking(self) -> bool:
        return self.listening and self._transcriber is not None and self._transcriber.is_in_a_line

    @property
    def is_muted(self) -> bool:
        return self._microphone is not None and self._microphone.silent

    @property
    def level(self) -> float:
        return self._microphone.level if self._microphone else 0.0

    @property
    def behind(self) -> float:
        """Seconds of sound that the microphone has recorded and the ears have not yet taken."""
        return self._microphone.backlog if self._microphone else 0.0

    def press(self) -> None:
        """Push-to-talk: the next few seconds are meant for the host."""
        now = self.position + self.behind
        self._pressed = (self._pressed[0] if now <= self._pressed[1] else now, now + PRESS_SECONDS)

    def start(self, work: Callable[[], None]) -> None:
        """Runs `work`, which should call one of the two below. What it raises ends the loop."""

        def run() -> None:
            try:
                work()
            except _Closed:
                pass
            except Exception as error:
                self._loop.post(partial(_raise, error))

        self._thread = threading.Thread(target=run, name="ears", daemon=True)
        self._thread.start()

    def hear_recording(
        self, blocks: Iterable["Samples"], recogniser: "Recogniser", audience: Audience
    ) -> None:
        self._listen(blocks, recogniser, audience, lambda start, end: "")

    def hear_microphone(
        self,
        microphone: "Microphone",
        recogniser: "Recogniser",
        audience: Audience,
        host_said: Callable[[float], str],
        on_slow: Callable[[], None],
    ) -> None:
        """Until closed. `host_said` gives the host's words of the last so many seconds."""

        def echo(start: float, end: float) -> str:
            if microphone.player_spoke(self.position - start):
                return ""
            return host_said(self.position + self.behind - (start + end) / 2)

        self._microphone = microphone
        self._listen(self._live_blocks(microphone, on_slow), recogniser, audience, echo)

    def close(self) -> None:
        self._closed = True
        if self._thread:
            self._thread.join(2 if self.listening else 0)  # a recogniser that is cut off mid-run can crash

    def _listen(
        self,
        blocks: Iterable["Samples"],
        recogniser: "Recogniser",
        audience: Audience,
        echo: Callable[[float, float], str],
    ) -> None:
        from ..hearing.transcriber import Transcriber

        def company() -> Company:
            return self._on_loop(lambda: partner.company() if (partner := audience.partner()) else Company())

        self._transcriber, self.listening = Transcriber(recogniser, company, lambda: self.behind), True
        try:
            for heard in self._transcriber.follow(takewhile(lambda _: not self._closed, blocks)):
                host_said = echo(heard.start, heard.end) if isinstance(heard, Line) else ""
                self._on_loop(partial(self._deliver, audience, heard, host_said))
        finally:
            self.listening = False

    def _live_blocks(self, microphone: "Microphone", on_slow: Callable[[], None]) -> Iterator["Samples"]:
        """Notices when hearing one block puts the ears too far behind to answer."""
        times_late = 0
        while not self._closed:
            if (block := microphone.read(timeout=0.5)) is None:
                continue
            before = self.behind
            yield block
            if self.behind - before > TOO_SLOW_SECONDS:
                times_late += 1
                if times_late == 2:  # once may be the laptop waking up
                    on_slow()

    def _deliver(self, audience: Audience, heard: Line | Lull, host_said: str) -> None:
        if (partner := audience.partner()) is None:
            return
        if isinstance(heard, Line):
            pressed = heard.start <= self._pressed[1] and heard.end >= self._pressed[0]
            # Someone who is asked for their name may well begin as the host's example did.
            is_echo = is_own_voice if partner.company().phrases else is_word_for_word
            if (audience.needs_press() and not pressed) or any(
                is_echo(text, host_said) for text in (heard.text, heard.likeliest)
            ):
                return
            heard = replace(heard, candidates=()) if self.behind > STALE_SECONDS else heard
        partner.hear(heard)

    def _on_loop(self, job: Callable[[], T]) -> T:
        answer = self._loop.call(job)
        while not self._closed:
            try:
                return answer.result(timeout=0.1)
            except StillWaiting:
                continue
        raise _Closed


def _raise(error: Exception) -> None:
    raise error
