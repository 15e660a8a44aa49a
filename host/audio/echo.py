"""Removes the host's own voice from the microphone, and leaves the players'.

Find the delay (echo_delay), subtract the predicted echo (echo_path), hide the rest (echo_residue).
WebRTC's canceller is made for calls: it needs a sentence to settle, and mutes whoever talks over the echo.
"""

import numpy as np

from .echo_delay import LONGEST, find_delay
from .echo_path import EchoPath
from .echo_residue import Suppressor
from .samples import RATE, Samples
from .spectrum import FRAME, HOP, Spectrum, analyse, synthesise

LATENCY = FRAME  # samples by which the output follows the microphone
HISTORY = 2 * RATE
TAIL = RATE * 8 // 10  # how long a room may ring
SEARCH_EVERY = 4 * HOP
PATIENCE = RATE  # after this much of the host's speech with no echo found, it must be on headphones


class EchoCanceller:
    """While the host is silent the samples come out exactly as they went in, LATENCY later."""

    def __init__(self) -> None:
        self._tape = np.zeros((3, 2 * HISTORY), np.float32)  # the microphone, what was played, the output
        self._end = HISTORY  # on the tape
        self._time = 0  # in samples, as are the next two
        self._last_played = -HISTORY
        self._spoken = 0
        self._active = False
        self._candidate: int | None = None
        self._path: EchoPath | None = None
        self._suppressor = Suppressor()

    def process(self, mic: Samples, played: Samples) -> Samples:
        """`played` is what went to the loudspeaker while `mic` was recorded, up to 0.6 s before its echo."""
        if len(mic) != len(played):
            raise ValueError("mic and played must be equally long")
        cleaned = np.empty(len(mic), np.float32)
        for start in range(0, len(mic), HISTORY):
            part = slice(start, start + HISTORY)
            cleaned[part] = self._process(mic[part], played[part])
        return cleaned

    def _process(self, mic: Samples, played: Samples) -> Samples:
        if self._end + len(mic) > self._tape.shape[1]:
            self._tape[:, :HISTORY] = self._tape[:, self._end - HISTORY : self._end]
            self._end = HISTORY
        start, began = self._end, self._time
        self._end += len(mic)
        self._time += len(mic)
        self._tape[:, start : self._end] = mic, played, mic
        hops = range(began - began % HOP + HOP, self._time + 1, HOP)
        if self._active or self._tape[1, start - HOP : self._end].any():
            for time in hops:
                end = start + time - began
                self._hop(time, *self._tape[:, end - HISTORY : end])
        elif self._path:
            self._path.advance(len(hops))
        return self._tape[2, start - LATENCY : self._end - LATENCY]

    def _hop(self, time: int, mic: Samples, played: Samples, output: Samples) -> None:
        if played[-HOP:].any():
            self._last_played = time
            self._spoken += HOP
        if self._path:
            self._path.advance(1)
        quiet = time - self._last_played - (self._path.delay if self._path else LONGEST)
        was_active, self._active = self._active, quiet < TAIL
        if not self._active:
            return
        if not was_active or time <= 2 * FRAME:
            self._suppressor.measure_background(output[-max(time, FRAME) :])
        if quiet < 0 and time % SEARCH_EVERY == 0:
            self._search(mic, played)
        heard = analyse(mic[-FRAME:])
        output[-FRAME:] += synthesise(self._clean(heard, played) - heard)

    def _clean(self, heard: Spectrum, played: Samples) -> Spectrum:
        if self._path:
            return self._suppressor.clean(heard, self._path.predict(heard, played, self._suppressor.noise))
        # Until the echo has been found, anything could be the host.
        if self._spoken < PATIENCE:
            return self._suppressor.background()
        return heard

    def _search(self, mic: Samples, played: Samples) -> None:
        current = round(self._path.delay) if self._path else None
        before, delay = self._candidate, find_delay(mic, played, current)
        self._candidate = delay
        if delay is None or delay == current or before is None or abs(delay - before) > 8:
            return  # a new delay must be found twice running
        if self._path:
            self._path = self._path.moved(delay, mic, played, self._suppressor.noise)
        else:
            self._path = EchoPath(delay, mic, played, self._suppressor.noise)
