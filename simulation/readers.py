"""Short clips of real readers at a table, for teaching and for testing who spoke."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples


def by_reader(paths: list[Path]) -> dict[str, list[Samples]]:
    """LibriSpeech's file names begin with the reader's number."""
    readers = defaultdict(list)
    for path in sorted(paths):
        readers[path.name.removeprefix("reading-").split("-")[0]].append(read_recording(path))
    return dict(readers)


def excerpt(passage: Samples, seconds: float, rng: np.random.Generator) -> Samples:
    """From anywhere but a pause."""
    length = round(seconds * RATE)
    for start in rng.integers(max(len(passage) - length, 1), size=20):
        if np.mean(passage[start : start + length] ** 2) > 0.3 * np.mean(passage**2):
            break
    return passage[start : start + length]


def tinted(samples: Samples, decibels: float, rng: np.random.Generator) -> Samples:
    """With a random tone, as when the speaker turns away."""
    from scipy import fft

    size = fft.next_fast_len(len(samples) + 512, real=True)
    bands = [60, 200, 500, 1000, 2000, 4000, 8000]
    gains = np.interp(fft.rfftfreq(size, 1 / RATE), bands, 10 ** (rng.normal(0, decibels, len(bands)) / 20))
    return fft.irfft(fft.rfft(samples, size) * gains.astype(np.float32), size)[: len(samples)]
