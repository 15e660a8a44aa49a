"""Finds how long after being played the host's voice reaches the microphone."""

import math

import numpy as np

from .samples import RATE, Samples
from .spectrum import Spectrum

LONGEST = RATE * 5 // 2  # AirPlay takes 2 s
SPAN = RATE * 6 // 10  # of the delays that one look covers
WINDOW = RATE * 4 // 10  # of the microphone's latest samples
SHORT_WINDOW = RATE * 16 // 100  # after a slip, a longer one would go on showing the old delay
LEAST_OVERLAP = 10  # hundredths of a second
SIZE = 16_384
# In times the correlation's spread. Other people's speech reaches 9 in one look of fifty, which will do for
# following an echo that is known. A new one must be clearer.
CLEAR, CLEAR_IF_NEW = 9.0, 18.0

_FADE = np.linspace(0, 1, RATE // 100, dtype=np.float32)
_FREQUENCIES = np.fft.rfftfreq(SIZE, 1 / RATE)
_BAND = (_FREQUENCIES > 150) & (_FREQUENCIES < 5000)


def find_delay(
    mic: Samples, played: Samples, current: int | None, window: int, *, anywhere: bool
) -> int | None:
    """The delay in samples, or None if no echo stands out. Both arrays end at the same moment.

    It looks around the `current` delay only, unless told to look `anywhere`, which costs five times as much.
    """
    heard = _spectrum(mic[-window:], WINDOW - window).conj()
    around = max((current or 0) - SPAN // 2, 0)
    found = _look(heard, played, around, current, CLEAR_IF_NEW if current is None else CLEAR)
    if anywhere and not (found and found[1] == current):
        far_off = [_look(heard, played, start, current, CLEAR_IF_NEW) for start in range(0, LONGEST, SPAN)]
        found = max(filter(None, [found, *far_off]), default=None)
    if found is None or (found[1] != current and not _sound_together(mic, played, found[1])):
        return None
    return found[1]


def _sound_together(mic: Samples, played: Samples, delay: int) -> bool:
    """Where all else is silent, the first instants of any two sounds line up as sharply as an echo."""
    pair = np.stack([mic[-WINDOW:], played[: len(played) - delay][-WINDOW:]])
    levels = pair.reshape(2, -1, RATE // 100).std(axis=2)
    audible = levels > 0.03 * levels.max(axis=1, keepdims=True)
    return bool(audible.all(axis=0).sum() >= LEAST_OVERLAP)


def _look(
    heard: Spectrum, played: Samples, shortest: int, current: int | None, least: float
) -> tuple[float, int] | None:
    """How clear the clearest echo is, and its delay."""
    cause = played[-shortest - SPAN - WINDOW :][: SPAN + WINDOW]
    if not cause.any():
        return None
    cross = _spectrum(cause) * heard
    # Phase alone (GCC-PHAT) gives one sharp peak, where speech's pitch would give many.
    size = np.abs(cross)
    correlation = np.fft.irfft(_BAND * cross / (size + 1e-3 * size.mean() + 1e-12))
    strength = np.abs(correlation[SPAN::-1])
    best = int(strength.argmax())
    clearness = float(strength[best] / (correlation.std() + 1e-12))
    if clearness <= least:
        return None
    if current is not None and 0 <= (at := current - shortest) <= SPAN:  # noqa: SIM102
        if strength[max(at - 48, 0) : at + 48].max() > 0.6 * strength[best]:
            return math.inf, current  # a strong reflection is no reason to move
    return clearness, shortest + best


def _spectrum(samples: Samples, start: int = 0) -> Spectrum:
    faded = samples.copy()  # two cut edges would line up, and pass for an echo
    faded[: len(_FADE)] *= _FADE
    faded[-len(_FADE) :] *= _FADE[::-1]
    return np.asarray(np.fft.rfft(np.concatenate([np.zeros(start, np.float32), faded]), SIZE), np.complex64)
