"""Turns a stream of any rate and channel count into clean mono at another rate."""

import math
import weakref

import numpy as np
import soxr

from .samples import Samples

_MEMORY_SECONDS = 30  # over which channels are compared
_ALIKE = 0.6  # a correlation beyond this says that two channels carry one sound


class Converter:
    def __init__(self, from_rate: float, to_rate: float) -> None:
        self._resampler = soxr.ResampleStream(from_rate, to_rate, 1) if from_rate != to_rate else None
        self._rate = from_rate
        self._covariance = np.zeros((0, 0))
        self._weights = np.zeros(0, np.float32)
        # Let go at exit: Python never frees what a daemon thread can reach, and soxr prints that as a leak.
        weakref.finalize(self, vars(self).clear)

    def convert(self, frames: Samples, *, last: bool = False) -> Samples:
        """`frames` has a column per channel. The resampler keeps a little back until `last`."""
        if not np.isfinite(frames).all():
            frames = np.nan_to_num(frames, nan=0, posinf=0, neginf=0)
        mono = self._mixed(frames.clip(-1, 1))
        if self._resampler:
            mono = self._resampler.resample_chunk(mono, last=last)
        return mono

    def _mixed(self, frames: Samples) -> Samples:
        """A channel that is wired the wrong way round is turned over, or the two would cancel out."""
        channels = frames.shape[1]
        if channels == 1 or not len(frames):
            return frames[:, 0]
        if channels != len(self._weights):
            self._covariance = np.zeros((channels, channels))
            self._weights = np.full(channels, 1 / channels, np.float32)
        centred = frames - frames.mean(axis=0)
        self._covariance *= math.exp(-len(frames) / self._rate / _MEMORY_SECONDS)
        self._covariance += centred.T @ centred
        energy = self._covariance.diagonal()
        loudest = energy.argmax()
        alike = self._covariance[loudest] / np.sqrt(energy * energy[loudest] + 1e-20)
        self._weights[alike * np.sign(self._weights * self._weights[loudest]) < -_ALIKE] *= -1
        return frames @ self._weights
