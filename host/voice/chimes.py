"""The short sounds of big moments. They go under the host's words, so they hold nothing up."""

from functools import cache

import numpy as np

from ..audio.samples import RATE, Samples
from ..language.remarks import Flourish
from .loudness import LEVEL

SECONDS = 0.8
PEAK = LEVEL  # far below the peaks of speech, whose mean this is
_STEP, _ATTACK, _DECAY, _FADE = 0.09, 0.005, 0.13, 0.03  # seconds
# In hertz. All lie above a speaking voice's pitch: an octave lower, Whisper hears the falling notes as "two".
_NOTES: dict[Flourish, tuple[int, ...]] = {
    "fanfare": (523, 659, 784, 1047),
    "sparkle": (1319, 1568, 2093),
    "thud": (784, 659, 523),
}


@cache
def chime(flourish: Flourish) -> Samples:
    """Bell-like notes, one after another."""
    sound = np.zeros(round(SECONDS * RATE))
    for place, pitch in enumerate(_NOTES[flourish]):
        start = round(place * _STEP * RATE)
        time = np.arange(len(sound) - start) / RATE
        tone = np.sin(2 * np.pi * pitch * time) + 0.3 * np.sin(4 * np.pi * pitch * time)
        sound[start:] += tone * np.minimum(time / _ATTACK, 1) * np.exp(-time / _DECAY)
    return np.asarray(PEAK * sound / np.abs(sound).max(), np.float32)


def under(speech: Samples, sound: Samples) -> Samples:
    """As long as the speech: a sound that would outlast it is faded out."""
    length = min(len(speech), len(sound))
    mixed = speech.copy()
    mixed[:length] += sound[:length] * np.minimum(np.arange(length)[::-1] / (_FADE * RATE), 1)
    return mixed
