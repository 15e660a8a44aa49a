"""Brings every engine's speech to one level."""

import numpy as np

from ..audio.samples import RATE, Samples

LEVEL = 0.1  # RMS of the spoken parts, which leaves room for "louder"
KNEE = 0.6  # peaks above this are rounded off
FRAME = RATE // 100


def tidy(samples: Samples) -> Samples:
    """Without silence at either end, and at the standard level."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    levels = np.sqrt(np.mean(frames**2, axis=1))
    if levels.max(initial=0) < 1e-4:
        return samples[:0]
    audible = np.flatnonzero(levels > 0.01 * levels.max())
    spoken = np.sqrt(np.mean(levels[levels > 0.1 * levels.max()] ** 2))
    return amplify(samples[max(audible[0] - 1, 0) * FRAME : (audible[-1] + 3) * FRAME], LEVEL / spoken)


def amplify(samples: Samples, gain: float) -> Samples:
    size = np.abs(samples) * gain
    rounded = KNEE + (0.99 - KNEE) * np.tanh((size - KNEE) / (0.99 - KNEE))
    return np.asarray(np.sign(samples) * np.where(size > KNEE, rounded, size), np.float32)
