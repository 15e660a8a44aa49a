"""Feeds Vosk running talk, and cuts its words into turns by their times."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..audio.samples import RATE, Samples, silence
from .recogniser import Window

GAP = 0.35  # seconds between two words that end a turn; Vosk cannot tell voices apart
_LEAD = 0.1  # seconds of silence before the sound, and twice that after it


class Stretch(NamedTuple):
    text: str
    start: float  # seconds into the audio
    end: float
    is_over: bool


class VoskStream:
    def __init__(self, decoder: Any) -> None:
        decoder.SetWords(True)
        decoder.SetPartialWords(True)
        self._decoder = decoder
        self._start: float | None = None  # of what the decoder has been fed
        self._origin = self._gain = 0.0
        self._fed = self._fed_ever = 0
        self._certain: list[Stretch] = []  # words

    def stretches(self, window: Window) -> list[Stretch]:
        start = max(window.start, window.done)
        samples = window.samples[round((start - window.start) * RATE) :]
        gain = 1 / (2 * float(np.abs(samples).max(initial=0)) + 1e-6)
        if start != self._start or len(samples) < self._fed or gain < self._gain / 2:
            self._begin(start, gain)
        self._feed(samples[self._fed :])
        self._fed = len(samples)
        if not window.hushed:
            unsure = self._words(self._decoder.PartialResult(), "partial_result", is_over=False)
            # Vosk names a word up to a second late, so the sound that has none yet is an open turn.
            since = self._certain[-1].end if self._certain else start
            return list(_joined([*self._certain, *(unsure or [Stretch("", since, since, False)])]))
        self._feed(silence(2 * _LEAD))
        self._start = None
        return list(_joined([*self._certain, *self._words(self._decoder.FinalResult(), "result")]))

    def _begin(self, start: float, gain: float) -> None:
        if self._start is not None:
            self._decoder.FinalResult()
        # Vosk counts time from the first sound that this decoder was ever fed.
        self._start, self._origin = start, start - _LEAD - self._fed_ever / RATE
        self._gain, self._fed, self._certain = gain, 0, []
        self._feed(silence(_LEAD))

    def _feed(self, samples: Samples) -> None:
        self._fed_ever += len(samples)
        if self._decoder.AcceptWaveform(as_bytes(samples * self._gain)):
            self._certain += self._words(self._decoder.Result(), "result")

    def _words(self, result: str, key: str, *, is_over: bool = True) -> list[Stretch]:
        words = json.loads(result).get(key, [])
        return [
            Stretch(w["word"], self._origin + w["start"], self._origin + w["end"], is_over) for w in words
        ]


def as_bytes(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def _joined(words: list[Stretch]) -> Iterator[Stretch]:
    if not words:
        return
    turn = words[0]
    for word in words[1:]:
        if word.start - turn.end >= GAP:
            yield turn._replace(is_over=True)
            turn = word
        else:
            turn = word._replace(text=f"{turn.text} {word.text}".strip(), start=turn.start)
    yield turn
