"""From the first layers of Whisper's encoder to a voiceprint. `training/speakers.py` makes the heads."""

import math
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

import numpy as np

from ...audio.samples import RATE, Samples
from .voiceprint import Voiceprint

_ROW = 320  # samples behind one row of the encoder's
_FLOOR_PERCENTILE = 10
_NEAREST = 30


class Head(NamedTuple):
    name: str  # stays the same for as long as its voiceprints can be compared with stored ones
    centre: Samples
    projection: Samples
    people: Samples  # the voiceprints of those that it was trained on


def voiceprint(
    model: str, layers: Samples, samples: Samples, start: float = 0, end: float = math.inf
) -> Voiceprint | None:
    """Of the seconds from `start` to `end`. None when there is nothing but a steady sound, or silence."""
    if (summary := pooled(layers, samples, start, end)) is None:
        return None
    return projected(head_of(model), *summary)


def projected(head: Head, features: Samples, seconds: float, clarity: float) -> Voiceprint:
    values = (features - head.centre) @ head.projection
    values /= np.linalg.norm(values)
    commonness = np.sort(head.people @ values)[-_NEAREST:].mean()
    return Voiceprint(tuple(values.tolist()), seconds, clarity, float(commonness), head.name)


def pooled(
    layers: Samples, samples: Samples, start: float = 0, end: float = math.inf
) -> tuple[Samples, float, float] | None:
    """Each feature's mean and deviation over the speech; the seconds of speech; and its dB over the noise."""
    rows = len(samples) // _ROW
    if rows < 3:
        return None
    power = (samples[: rows * _ROW].reshape(rows, _ROW) ** 2).mean(axis=1) + 1e-12
    level = np.sqrt(np.convolve(power, [0.25, 0.5, 0.25], "same"))
    floor = np.percentile(level, _FLOOR_PERCENTILE)
    times = np.arange(rows) * _ROW / RATE
    above = np.maximum(level - floor, 0) * ((start <= times) & (times <= end))
    if above.max() < 1e-5:
        return None
    weights = (np.sqrt(above) / np.sqrt(above).sum()).astype(np.float32)
    mean = weights @ layers[:rows]
    deviation = np.sqrt(weights @ (layers[:rows] - mean) ** 2)
    seconds = above.sum() ** 2 / (above**2).sum() * _ROW / RATE
    return np.concatenate([mean, deviation]), float(seconds), float(20 * np.log10(above.max() / floor + 1))


@cache
def head_of(model: str) -> Head:
    data = files("pyramid_host.models").joinpath(f"speakers-{model}.npz").read_bytes()
    with np.load(BytesIO(data)) as head:
        arrays = (head[name].astype(np.float32) for name in Head._fields[1:])
        return Head(str(head["name"]), *arrays)
