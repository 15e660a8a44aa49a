"""Hides what subtracting the echo leaves behind: distortion, long reverberation, a path not yet learnt.

While only the host speaks, the residue is replaced by the room's background, so the level holds steady.
While someone speaks over the host nothing is hidden, since recognisers mind holes more than a faint echo.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .echo_path import Prediction
from .samples import Samples
from .spectrum import BINS, FRAME, HOP, TINY, Power, Spectrum, analyse, blur, power

RING = 0.86  # of the echo's power that is left a hop later, in a lively room
LATE = 0.01  # of the echo's power that comes after the filter's reach
LEAST_LEAK, UNTRUSTED_LEAK, MOST_LEAK = 0.002, 0.3, 2.0  # of the echo's power that subtraction leaves
WARY_HOPS = 20
EVIDENCE = 0.3  # that opens the way for a player's voice...
OPEN_HOPS = 50  # ...for this long
DISTORTION = 0.02  # of the echo's power, which is never evidence of a player


class Suppressor:
    def __init__(self) -> None:
        self.noise = np.full(BINS, TINY, np.float32)
        self._ringing = np.zeros(BINS, np.float32)
        self._late = np.zeros(BINS, np.float32)
        self._left = np.zeros(BINS, np.float32)
        self._evidence = 0.0
        self._recent_evidence = 0.0
        self._open = 0
        self._wary = 0
        self._random = np.random.default_rng(0)

    @property
    def is_wary(self) -> bool:
        """The echo has just stopped matching its prediction."""
        return self._wary > 0

    @property
    def sure_of_player(self) -> bool:
        return self._evidence > EVIDENCE and not self._wary

    def measure_background(self, samples: Samples) -> None:
        """From the quieter frames, since the last thing before a reply is a command."""
        frames = power(analyse(sliding_window_view(samples, FRAME)[::HOP]))
        levels = frames.sum(axis=1)
        self.noise = blur(frames[levels <= 2.5 * np.quantile(levels, 0.25)].mean(axis=0)) + TINY

    def background(self) -> Spectrum:
        """Noise like the room's own."""
        white = self._random.standard_normal(2 * BINS, np.float32).view(np.complex64)
        return np.asarray(white * np.sqrt(self.noise * FRAME / HOP / 2), np.complex64)

    def clean(self, heard: Spectrum, prediction: Prediction) -> Spectrum:
        left = heard - prediction.echo
        left = np.where(power(left) > 2 * power(heard), heard, left)  # a wrong guess must not add an echo
        size = power(left)
        self._left += 0.5 * (size - self._left)
        residue = self._residue(size, prediction)
        if self._someone_speaks(size, residue, prediction):
            fading = max(1 - self._recent_evidence / EVIDENCE, 0)
            gain = np.maximum(1 - fading * residue / (self._left + TINY), 0)
        else:
            gain = self.noise / (self.noise + 10 * residue)
            ceiling = np.sqrt(4 * self.noise / (size + TINY))
            gain = np.where(residue < 0.1 * self.noise, gain, np.minimum(gain, ceiling))
            self.noise += 0.005 * (residue < self.noise) * (np.minimum(size, 4 * self.noise) - self.noise)
            self.noise = np.maximum(self.noise, TINY)
        return np.asarray(gain * left + np.sqrt(1 - gain**2) * self.background(), np.complex64)

    def _residue(self, size: Power, prediction: Prediction) -> Power:
        """How much of what is left may be echo."""
        self._wary = max(self._wary - 1, 0) if prediction.trusted else WARY_HOPS
        self._ringing = np.maximum(prediction.loudest, RING * self._ringing)
        self._late += (1 - RING) * (prediction.late - self._late)
        echo = self._ringing + 0.003 * self._ringing.mean()  # distortion spreads to every frequency
        # A poor subtraction leaves something wherever the echo is strong. A player's voice has gaps there.
        strong = echo > 10 * self.noise
        shares = np.sort(size[strong] / echo[strong])
        leak = 1.5 * float(shares[len(shares) // 2]) if len(shares) > 8 else MOST_LEAK
        leak = min(max(leak, UNTRUSTED_LEAK if self._wary else LEAST_LEAK), MOST_LEAK)
        return np.asarray(leak * echo + LATE * self._late + prediction.doubt, np.float32)

    def _someone_speaks(self, size: Power, residue: Power, prediction: Prediction) -> bool:
        unexplained = np.maximum(size - 8 * residue - 3 * self.noise, 0)[4:].sum()  # without mains hum
        evidence = float(unexplained / (residue + self.noise + DISTORTION * power(prediction.echo)).sum())
        if self._wary:
            evidence /= 2
        self._evidence += 0.3 * (min(evidence, 3 * EVIDENCE) - self._evidence)
        self._recent_evidence = max(self._evidence, 0.95 * self._recent_evidence)
        self._open = OPEN_HOPS if self._evidence > EVIDENCE else max(self._open - 1, 0)
        return self._open > 0
