"""Tells by loudness when someone may be speaking, and when they pause. Levels are in dB.

A party never falls silent, so a voice is whatever stands out above the room's usual peaks. The room is judged
only by sound in which no line was written, so that people who never stop talking do not become part of it.
"""

import math
from collections import deque

import numpy as np

from ..audio.samples import RATE, Samples

FRAME = RATE // 50
SECONDS = FRAME / RATE  # of a frame
QUIETEST = -80.0  # a voice that peaks at -56 dBFS is about 10 dB above this
STANDS_OUT = 2.0  # above the room's usual peaks
FULL = -25.0  # automatic gain lifts a room to about this, and lets no voice rise above it
DEPTH = 25.0  # sound this far below a voice's peak is only its echo
_HUSHED = 10.0  # this far below its usual peaks for the length of a word, the room has gone quiet
# Lengths in frames.
_SMOOTHING = 4  # so that a click hardly shows
_WORD, _PHRASE, _MEMORY = 20, 60, 400

_HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE)
_WINDOW = np.hanning(FRAME) ** 0.5
# Hum and bass are left out. Treble is lifted, since consonants are weak and most noise is dull.
_WEIGHTS = ((_HERTZ >= 100) & (_HERTZ < 7000)) * np.clip(_HERTZ / 500, 1, 6) / (FRAME**2 / 4)


def powers(frames: Samples) -> list[float]:
    return (np.abs(np.fft.rfft(frames.reshape(-1, FRAME) * _WINDOW)) ** 2 @ _WEIGHTS).tolist()  # type: ignore[no-any-return]


class Levels:
    def __init__(self) -> None:
        self.now = 0.0  # seconds into the audio, as is the next
        self.last_loud = -math.inf
        self.contrast = 0.0  # of the latest voice over the room
        self._count = 0
        self._powers: deque[float] = deque(maxlen=_SMOOTHING)
        self._levels: list[float] = []  # the latest frames'
        self._sorted = 0  # frames that are known to be talk or room
        self._background: deque[float] = deque(maxlen=_MEMORY)
        self._room: float | None = None

    @property
    def may_hide_a_voice(self) -> bool:
        return self._room is not None and self._room > FULL

    def add(self, power: float) -> None:
        self._powers.append(power)
        level = 10 * math.log10(sum(self._powers) / len(self._powers) + 1e-12)
        self._count += 1
        self.now = self._count * SECONDS
        self._levels.append(level)
        if self._count % _MEMORY == 0:
            del self._levels[: -2 * _MEMORY]
        if self._room is not None and (hush := max(self._levels[-_WORD:])) < self._room - _HUSHED:
            self._background.clear()  # so loud music is forgotten at once
            self._room = hush + STANDS_OUT
        room = max(QUIETEST - DEPTH if self._room is None else self._room, QUIETEST - DEPTH)
        if level > max(room - STANDS_OUT, QUIETEST):
            peak = max(self._levels[-min(_PHRASE, max(self._count - self._sorted, 1)) :])
            if peak >= room + STANDS_OUT and level > max(
                peak - DEPTH, min(0.9 * room + 0.1 * peak, peak - 4)
            ):
                self.last_loud, self.contrast = self.now, peak - room

    def was_talk(self, until: float) -> None:
        self._sorted = max(self._sorted, min(round(until / SECONDS), self._count))

    def was_room(self, until: float) -> None:
        self._background += self._between(self._sorted * SECONDS, until)
        self.was_talk(until)
        if len(levels := list(self._background)) >= _WORD // 2:
            peaks = sorted(max(levels[at : at + _WORD]) for at in range(0, len(levels), _WORD))
            self._room = min(peaks[len(peaks) * 3 // 10] + 3, max(levels[-_PHRASE:]))

    def over_the_room(self, start: float, end: float) -> float:
        """Until the room is known, it is whatever was going on when listening began."""
        room = self._room or max(*self._levels[:_SMOOTHING], QUIETEST)
        return max(self._between(start, end), default=math.inf) - room

    def quietest(self, start: float, end: float) -> float:
        return start + (int(np.argmin(self._between(start, end))) - _SMOOTHING / 2) * SECONDS

    def _between(self, start: float, end: float) -> list[float]:
        first, last = (
            max(round(time / SECONDS) - self._count + len(self._levels), 0) for time in (start, end)
        )
        return self._levels[first:last]
