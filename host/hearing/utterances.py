"""Cuts running audio into utterances.

A party never falls silent, so an utterance is whatever stands out above the room's usual peaks.
Speech that does not stand out still counts when real silence follows it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..audio.samples import RATE, Samples, silence
from .levels import band_powers, loudness, room_level

# Lengths are in frames of 20 ms, and levels in dB.
FRAME = 320
STEP = 2  # between looks for an ending
MEMORY = 750
SHORTEST, LONGEST = 4, 450  # less is a click, and more without a break is talk
QUIETEST = -62.0
STANDS_OUT = 3.0
DEPTH = 25.0  # sound this far below an utterance's peak is not part of it
STEADY = 10.0  # sound that varies less and then stops dead is the hiss at the end of a recording
REMNANT, RINGING = 16.0, 20  # this much weaker and this soon after an utterance is no new one
EARLY, EARLY_IN_NOISE = 6, 12  # this much quiet is worth a head start on recognising
PROMISING = 9.0  # but not for what stands out less than this, which is mostly talk

# Weak syllables sink into the noise, so the less clear of it an utterance is, the more room it gets.
CLEARANCES = (6.0, 24.0)
PATIENCE = (26, 15)  # the quiet that ends it
GAP = (24, 20)  # the quiet that it may hold
BEFORE, AFTER = (35, 11), (24, 12)  # margins
WIDER_BEFORE, WIDER_AFTER = 20, 32  # what a second look adds to them
AS_LOUD, FURTHEST_BACK = 3.0, 120  # a margin does not begin among sound this near the utterance's peak


@dataclass(frozen=True)
class Utterance:
    samples: Samples  # with margins
    start: float  # seconds into the audio, without the margins
    end: float
    margins: tuple[int, int]  # in samples
    early: bool = False  # it may yet go on; it will be given again, as it turns out
    widened: bool = False  # given a second time, on request

    def overlap(self, later: "Utterance") -> int:
        """How many samples lie in the margins of both."""
        return max(self.margins[1] + later.margins[0] - round((later.start - self.end) * RATE), 0)

    def followed_by(self, other: "Utterance") -> "Utterance":
        return replace(
            other,
            samples=np.concatenate([self.samples, other.samples[self.overlap(other) :]]),
            start=self.start,
            margins=(self.margins[0], other.margins[1]),
        )


class _Burst(NamedTuple):
    start: int
    end: int
    clearance: float  # above what has come after it
    contrast: float  # above the room


def _allowed(limits: tuple[int, int], clearance: float) -> int:
    return round(float(np.interp(clearance, CLEARANCES, limits)))


def _burst_around(top: int, levels: Samples, first: int, room: float) -> _Burst:
    peak = float(levels[top])
    contrast = peak - room
    depth = min(DEPTH, max(0.9 * contrast, 4)) if contrast >= STANDS_OUT else DEPTH
    loud = first + np.flatnonzero(levels[first:] > peak - depth)
    end = int(loud[-1]) + 1
    clearance = peak - float(levels[end + 8 :].max()) if len(levels) > end + 8 else depth
    breaks = np.flatnonzero((np.diff(loud) > _allowed(GAP, clearance)) & (loud[1:] <= top))
    return _Burst(int(loud[breaks[-1] + 1] if len(breaks) else loud[0]), end, clearance, contrast)


def _could_be_speech(burst: _Burst, levels: Samples) -> bool:
    if not SHORTEST <= burst.end - burst.start <= LONGEST:
        return False
    around = levels[max(burst.start - 8, 0) : burst.end - 3]
    return burst.clearance <= DEPTH or float(np.ptp(around)) >= STEADY


class Segmenter:
    def __init__(self) -> None:
        self._unframed = silence(0)
        self._frames: list[Samples] = []
        self._bands = band_powers(np.zeros((0, FRAME), np.float32))
        self._is_room = np.zeros(0, bool)
        self._forgotten = 0  # frames that have left the buffers
        self._cut = 0  # where the last utterance ended
        self._spent = 0  # where the last command ended; a margin may reach back to here
        self._last_peak = -np.inf
        self._to_widen: Utterance | None = None

    @property
    def now(self) -> float:
        return self._seconds(len(self._frames))

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        self._unframed = np.concatenate([self._unframed, samples])
        while len(self._unframed) >= STEP * FRAME:
            self._append(self._unframed[: STEP * FRAME].reshape(STEP, FRAME))
            self._unframed = self._unframed[STEP * FRAME :]
            if utterance := self._widened(self._to_widen) if self._to_widen else self._ended():
                yield utterance

    def look_again(self, utterance: Utterance) -> None:
        """Its weak ends may have been cut off. It comes again with more around it, before anything else."""
        self._to_widen = utterance

    def was_command(self, utterance: Utterance, *, finished: bool) -> None:
        """Commands are no measure of the room, and a last word that lay in the margin is not heard twice."""
        first, last = self._frame(utterance.start), self._frame(utterance.end)
        self._is_room[max(first - 5, 0) : max(last + 10, 0)] = False
        self._cut = self._spent = max(self._cut, last + finished * utterance.margins[1] // FRAME)

    def _append(self, frames: Samples) -> None:
        excess = max(len(self._frames) - MEMORY, 0)
        self._frames = [*self._frames[excess:], *frames]
        self._bands = np.concatenate([self._bands[excess:], band_powers(frames)])
        self._is_room = np.concatenate([self._is_room[excess:], np.ones(len(frames), bool)])
        self._forgotten += excess
        self._cut, self._spent = max(self._cut - excess, 0), max(self._spent - excess, 0)

    def _ended(self) -> Utterance | None:
        first = max(self._cut, len(self._frames) - LONGEST - 60)
        if len(self._frames) - first < EARLY or self._bands[first:].max() < 10 ** (QUIETEST / 10 - 1):
            return None
        levels = loudness(self._bands, self._is_room)
        top = first + int(levels[first:].argmax())
        peak = float(levels[top])
        if peak < QUIETEST or len(levels) - top < EARLY:
            return None
        if top - self._cut < RINGING and peak < self._last_peak - REMNANT:
            self._cut = top + 5  # the last utterance dying away, or its final "s"
            return None
        burst = _burst_around(top, levels, first, room_level(levels, self._is_room, top))
        quiet = len(levels) - burst.end
        early_at = EARLY if burst.contrast > DEPTH else EARLY_IN_NOISE
        early = burst.contrast > PROMISING and early_at <= quiet < early_at + STEP
        if not early:
            if quiet < _allowed(PATIENCE, burst.clearance):
                return None
            self._cut, self._last_peak = burst.end + 5, peak
        return self._utterance(burst, levels, early) if _could_be_speech(burst, levels) else None

    def _utterance(self, burst: _Burst, levels: Samples, early: bool) -> Utterance:
        first = self._beginning(burst.start, burst.end, _allowed(BEFORE, burst.clearance), levels)
        last = min(burst.end + _allowed(AFTER, burst.clearance), len(self._frames))
        return replace(self._cut_out(first, burst.start, burst.end, last), early=early)

    def _widened(self, utterance: Utterance) -> Utterance | None:
        start, end = self._frame(utterance.start), self._frame(utterance.end)
        before, after = (margin // FRAME for margin in utterance.margins)
        last = end + WIDER_AFTER + after
        if last > len(self._frames):
            return None
        self._to_widen = None
        first = self._beginning(start, end, before + WIDER_BEFORE, loudness(self._bands, self._is_room))
        return replace(self._cut_out(first, start, end + WIDER_AFTER, last), widened=True)

    def _cut_out(self, first: int, start: int, end: int, last: int) -> Utterance:
        margins = (start - first) * FRAME, (last - end) * FRAME
        return Utterance(
            np.concatenate(self._frames[first:last]), self._seconds(start), self._seconds(end), margins
        )

    def _beginning(self, start: int, end: int, margin: int, levels: Samples) -> int:
        """Cut in the middle, "this song is bullshit" would become a command."""
        first, as_loud = start - margin, levels[start:end].max() - AS_LOUD
        while (
            first > max(self._spent, start - FURTHEST_BACK)
            and levels[max(first - 15, 0) : first + 3].max() > as_loud
        ):
            first -= 10
        return min(max(first, self._spent), start)

    def _frame(self, seconds: float) -> int:
        return round(seconds * RATE / FRAME) - self._forgotten

    def _seconds(self, frame: int) -> float:
        return (self._forgotten + frame) * FRAME / RATE
