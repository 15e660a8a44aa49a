"""Cuts running audio into utterances.

A party never falls silent, so an utterance is whatever stands out above the room's usual peaks.
Speech that does not stand out still counts when real silence follows it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..audio.samples import RATE, Samples, silence

FRAME = 320  # 20 ms; every length below is in frames, and every level in dB
STEP = 3  # between looks for an ending
MEMORY = 750
LONGEST = 450  # more than this without a break is talk
BLOCK = 20  # the room's level is judged by the peak of each of these
ROOM_BLOCKS = 20
STANDS_OUT = 3.0
DEPTH = 22.0  # sound this far below an utterance's peak is not part of it
QUIETEST = -62.0
# Weak syllables sink into the noise, so a faint utterance gets more patience and wider margins.
CONTRASTS = (6.0, 24.0)
PATIENCE = (26, 15)
GAP = (24, 20)
BEFORE = (20, 11)
AFTER = (24, 12)
RISE = 0.1
HIGH, LOW, SPREAD = 70, 20, 10.0
WHITEN = 0.4
_BAND_EDGES = np.array([2, 6, 10, 15, 22, 32, 46, 66, 96, 140])  # in bins of 50 Hz


@dataclass(frozen=True)
class Utterance:
    samples: Samples  # with margins
    start: float  # seconds into the audio, without the margins
    end: float
    contrast: float  # dB above the room
    spoken: float  # seconds of speech, which leaves out pauses between joined pieces


class Segmenter:
    def __init__(self) -> None:
        self._unframed = silence(0)
        self._frames = np.zeros((0, FRAME), np.float32)
        self._bands = np.zeros((0, len(_BAND_EDGES) - 1), np.float32)
        self._is_room = np.zeros(0, bool)
        self._forgotten = 0  # frames that have left the buffers
        self._cut = 0  # where the last utterance ended

    @property
    def now(self) -> float:
        return self._seconds(len(self._frames))

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        self._unframed = np.concatenate([self._unframed, samples])
        while len(self._unframed) >= STEP * FRAME:
            self._append(self._unframed[: STEP * FRAME].reshape(STEP, FRAME))
            self._unframed = self._unframed[STEP * FRAME :]
            if utterance := self._ended():
                yield utterance

    def was_command(self, utterance: Utterance) -> None:
        """Commands are no measure of the room."""
        first, last = (round(at * RATE / FRAME) - self._forgotten for at in (utterance.start, utterance.end))
        self._is_room[max(first - 5, 0) : max(last + 10, 0)] = False

    def _append(self, frames: Samples) -> None:
        power = np.abs(np.fft.rfft(frames * np.hanning(FRAME) ** 0.5)) ** 2 / (FRAME**2 / 4)
        bands = np.add.reduceat(power, _BAND_EDGES, axis=1)[:, :-1].astype(np.float32)
        excess = len(self._frames) - MEMORY if len(self._frames) > MEMORY else 0
        self._frames = np.concatenate([self._frames[excess:], frames])
        self._bands = np.concatenate([self._bands[excess:], bands])
        self._is_room = np.concatenate([self._is_room[excess:], np.ones(len(frames), bool)])
        self._forgotten += excess
        self._cut = max(self._cut - excess, 0)

    def _ended(self) -> Utterance | None:
        levels = self._levels()
        first = max(self._cut, len(levels) - LONGEST - 60)
        top = first + int(levels[first:].argmax())
        peak = float(levels[top])
        if peak < QUIETEST or len(levels) - top < min(PATIENCE):
            return None
        room = self._room_level(levels, top)
        contrast = peak - room
        threshold = peak - DEPTH
        if contrast >= STANDS_OUT:
            threshold = max(threshold, min(room + RISE * contrast, peak - 4))
        loud = first + np.flatnonzero(levels[first:] > threshold)
        end = int(loud[-1]) + 1
        clearance = peak - float(levels[end + 8 :].max(initial=-np.inf))

        def scaled(limits: tuple[int, int]) -> int:
            return round(float(np.interp(clearance, CONTRASTS, limits)))

        if len(levels) - end < scaled(PATIENCE):
            return None
        breaks = np.flatnonzero((np.diff(loud) > scaled(GAP)) & (loud[1:] <= top))
        start = int(loud[breaks[-1] + 1] if len(breaks) else loud[0])
        earliest, self._cut = self._cut, end + 5
        if end - start > LONGEST or end - start < 4:
            return None
        samples = self._frames[max(start - scaled(BEFORE), earliest) : end + scaled(AFTER)].ravel()
        return Utterance(
            samples,
            self._seconds(start),
            self._seconds(end),
            max(contrast, clearance),
            (end - start) * FRAME / RATE,
        )

    def _levels(self) -> Samples:
        """Over 100 ms, leaning towards the bands in which the room is quiet."""
        usual = (
            self._bands[self._is_room].mean(axis=0) + 1e-10 if self._is_room.any() else self._bands[0] * 0 + 1
        )
        weights = (usual.max() / usual).clip(max=100) ** WHITEN
        power = np.convolve(np.einsum("fb,b->f", self._bands, weights), np.full(5, 0.2))[2:-2]
        levels: Samples = 10 * np.log10(power + 1e-12)
        return levels

    def _room_level(self, levels: Samples, top: int) -> float:
        is_room = self._is_room.copy()
        is_room[max(top - 15, 0) : top + 15] = False
        room = levels[is_room][::-1][: ROOM_BLOCKS * BLOCK]
        if len(room) < 2 * BLOCK:
            return float(levels[top])
        peaks = np.sort(room[: len(room) // BLOCK * BLOCK].reshape(-1, BLOCK).max(axis=1))
        # Talk with pauses in it is not a noisy room, however loud it is.
        return float(min(peaks[len(peaks) * HIGH // 100], peaks[len(peaks) * LOW // 100] + SPREAD))

    def _seconds(self, frame: int) -> float:
        return (self._forgotten + frame) * FRAME / RATE
