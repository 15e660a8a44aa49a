"""What Whisper's encoder is given: the log-mel spectrogram, placed in a 30 s window."""

from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ...audio.samples import RATE, Samples, silence

WINDOW, HOP, BANDS = 400, 160, 80
SILENT_ROWS = 8
_WINDOW_ROWS = 1500  # 30 s
_TAIL_SECONDS = 0.1
_PEAK = 0.15


def encoder_input(samples: Samples) -> dict[str, NDArray[Any]]:
    """Whisper expects 30 s and stutters on less. Here the silence that would fill the window is
    a few rows spread across it, each weighted for the stretch that it stands for."""
    levelled = samples * np.float32(_PEAK / (np.abs(samples).max() + 1e-9))
    mel = log_mel(np.concatenate([levelled, silence(_TAIL_SECONDS)]))
    rows = mel.shape[1] // 2 - 1
    edges = np.geomspace(30, _WINDOW_ROWS - rows + 30, SILENT_ROWS + 1) - 30 + rows
    return {
        "mel": mel[None],
        "frames": np.concatenate([np.arange(rows), np.full(SILENT_ROWS, rows - 1)]).astype(np.int64),
        "positions": np.concatenate([np.arange(rows), (edges[:-1] + edges[1:]) / 2]).astype(np.int64),
        "bias": np.concatenate([np.zeros(rows), np.log(np.diff(edges))]).astype(np.float32),
    }


def log_mel(samples: Samples) -> Samples:
    """[band, frame], at 100 frames a second."""
    frames = sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1])).astype(np.float32) ** 2
    level = np.log10(np.maximum(_filters() @ power.T, 1e-10))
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
