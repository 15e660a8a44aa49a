"""Living rooms, each as the way from a seat to the laptop."""

import os
from functools import cache

import numpy as np

from pyramid_host.audio.samples import RATE, Samples

from . import CACHE

ROOMS = {"tune": range(6), "report": range(6, 12)}
TRAINING_ROOMS = range(100, 180)
FAR_ROOMS = range(200, 230)  # also for training: the speaker is across the room


def in_room(samples: Samples, number: int) -> Samples:
    from scipy.signal import fftconvolve

    return fftconvolve(samples, _response(number)).astype(np.float32)


@cache
def _response(number: int) -> Samples:
    path = CACHE / "rooms" / f"{number}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.npy")
        np.save(draft, _simulated(number))
        draft.replace(path)
    return np.load(path)


def _simulated(number: int) -> Samples:
    import pyroomacoustics

    rng = np.random.default_rng(number)
    size = [rng.uniform(4, 6), rng.uniform(3.5, 5), 2.6]
    absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.5), size)
    box = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    laptop = np.array([size[0] * 0.45, size[1] * 0.52, 0.85])
    angle, distance = rng.uniform([0, 0.5], [6.3, 1.2])
    seat = laptop + np.array([distance * np.cos(angle), distance * np.sin(angle), 0.35])
    box.add_microphone(laptop)
    box.add_source(np.array(size) * [0.9, rng.uniform(0.1, 0.9), 0.55] if number in FAR_ROOMS else seat)
    box.compute_rir()
    response = box.rir[0][0][: RATE // 2]
    return (response[max(np.abs(response).argmax() - 40, 0) :] / np.linalg.norm(response)).astype(np.float32)
