"""Levels, and speech set into noise."""

import numpy as np

from pyramid_host.audio.samples import Samples, silence

LEVELS = {"quiet": None, "12 dB": 12, "6 dB": 6}
_FRAME = 2048
_NOISE_ENERGY = _FRAME * 0.04**2
_QUIET_SPEECH_DB = 9  # in a quiet room people speak as loudly as they would this far over the noise


def loudest_frame(samples: Samples) -> float:
    """The energy of the loudest 2,048 samples. Signal over noise is the ratio of two of these."""
    padded = np.pad(samples, (0, -len(samples) % _FRAME))
    return float((padded.reshape(-1, _FRAME) ** 2).sum(axis=1).max()) + 1e-12


def with_energy(samples: Samples, loudest: float) -> Samples:
    return samples * np.float32(np.sqrt(loudest / loudest_frame(samples)))


def levelled(samples: Samples) -> Samples:
    return samples * np.float32(0.05 / np.sqrt(np.mean(samples**2)))


def trimmed(samples: Samples) -> Samples:
    audible = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    return samples[audible[0] : audible[-1] + 1]


def looped(noise: Samples, length: int, rng: np.random.Generator) -> Samples:
    return noise.take(rng.integers(len(noise)) + np.arange(length), mode="wrap")


def in_noise(
    speech: Samples,
    noise: Samples,
    decibels: float | None,
    rng: np.random.Generator,
    before: float,
    after: float,
) -> Samples:
    """With seconds of noise before and after the speech. No decibels means a quiet room."""
    voice = np.concatenate([silence(before), speech, silence(after)])
    voice = with_energy(
        voice, _NOISE_ENERGY * 10 ** ((_QUIET_SPEECH_DB if decibels is None else decibels) / 10)
    )
    if decibels is None:
        return voice + rng.normal(0, 1e-4, len(voice)).astype(np.float32)
    return np.clip(voice + with_energy(looped(noise, len(voice), rng), _NOISE_ENERGY), -1, 1)
