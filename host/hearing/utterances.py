"""Cuts running audio into utterances.

A party never falls silent, so an utterance is whatever stands out above the room's usual peaks.
Speech that does not stand out still counts when real silence follows it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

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
EARLY = 6  # in a quiet room, this much quiet is worth a head start on recognising

# Weak syllables sink into the noise, so the less clear of it an utterance is, the more room it gets.
CLEARANCES = (6.0, 24.0)
PATIENCE = (26, 15)  # the quiet that ends it
GAP = (24, 20)  # the quiet that it may hold
BEFORE, AFTER = (20, 11), (24, 12)  # margins


@dataclass(frozen=True)
class Utterance:
    samples: Samples  # with margins
    start: float  # seconds into the audio, without the margins
    end: float
    contrast: float  # dB above the room
    margins: tuple[int, int]  # in samples
    spoken: float  # seconds of speech, which leaves out pauses between joined pieces
    early: bool = False  # it may yet go on; it will be given again, as it turns out

    def tightened(self) -> "Utterance":
        before, after = (margin * 3 // 5 for margin in self.margins)
        return replace(self, samples=self.samples[before : len(self.samples) - after])

    def followed_by(self, other: "Utterance") -> "Utterance":
        overlap = max(self.margins[1] + other.margins[0] - round((other.start - self.end) * RATE), 0)
        return replace(
            other,
            samples=np.concatenate([self.samples, other.samples[overlap:]]),
            start=self.start,
            margins=(self.margins[0], other.margins[1]),
            spoken=self.spoken + other.spoken,
        )


class Segmenter:
    def __init__(self) -> None:
        self._unframed = silence(0)
        self._frames: list[Samples] = []
        self._bands = band_powers(np.zeros((0, FRAME), np.float32))
        self._is_room = np.zeros(0, bool)
        self._forgotten = 0  # frames that have left the buffers
        self._cut = 0  # where the last utterance ended
        self._last_peak = -np.inf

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

    def was_command(self, utterance: Utterance, *, finished: bool) -> None:
        """Commands are no measure of the room, and a last word that lay in the margin is not heard twice."""
        first, last = (round(at * RATE / FRAME) - self._forgotten for at in (utterance.start, utterance.end))
        self._is_room[max(first - 5, 0) : max(last + 10, 0)] = False
        if finished:
            self._cut = max(self._cut, last + utterance.margins[1] // FRAME)

    def _append(self, frames: Samples) -> None:
        excess = max(len(self._frames) - MEMORY, 0)
        self._frames = [*self._frames[excess:], *frames]
        self._bands = np.concatenate([self._bands[excess:], band_powers(frames)])
        self._is_room = np.concatenate([self._is_room[excess:], np.ones(len(frames), bool)])
        self._forgotten += excess
        self._cut = max(self._cut - excess, 0)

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
        contrast = peak - room_level(levels, self._is_room, top)
        depth = min(DEPTH, max(0.9 * contrast, 4)) if contrast >= STANDS_OUT else DEPTH
        loud = first + np.flatnonzero(levels[first:] > peak - depth)
        end = int(loud[-1]) + 1
        clearance = peak - float(levels[end + 8 :].max()) if len(levels) > end + 8 else depth
        patience, gap, before, after = (
            round(float(np.interp(clearance, CLEARANCES, limits)))
            for limits in (PATIENCE, GAP, BEFORE, AFTER)
        )
        quiet = len(levels) - end
        early = contrast > DEPTH and EARLY <= quiet < EARLY + STEP
        if quiet < patience and not early:
            return None
        breaks = np.flatnonzero((np.diff(loud) > gap) & (loud[1:] <= top))
        start = int(loud[breaks[-1] + 1] if len(breaks) else loud[0])
        before, after = min(before, start - self._cut), min(after, quiet)
        if not early:
            self._cut, self._last_peak = end + 5, peak
        if not SHORTEST <= end - start <= LONGEST:
            return None
        if clearance > DEPTH and peak - levels[max(start - 8, 0) : end - 3].min() < STEADY:
            return None
        return Utterance(
            samples=np.concatenate(self._frames[start - before : end + after]),
            start=self._seconds(start),
            end=self._seconds(end),
            contrast=contrast,
            margins=(before * FRAME, after * FRAME),
            spoken=(end - start) * FRAME / RATE,
            early=early,
        )

    def _seconds(self, frame: int) -> float:
        return (self._forgotten + frame) * FRAME / RATE
