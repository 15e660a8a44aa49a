"""Says lines in order, in the background, and can be interrupted."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..audio.loudspeaker import Loudspeaker
from ..audio.samples import Samples, silence
from ..errors import UserError
from .chimes import under
from .loudness import amplify
from .renderer import PAUSE, Renderer
from .text import sentences

PATIENCE_SECONDS = 8  # for a lull, which a television may never leave
BEAT_SECONDS = 0.5  # of quiet before a remark, in which the table may move on
STALE_SECONDS = 5  # a remark that has found no such beat by then is dropped
RETRY_SECONDS = 30  # how long a voice that does not work is left alone


class Recording(Protocol):
    def write(self, samples: Samples) -> None: ...


@dataclass(frozen=True)
class _Line:
    text: str
    speed: float
    volume: float
    keep: bool = False
    can_wait: bool = False
    in_full: bool = False
    is_remark: bool = False
    chime: Samples | None = None


@dataclass
class _Heard:
    text: str
    until: float = math.inf


class Announcer:
    """The renderer and the output stay the caller's, to close after this."""

    def __init__(
        self, renderer: Renderer, output: Loudspeaker | Recording, on_trouble: Callable[[str], None]
    ) -> None:
        self.speed = 1.0
        self.volume = 1.0
        self.someone_is_talking: Callable[[], bool] = lambda: False
        self._renderer = renderer
        self._output = output
        self._on_trouble = on_trouble
        self._reported: set[str] = set()
        self._retry_at = 0.0
        self._changed = threading.Condition()
        self._lines: deque[_Line] = deque()  # the first is being said
        self._heard: deque[_Heard] = deque(maxlen=100)
        self._interrupted = False
        self._closed = False
        renderer.on_trouble = self._report
        self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        return bool(self._lines)

    def say(
        self,
        text: str,
        *,
        keep: bool = False,
        can_wait: bool = False,
        in_full: bool = False,
        chime: Samples | None = None,
    ) -> None:
        """Queue a line. The loss of one to `keep` is reported, and one that `can_wait` is held for a lull."""
        self._queue(_Line(text, self.speed, self.volume, keep, can_wait, in_full, chime=chime))

    def remark(self, text: str) -> None:
        """Said only if the table is soon quiet. It gives way to any later line."""
        self._queue(_Line(text, self.speed, self.volume, is_remark=True))

    def interrupt(self) -> bool:
        """Drops every line but those to say in full. Returns whether one to keep was lost."""
        return any(line.keep for line in self._drop(lambda line: not line.in_full))

    def recent_text(self, seconds: float) -> str:
        """The sentences that the room could hear, at least in part, in the last `seconds`."""
        since = time.monotonic() - seconds
        with self._changed:
            return " ".join(heard.text for heard in self._heard if heard.until >= since)

    def wait(self, timeout: float | None = None) -> bool:
        """Whether everything was said in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._lines, timeout)

    def close(self) -> None:
        """A loudspeaker falls silent at once. A recording gets the remaining lines first."""
        with self._changed:
            self._closed = True
            self._drop(lambda line: True)
            self._changed.notify_all()
        self._thread.join(1 if isinstance(self._output, Loudspeaker) else None)

    def _queue(self, line: _Line) -> None:
        with self._changed:
            if not self._closed:
                self._drop(lambda earlier: earlier.is_remark)
                self._lines.append(line)
                self._changed.notify_all()

    def _drop(self, goes: Callable[[_Line], bool]) -> list[_Line]:
        if not isinstance(self._output, Loudspeaker):
            return []  # a recording takes no time to hear, so it gets every line
        with self._changed:
            if self._lines and goes(self._lines[0]):
                self._interrupted = True
                self._output.stop()
            dropped = list(filter(goes, self._lines))
            self._lines = deque(line for line in self._lines if not goes(line))
            self._changed.notify_all()
        return dropped

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines or self._closed)
                if not self._lines:
                    return
                line, self._interrupted = self._lines[0], False
            try:
                if time.monotonic() >= self._retry_at:
                    self._say(line)
            except UserError as error:
                self._retry_at = time.monotonic() + RETRY_SECONDS
                if not (self._closed and self._interrupted):
                    self._report(str(error))
            with self._changed:
                if not self._interrupted:
                    self._lines.popleft()
                self._changed.notify_all()

    def _say(self, line: _Line) -> None:
        if isinstance(self._output, Loudspeaker):
            self._play(line, self._output)
        else:
            self._output.write(self._render(line.text, line, is_first=True))
            self._output.write(silence(2 * PAUSE))

    def _play(self, line: _Line, loudspeaker: Loudspeaker) -> None:
        try:
            for place, sentence in enumerate(sentences(line.text)):
                samples = self._render(sentence, line, is_first=not place)  # while the one before is playing
                with self._changed:
                    if not self._play_out(loudspeaker) or (line.can_wait and not self._await_lull()):
                        return
                    if line.is_remark and not place and not self._await_beat():
                        return
                    loudspeaker.play(samples)
                    self._heard.append(_Heard(sentence))
                    loudspeaker.play(silence(PAUSE))
        finally:
            with self._changed:
                self._play_out(loudspeaker)

    def _play_out(self, loudspeaker: Loudspeaker) -> bool:
        """Wait until only the pause after the last sentence is left. False if interrupted."""
        while not self._interrupted and loudspeaker.pending > PAUSE:
            self._changed.wait(0.02)
        if self._heard:
            self._heard[-1].until = min(self._heard[-1].until, time.monotonic() + loudspeaker.latency)
        return not self._interrupted

    def _await_lull(self) -> bool:
        """False if interrupted."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._interrupted and self.someone_is_talking() and time.monotonic() < deadline:
            self._changed.wait(0.05)
        return not self._interrupted

    def _await_beat(self) -> bool:
        """False if interrupted, or if the table talks on."""
        began = quiet_since = time.monotonic()
        while not self._interrupted and (now := time.monotonic()) - began < STALE_SECONDS:
            if self.someone_is_talking():
                quiet_since = now
            elif now - quiet_since >= BEAT_SECONDS:
                return True
            self._changed.wait(0.05)
        return False

    def _render(self, text: str, line: _Line, *, is_first: bool) -> Samples:
        speech = self._renderer.render(text, speed=line.speed)
        if is_first and line.chime is not None:
            speech = under(speech, line.chime)
        return amplify(speech, max(line.volume, 0))

    def _report(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            self._on_trouble(message)
