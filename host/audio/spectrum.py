"""Short overlapping frames of sound as spectra, and back."""

import numpy as np
from numpy.typing import NDArray

from .samples import Samples

Spectrum = NDArray[np.complex64]
Power = NDArray[np.float32]

FRAME = 512
HOP = 128
BINS = FRAME // 2 + 1
RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)  # each bin's turn in one sample
TINY = 1e-10

_WINDOW = np.sqrt(np.hanning(FRAME + 1)[:-1] * 2 * HOP / FRAME).astype(np.float32)


def analyse(frames: Samples) -> Spectrum:
    return np.asarray(np.fft.rfft(frames * _WINDOW), np.complex64)


def synthesise(spectrum: Spectrum) -> Samples:
    """Frames a hop apart add up to the sound."""
    return np.asarray(np.fft.irfft(spectrum) * _WINDOW, np.float32)


def frame_before(samples: Samples, delay: float) -> Spectrum:
    """The frame that ended `delay` samples ago, which need not be a whole number."""
    whole, fraction = divmod(max(delay, 0), 1)
    end = len(samples) - int(whole)
    return np.asarray(analyse(samples[end - FRAME : end]) * np.exp(-1j * fraction * RADIANS), np.complex64)


def power(spectrum: Spectrum) -> Power:
    return spectrum.real**2 + spectrum.imag**2


def blur(values: Power, bins: int = 3) -> Power:
    """Smoothed across frequency."""
    return np.asarray(np.convolve(values, np.full(bins, 1 / bins, np.float32), "same"), np.float32)
