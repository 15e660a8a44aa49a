"""How loud each frame of audio is, and how loud the room is. Levels are in dB, and lengths in frames."""

import math
from collections import deque

import numpy as np

from ..audio.samples import RATE, Samples

FRAME = RATE // 50  # 20 ms
SMOOTHING = 4  # a level is the mean of this many frames, so that a click hardly shows
MEMORY = 400  # the room is judged by its last 8 s
RECENT = 60  # but is never taken to be louder than it has been in the last 1.2 s
_WORD = 20
_SPREAD = 3.0  # from the room's lower peaks to its usual ones

_HERTZ = np.fft.rfftfreq(FRAME, 1 / RATE)
_WINDOW = np.hanning(FRAME) ** 0.5
# Hum and bass are left out. Treble is lifted, since consonants are weak and most noise is dull.
_WEIGHTS = ((_HERTZ >= 100) & (_HERTZ < 7000)) * np.clip(_HERTZ / 500, 1, 6) / (FRAME**2 / 4)


class Meter:
    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=SMOOTHING)

    def level(self, frame: Samples) -> float:
        self._powers.append(float(np.abs(np.fft.rfft(frame * _WINDOW)) ** 2 @ _WEIGHTS))
        return 10 * math.log10(sum(self._powers) / len(self._powers) + 1e-12)


def usual_peak(levels: list[float]) -> float:
    """Of the background. It is taken from the quietest third of the words, so that the players may talk
    for two thirds of the time before they count as noise."""
    latest = levels[: -MEMORY - 1 : -1]
    peaks = sorted(max(latest[at : at + _WORD]) for at in range(0, len(latest), _WORD))
    return min(peaks[len(peaks) * 3 // 10] + _SPREAD, max(latest[:RECENT]))
