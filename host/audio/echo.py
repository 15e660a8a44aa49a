"""Removes the host's own voice from the microphone, and leaves the players'.

Find the delay (echo_delay), subtract the predicted echo (echo_path), hide the rest (echo_residue).
WebRTC's canceller is made for calls: it mutes whoever talks over the echo (see benchmarks/echo.py).
"""

import logging
from collections import deque

import numpy as np

from .echo_delay import LONGEST, SHORT_WINDOW, SPAN, WINDOW, find_delay
from .echo_path import EchoPath
from .echo_residue import Suppressor
from .samples import RATE, Samples
from .spectrum import FRAME, HOP, Spectrum, analyse, synthesise

HISTORY = 4 * RATE
BACKGROUND = 2 * RATE  # before the host speaks, from which the room's own noise is measured
TAIL = RATE * 8 // 10  # how long a room may ring
SEARCH_EVERY, SEARCH_ANYWHERE_EVERY = 4 * HOP, 8 * HOP
CHECK_EVERY = 16 * HOP  # while the echo is where it should be
PATIENCE = RATE  # after this much of the host's speech with no echo found, it must be on headphones
PLAYER_HOPS = 15  # of someone's voice over the host's, before it counts as words

_log = logging.getLogger(__name__)


class EchoCanceller:
    """While the host is silent the samples come out at once, exactly as they went in."""

    def __init__(self) -> None:
        self._tape = np.zeros((3, 2 * HISTORY), np.float32)  # the microphone, what was played, the output
        self._end = HISTORY  # on the tape
        self._time = 0  # in samples, as are the next five
        self._handed_over = 0
        self._last_played = self._last_found = -HISTORY
        self._spoken = 0
        self._player_times: deque[int] = deque(maxlen=HISTORY // HOP)
        self._active = False
        self._candidate: int | None = None
        self._path: EchoPath | None = None
        self._suppressor = Suppressor()

    @property
    def delay(self) -> float:
        """Seconds from playing to hearing, or 0 while no echo has been found."""
        return self._path.delay / RATE if self._path else 0.0

    def player_spoke(self, seconds: float) -> bool:
        """Whether, in the last `seconds`, the host's voice had another over it that was surely no echo."""
        return sum(time > self._time - seconds * RATE for time in self._player_times) >= PLAYER_HOPS

    def process(self, mic: Samples, played: Samples) -> Samples:
        """`played` is what went to the loudspeaker while `mic` was recorded, up to 2.5 s before its echo.

        While there may be an echo, the last 32 ms are kept back until the next call.
        """
        if len(mic) != len(played):
            raise ValueError("mic and played must be equally long")
        parts = [slice(start, start + RATE) for start in range(0, len(mic), RATE)]
        return np.concatenate([mic[:0], *(self._process(mic[part], played[part]) for part in parts)])

    def _process(self, mic: Samples, played: Samples) -> Samples:
        if self._end + len(mic) > self._tape.shape[1]:
            self._tape[:, :HISTORY] = self._tape[:, self._end - HISTORY : self._end]
            self._end = HISTORY
        start, began = self._end, self._time
        self._end += len(mic)
        self._time += len(mic)
        self._tape[:, start : self._end] = mic, played, mic
        hops = range(began - began % HOP + HOP, self._time + 1, HOP)
        if self._active or self._is_echo_awaited(began) or self._tape[1, start - HOP : self._end].any():
            for time in hops:
                end = start + time - began
                self._hop(time, *self._tape[:, end - HISTORY : end])
        elif self._path:
            self._path.advance(len(hops))
        waiting = self._time - self._handed_over
        ready = self._tape[2, self._end - waiting : self._end - FRAME * self._active]
        self._handed_over += len(ready)
        return ready.copy()

    def _hop(self, time: int, mic: Samples, played: Samples, output: Samples) -> None:
        if played[-HOP:].any():
            self._last_played = time
            self._spoken += HOP
        if self._path:
            self._path.advance(1)
        is_unsure = self._suppressor.is_wary or time - self._last_found > CHECK_EVERY
        if time % SEARCH_ANYWHERE_EVERY == 0 and self._is_echo_awaited(time):
            self._search(time, mic, played, anywhere=True)
        elif time % (SEARCH_EVERY if is_unsure else CHECK_EVERY) == 0 and self._quiet_for(time) < 0:
            self._search(time, mic, played, anywhere=False)
        was_active, self._active = self._active, self._quiet_for(time) < TAIL
        if not self._active:
            return
        if not was_active or time <= 2 * FRAME:
            self._suppressor.measure_background(output[-min(max(time, FRAME), BACKGROUND) :])
        heard = analyse(mic[-FRAME:])
        output[-FRAME:] += synthesise(self._clean(heard, played) - heard)
        if self._path and self._suppressor.sure_of_player and time - self._last_found < RATE:
            self._player_times.append(time)

    def _quiet_for(self, time: int) -> float:
        """Since the echo of the host's last sound. It is negative before that."""
        return time - self._last_played - (self._path.delay if self._path else SPAN)

    def _is_echo_awaited(self, time: int) -> bool:
        """The host has spoken, and its echo is not where it was: another loudspeaker may have taken over."""
        due = min(time, time - self._quiet_for(time))
        return time - self._last_played < LONGEST and self._last_found < due - WINDOW

    def _clean(self, heard: Spectrum, played: Samples) -> Spectrum:
        if self._path:
            return self._suppressor.clean(heard, self._path.predict(heard, played, self._suppressor.noise))
        # Until the echo has been found, anything could be the host.
        if self._spoken < PATIENCE:
            return self._suppressor.background()
        return heard

    def _search(self, time: int, mic: Samples, played: Samples, *, anywhere: bool) -> None:
        current = round(self._path.delay) if self._path else None
        window = SHORT_WINDOW if self._suppressor.is_wary and not anywhere else WINDOW
        before, delay = self._candidate, find_delay(mic, played, current, window, anywhere=anywhere)
        if delay is not None or anywhere or before is None or abs(before - (current or 0)) < SPAN // 2:
            self._candidate = delay
        if delay is not None and delay == current:
            self._last_found = time
        elif delay is not None and before is not None and abs(delay - before) <= 8:  # found twice running
            if self._path and abs(delay - self._path.delay) < SPAN // 2:
                self._path = self._path.moved(delay, mic, played, self._suppressor.noise)
            else:
                _log.info("The echo comes after %.2f s", delay / RATE)
                self._path = EchoPath(delay, mic, played, self._suppressor.noise)
