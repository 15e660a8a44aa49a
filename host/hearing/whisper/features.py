"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...audio.samples import RATE, Samples

WINDOW, HOP, BANDS = 400, 160, 80


def log_mel(samples: Samples) -> Samples:
    """[band, frame], at 100 frames a second."""
    frames = sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1])).astype(np.float32) ** 2
    # einsum, because a matrix product would wake BLAS threads that then spin.
    level = np.log10(np.maximum(np.einsum("bf,tf->bt", _filters(), power), 1e-10))
    mel: Samples = ((np.maximum(level, level.max() - 8) + 4) / 4).astype(np.float32)
    return mel


@cache
def _filters() -> Samples:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz, which is 15 mel, then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    filters: Samples = (np.array(triangles) * (2 / (edges[2:] - edges[:-2]))[:, None]).astype(np.float32)
    return filters
