"""Turns a stream of any rate and channel count into clean mono at another rate."""

import weakref

import numpy as np
import soxr

from .samples import Samples


class Converter:
    def __init__(self, from_rate: float, to_rate: float) -> None:
        self._resampler = soxr.ResampleStream(from_rate, to_rate, 1) if from_rate != to_rate else None
        # Let go at exit: Python never frees what a daemon thread can reach, and soxr prints that as a leak.
        weakref.finalize(self, vars(self).clear)

    def convert(self, frames: Samples, *, last: bool = False) -> Samples:
        """`frames` has a column per channel. The resampler keeps a little back until `last`."""
        if not np.isfinite(frames).all():
            frames = np.nan_to_num(frames, nan=0, posinf=0, neginf=0)
        mono: Samples = frames.clip(-1, 1).mean(axis=1, dtype=np.float32)
        if self._resampler:
            mono = self._resampler.resample_chunk(mono, last=last)
        return mono
