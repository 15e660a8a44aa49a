"""How loud each frame of audio is, and how loud the room usually gets. Levels are in dB."""

import numpy as np
from numpy.typing import NDArray

from ..audio.samples import Samples

_BAND_EDGES = np.array([2, 6, 10, 15, 22, 32, 46, 66, 96, 140])  # in bins of 50 Hz
_WHITENING = 0.4  # 1 would weigh every band's noise alike
_BLOCK, _BLOCKS = 20, 20  # the room is judged by the peak in each 0.4 s of the last 8
_SETTLING = 150  # frames
_SILENCE = 55.0  # below the speech; deeper than the pauses in any background


def band_powers(frames: Samples) -> Samples:
    size = frames.shape[1]
    power = np.abs(np.fft.rfft(frames * np.hanning(size) ** 0.5)) ** 2 / (size**2 / 4)
    return np.add.reduceat(power, _BAND_EDGES, axis=1)[:, :-1].astype(np.float32)


def loudness(bands: Samples, is_room: NDArray[np.bool_]) -> Samples:
    """Over five frames, leaning towards the bands in which the room is quiet."""
    usual = bands[is_room].sum(axis=0) / max(is_room.sum(), 1) + 1e-10
    weights = (usual.max() / usual).clip(max=100) ** _WHITENING
    power = np.convolve(np.einsum("fb,b->f", bands, weights), np.full(5, 0.2))[2:-2]
    levels: Samples = 10 * np.log10(power + 1e-12)
    return levels


def room_level(levels: Samples, is_room: NDArray[np.bool_], top: int) -> float:
    """The room's usual peak, leaving out the sound around frame `top`, which is being judged."""
    room = levels[is_room & (np.abs(np.arange(len(levels)) - top) > 15)][::-1][: _BLOCKS * _BLOCK]
    # Early on, most of what has been heard is the speech itself, and only a silence shows that.
    had_silence = len(levels) < _SETTLING and levels.min() < levels[top] - _SILENCE
    if len(room) < 2 * _BLOCK or had_silence:
        return float(levels.min())
    peaks = np.sort(room[: len(room) // _BLOCK * _BLOCK].reshape(-1, _BLOCK).max(axis=1))
    # Talk with pauses in it is not a noisy room, however loud it is.
    return float(min(peaks[len(peaks) * 7 // 10], peaks[len(peaks) // 5] + 10))
