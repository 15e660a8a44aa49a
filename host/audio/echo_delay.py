"""Finds how long after being played the host's voice reaches the microphone."""

import numpy as np

from .samples import RATE, Samples
from .spectrum import Spectrum

LONGEST = RATE * 6 // 10
WINDOW = RATE * 4 // 10  # of the microphone's latest samples
SIZE = 16_384
CLEAR = 9.0  # times the correlation's spread; chance peaks stay below this

_FADE = np.linspace(0, 1, RATE // 100, dtype=np.float32)
_FREQUENCIES = np.fft.rfftfreq(SIZE, 1 / RATE)
_BAND = (_FREQUENCIES > 150) & (_FREQUENCIES < 5000)


def find_delay(mic: Samples, played: Samples, current: int | None) -> int | None:
    """The delay in samples, or None if no echo stands out. Both arrays end at the same moment."""
    cross = _spectrum(played[-WINDOW - LONGEST :]) * _spectrum(mic[-WINDOW:]).conj()
    # Phase alone (GCC-PHAT) gives one sharp peak, where speech's pitch would give many.
    size = np.abs(cross)
    correlation = np.fft.irfft(_BAND * cross / (size + 1e-3 * size.mean() + 1e-12))
    strength = np.abs(correlation[LONGEST::-1])
    best = int(strength.argmax())
    if strength[best] <= CLEAR * correlation.std():
        return None
    if current is not None and strength[max(current - 48, 0) : current + 48].max() > 0.6 * strength[best]:
        return current  # a strong reflection is no reason to move
    return best


def _spectrum(samples: Samples) -> Spectrum:
    faded = samples.copy()  # two cut edges would line up, and pass for an echo
    faded[: len(_FADE)] *= _FADE
    faded[-len(_FADE) :] *= _FADE[::-1]
    return np.asarray(np.fft.rfft(faded, SIZE), np.complex64)
