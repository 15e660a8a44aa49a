"""Predicts the echo: a Kalman filter for each frequency learns the way from loudspeaker to microphone."""

from collections import deque
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from .echo_delay import LONGEST
from .samples import Samples
from .spectrum import BINS, HOP, RADIANS, TINY, Power, Spectrum, blur, frame_before, power

TAPS = 20  # a hop apart: 160 ms of the room's answer
EARLY = 2  # of them before the direct sound
AHEAD = 5  # hops by which an echo may come sooner than expected, when a stream has slipped
REPLAY = 30  # hops of the past to learn from when the delay has been found or has moved
CHANGE = 1e-3  # of the path's power, in a hop
DRIFT = 1e-4  # likewise, of its phase
MISMATCH = 0.09  # an error that holds more of the echo than this means that the path has changed

_SHAPE = (0.8 ** np.abs(np.arange(TAPS) - EARLY)).astype(np.float32)
_TURN = np.linspace(0.1, 4, BINS, dtype=np.float32) ** 2


class Prediction(NamedTuple):
    echo: Spectrum
    doubt: Power  # by how much `echo` may be off
    loudest: Power  # how loud the echo may be, whatever its exact timing
    late: Power  # what has just left the filter's reach, and may still be ringing
    trusted: bool


class EchoPath:
    """Keeping the taps' full covariance is what lets it learn a room within the first few words.

    `mic` and `played` are the recent past, and end at the same moment.
    """

    def __init__(self, delay: int, mic: Samples, played: Samples, noise: Power) -> None:
        heard, cause = mic[-25 * HOP :], played[: len(played) - delay][-25 * HOP :]
        self._prior = min(float(heard @ heard) / float(cause @ cause + TINY), 30) * _SHAPE
        self._weights = np.zeros((BINS, TAPS), np.complex64)
        self._played = np.zeros((BINS, TAPS), np.complex64)
        self._covariance = np.zeros((BINS, TAPS, TAPS), np.complex64)
        self._widen(0.3 * self._prior)
        self._errors: deque[float] = deque(maxlen=REPLAY)
        self._other = np.zeros(BINS, np.float32)
        self._echo_power = np.zeros(BINS, np.float32)
        self._played_power = np.zeros(BINS, np.float32)
        # The echo's power for each unit of power played.
        self._gain: Power = np.full(BINS, self._prior.max())
        self._mismatch = np.zeros(2)
        self.delay = float(delay)
        self._drift = 0.0  # samples of delay gained in a hop
        self._unaged = 0
        self._replay(delay, mic, played, noise)

    def moved(self, delay: int, mic: Samples, played: Samples, noise: Power) -> "EchoPath":
        """The same room at another delay, if that explains the last moments better; else this path."""
        other = deepcopy(self)
        other._widen(0.3 * self._gain[:, None] * _SHAPE)  # what it learnt at the wrong delay is suspect
        other._replay(delay, mic, played, noise)
        return other if sum(other._errors) < sum(self._errors) else self

    def advance(self, hops: int) -> None:
        """Time passes, and the clocks drift, whether or not the host speaks."""
        self.delay = min(max(self.delay + self._drift * hops, 0), LONGEST)
        self._unaged += hops

    def predict(self, heard: Spectrum, played: Samples, noise: Power) -> Prediction:
        if self._unaged >= 4:
            self._age(self._unaged)
            self._unaged = 0
        self._shift(played)
        echo, doubt = self._learn(heard, noise)
        trusted = self._check(echo, heard - echo, noise)
        self._follow_clock(echo, heard - echo, noise)
        soon = power(frame_before(played, self.delay - AHEAD * HOP))
        around = np.maximum(soon, power(self._played[:, : 2 * EARLY]).max(axis=1))
        loudest = blur(np.maximum(power(echo), self._gain * around))
        return Prediction(echo, doubt, loudest, self._gain * blur(power(self._played[:, -1])), trusted)

    def _replay(self, delay: int, mic: Samples, played: Samples, noise: Power) -> None:
        self.delay = float(delay)
        self._early = min(EARLY, delay // HOP) * HOP
        self._age(1000)
        for back in range(REPLAY + TAPS, 0, -1):
            self._shift(played[: -back * HOP])
            if back <= REPLAY:
                self._learn(frame_before(mic, back * HOP), noise)

    def _shift(self, played: Samples) -> None:
        self._played[:, 1:] = self._played[:, :-1]
        self._played[:, 0] = frame_before(played, self.delay - self._early)

    def _learn(self, heard: Spectrum, noise: Power) -> tuple[Spectrum, Power]:
        if not self._played.any():  # between sentences there is nothing to learn, and learning is dear
            self._errors.append(float(power(heard).sum()))
            self._other += 0.5 * (power(heard) - self._other)
            return np.zeros_like(heard), np.zeros_like(noise)
        echo = np.einsum("kt,kt->k", self._weights, self._played)
        spread = (self._covariance @ self._played.conj()[:, :, None])[:, :, 0]
        doubt = np.abs(np.einsum("kt,kt->k", self._played, spread))
        error = heard - echo
        self._errors.append(float(power(error).sum()))
        # Whatever else is in the room slows the learning, so that a shout does not teach a false path.
        self._other += 0.5 * (power(error) - self._other)
        gain = spread / (1.001 * doubt + self._other + noise + TINY)[:, None]
        self._weights += gain * error[:, None]
        self._covariance -= gain[:, :, None] * spread.conj()[:, None, :]

        direct = power(self._played[:, self._early // HOP])
        if direct.sum() > 1e-3:
            # From the microphone, since a confused filter predicts too little; capped, because of shouts.
            found = np.clip(power(heard) - noise, 0, 8 * blur(np.maximum(power(echo), self._gain * direct)))
            self._echo_power += 0.005 * (found - self._echo_power)
            self._played_power += 0.005 * (direct - self._played_power)
            # Frequencies that have hardly been played yet go by the average.
            self._gain = (blur(self._echo_power, 9) + 0.01 * self._echo_power.mean()) / (
                blur(self._played_power, 9) + 0.01 * self._played_power.mean()
            )
        return echo, doubt

    def _check(self, echo: Spectrum, error: Spectrum, noise: Power) -> bool:
        """An error that resembles the echo is no player: the volume has changed, or the laptop has moved."""
        vote = 1 / (power(echo) + power(error) + 4 * noise + TINY)
        alike = np.array([vote @ (error * echo.conj()).real, vote @ power(echo)])
        self._mismatch += 0.3 * (alike - self._mismatch)
        if abs(self._mismatch[0]) < MISMATCH * (self._mismatch[1] + 15):
            return True
        self._widen(0.02 * power(self._weights))
        return False

    def _follow_clock(self, echo: Spectrum, error: Spectrum, noise: Power) -> None:
        """A phase-locked loop. An echo that is a little late shows as a phase error that grows with pitch."""
        vote = RADIANS / (blur(power(error)) + noise + 0.01 * power(echo) + TINY)
        late = -float(vote @ (error * echo.conj()).imag) / (float(vote @ (RADIANS * power(echo))) + 100)
        self.delay = min(max(self.delay + 0.3 * late, 0), LONGEST)
        self._drift += 0.003 * late

    def _age(self, hops: int) -> None:
        """Allow for what may have changed in this time."""
        weights = self._weights
        # An error in the delay turns all of a frequency's taps together, and high frequencies most.
        turn = np.minimum(DRIFT * hops * max(1, hops / 50) * _TURN, 1)
        self._covariance += (turn[:, None] * weights)[:, :, None] * weights.conj()[:, None, :]
        self._covariance += self._covariance.conj().transpose(0, 2, 1)  # rounding must not make it lopsided
        self._covariance *= 0.5
        self._widen(min(CHANGE * hops, 0.01) * (power(weights) + 0.01 * self._prior))

    def _widen(self, variance: Power) -> None:
        """Be less sure of each tap."""
        self._covariance.reshape(BINS, -1)[:, :: TAPS + 1] += variance
