"""Listens in a thread of its own, so that recognising never holds up a tap or a typed line."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import TimeoutError as StillWaiting
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ..hearing.own_voice import is_own_voice
from ..hearing.verdict import Hearing, Situation
from .host import Host
from .loop import Loop
from .sound_check import SoundCheck

if TYPE_CHECKING:  # typed play starts without numpy
    from ..audio.microphone import Microphone
    from ..audio.samples import Samples
    from ..hearing.listener import Listener
    from ..hearing.recogniser import Recogniser
    from ..hearing.utterances import Utterance

T = TypeVar("T")
STALE_SECONDS = 2.5  # an answer later than this would land in a different moment
TOO_FAR_BEHIND = STALE_SECONDS - 1  # to start recognising, which takes time too
PRESS_SECONDS = 3.0  # terminals report no key release, so a press lasts a while, and holding repeats it


class _Closed(Exception):
    pass


class Ears:
    def __init__(self, loop: Loop) -> None:
        self.listening = False
        self.microphone: Microphone | None = None
        self.sound_check: SoundCheck | None = None
        self.host_was_saying: Callable[[float], str] = lambda seconds: ""
        self._listener: Listener | None = None
        self.on_slow: Callable[[], None] = lambda: None
        self._loop = loop
        self._pressed = (-math.inf, -math.inf)  # from and until, as positions
        self._closed = False
        self._thread: threading.Thread | None = None

    @property
    def position(self) -> float:
        """Seconds of audio so far."""
        return self._listener.now if self._listener else 0.0

    @property
    def level(self) -> float:
        return self.microphone.level if self.microphone else 0.0

    def press(self) -> None:
        """Push-to-talk: the next few seconds are meant for the host."""
        now = self.position + self._behind
        self._pressed = (self._pressed[0] if now <= self._pressed[1] else now, now + PRESS_SECONDS)

    def start(self, work: Callable[[], None]) -> None:
        """Runs `work`, which should call `listen`. What it raises ends the loop."""

        def run() -> None:
            try:
                work()
            except _Closed:
                pass
            except Exception as error:
                self._loop.post(partial(_raise, error))

        self._thread = threading.Thread(target=run, name="ears", daemon=True)
        self._thread.start()

    def live_blocks(self) -> Iterator["Samples"]:
        while self.microphone and not self._closed:
            if (block := self.microphone.read(timeout=0.2)) is not None:
                yield block

    def listen(self, host: Host, recogniser: "Recogniser", blocks: Iterable["Samples"]) -> None:
        from ..hearing.listener import Listener

        listener = Listener(
            recogniser, lambda utterance: self._on_loop(partial(self._situation, host, utterance))
        )
        self._listener, self.listening = listener, True
        try:
            for hearing in listener.hear_all(self._watched(blocks)):
                self._on_loop(partial(self._deliver, host, hearing))
        finally:
            self.listening = False

    def close(self) -> None:
        self._closed = True
        if self._thread:
            self._thread.join(2 if self.listening else 0)  # a recogniser that is cut off mid-run can crash

    @property
    def _behind(self) -> float:
        return self.microphone.backlog if self.microphone else 0.0

    def _watched(self, blocks: Iterable["Samples"]) -> Iterator["Samples"]:
        """Notices when hearing one block puts the ears too far behind to answer."""
        times_late = 0
        for block in blocks:
            if self._closed:
                return
            before = self._behind
            yield block
            if self._behind - before > TOO_FAR_BEHIND:
                times_late += 1
                if times_late == 2:  # once may be the laptop waking up
                    self.on_slow()

    def _situation(self, host: Host, utterance: "Utterance") -> Situation | None:
        pressed = utterance.start <= self._pressed[1] and utterance.end >= self._pressed[0]
        if self._behind > TOO_FAR_BEHIND or (host.attention.mode == "push" and not pressed):
            return None
        return replace(host.situation(), transcribe=bool(self.sound_check and self.sound_check.running))

    def _deliver(self, host: Host, hearing: Hearing) -> None:
        since_middle = self.position + self._behind - (hearing.start + hearing.end) / 2
        if self._behind > STALE_SECONDS or is_own_voice(hearing.text, self.host_was_saying(since_middle)):
            hearing = Hearing("ignore", hearing.text)
        elif self.sound_check and self.sound_check.running:
            self.sound_check.hear(hearing, self._behind)
        host.hear(hearing)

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
