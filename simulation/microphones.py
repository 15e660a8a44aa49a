"""What a laptop does to its microphone's sound before any program gets it."""

import numpy as np

from pyramid_host.audio.samples import RATE, Samples

_STEP = RATE // 100
_AIM = -20.0  # dB, of the loudest steps


def with_auto_gain(samples: Samples, recovery: float = 20.0, most: float = 20.0) -> Samples:
    """Turned down at once for a loud sound, and up again by `recovery` dB a second, up to `most` dB more."""
    levels = _levels(samples)
    risen = np.arange(len(levels)) * recovery * _STEP / RATE
    gains = np.minimum.accumulate(_AIM - levels - risen) + risen
    return _scaled(samples, np.minimum(gains, _AIM - levels.max() + most))


def with_noise_gate(samples: Samples, below: float = 22.0, depth: float = 30.0) -> Samples:
    """Turned down by `depth` dB wherever it is so far `below` its peak. It opens late, and closes slowly."""
    levels = _levels(samples)
    loud = np.concatenate([[False] * 2, levels > levels.max() - below])
    is_open = np.convolve(loud, np.ones(12))[: len(levels)] > 0
    return _scaled(samples, np.convolve(np.where(is_open, 0, -depth), np.ones(3) / 3, "same"))


def _levels(samples: Samples) -> Samples:
    steps = np.pad(samples, (0, -len(samples) % _STEP)).reshape(-1, _STEP)
    return 10 * np.log10((steps**2).mean(axis=1) + 1e-12)


def _scaled(samples: Samples, decibels: Samples) -> Samples:
    gains = np.interp(np.arange(len(samples)) / _STEP - 0.5, np.arange(len(decibels)), 10 ** (decibels / 20))
    return np.clip(samples * gains, -1, 1).astype(np.float32)
