"""What a party does to a voice: the room, the noise, and a laptop's microphone."""

import random

import numpy as np
import soxr

from benchmarks.hearing.material import Material, in_room, levelled, looped, loudest_frame
from pyramid_host.audio.samples import RATE, Samples, silence

_ROOMS = range(100, 180)  # none is the benchmark's


class Party:
    def __init__(self, material: Material, synthetic_talk: Samples, rng: np.random.Generator) -> None:
        self._rng = rng
        self._noises = material.noises(rng) | {"synthetic": synthetic_talk}

    def around(self, speech: Samples) -> Samples:
        """With margins like those that the host cuts, which are narrow in a quiet room."""
        quiet = random.random() < 0.15
        before = random.uniform(0.05, 0.45) if quiet or random.random() < 0.55 else random.uniform(0.45, 1.1)
        length = round((before + random.uniform(0.1 if quiet else 0.15, 0.55)) * RATE) + len(speech)
        if random.random() < 0.75:
            speech = in_room(speech, random.choice(_ROOMS))
        voice = np.concatenate([silence(before), _coloured(speech, 3), silence(1)])[:length]
        noise = self._hiss(length) if quiet else self.noise(length)
        decibels = random.uniform(25, 70) if quiet else random.triangular(3, 20, 5)
        gain = np.sqrt(loudest_frame(voice) / loudest_frame(noise) / 10 ** (decibels / 10))
        return _recorded(voice + noise * np.float32(gain))

    def alone(self) -> Samples:
        """The loudest moment of a stretch of noise, which is what the host gets to hear of it."""
        noise = self.noise(6 * RATE)
        top = 2 * RATE + int(np.abs(noise[2 * RATE : 4 * RATE]).argmax())
        first, last = (
            top - round(random.uniform(0.4, 1.5) * RATE),
            top + round(random.uniform(0.4, 1.1) * RATE),
        )
        return _recorded(noise[first:last])

    def noise(self, length: int) -> Samples:
        kinds = [*self._noises, "restaurant", "meeting", "music"]
        layers = [self._layer(random.choice(kinds), length)]
        for extra in (random.choice(kinds), "clatter", "hiss"):
            if random.random() < 0.2:
                layers.append(self._layer(extra, length) * np.float32(random.uniform(0.1, 0.8)))
        noise = _coloured(sum(layers), 4)
        return in_room(noise, random.choice(_ROOMS))[:length] if random.random() < 0.4 else noise

    def _layer(self, kind: str, length: int) -> Samples:
        if kind in self._noises:
            stretch = looped(self._noises[kind], length * 4 // 3, self._rng)
            sound = soxr.resample(stretch, RATE, RATE * random.uniform(0.82, 1.2), "LQ")[:length]
        else:
            sound = {"music": self._music, "clatter": self._clatter, "hiss": self._hiss}[kind](length)
        return levelled(sound + self._hiss(length) * np.float32(1e-5))

    def _hiss(self, length: int) -> Samples:
        return _coloured(self._rng.normal(0, 1, length), 10)

    def _clatter(self, length: int) -> Samples:
        """Glasses and cutlery."""
        sound, time = np.zeros(length, np.float32), np.arange(RATE // 4) / RATE
        for at in self._rng.integers(length, size=1 + 3 * length // RATE):
            ring = sum(np.sin(2 * np.pi * hertz * time) for hertz in self._rng.uniform(900, 7000, 4))
            hit = (ring + self._rng.normal(0, 1, len(time))) * np.exp(-time / random.uniform(0.004, 0.06))
            sound[at : at + len(hit)] += hit[: length - at] * random.random()
        return sound

    def _music(self, length: int) -> Samples:
        """Chords and a drum, since one song is all the real music that there is."""
        time = np.arange(round(random.uniform(0.15, 0.5) * RATE)) / RATE
        key, brightness, beats = random.uniform(55, 110), random.uniform(0.5, 1.5), []
        for _ in range(length // len(time) + 1):
            notes = key * 2 ** (self._rng.choice([0, 7, 12, 16, 19, 21, 24, 26, 28, 31], 3) / 12)
            chord = sum(np.sin(2 * np.pi * n * k * time) / k**brightness for n in notes for k in range(1, 9))
            drum = self._hiss(len(time)) * np.exp(-time * 30) * random.choice([0, 2, 5])
            beats.append(chord * np.exp(-time * 4) + drum)
        return np.concatenate(beats)[:length].astype(np.float32)


def _coloured(samples: Samples, decibels: float) -> Samples:
    size = 1 << len(samples).bit_length()
    gains = [random.gauss(0, decibels) for _ in range(7)]
    curve = np.interp(np.fft.rfftfreq(size, 1 / RATE), [60, 200, 500, 1000, 2000, 4000, 8000], gains)
    return np.fft.irfft(np.fft.rfft(samples, size) * 10 ** (curve / 20))[: len(samples)].astype(np.float32)


def _recorded(samples: Samples) -> Samples:
    chance = random.random()
    if chance < 0.06:  # a shout that overloads the microphone
        return np.clip(samples / np.abs(samples).max() * random.uniform(1, 3), -1, 1)
    if chance < 0.14:  # a headset's narrow band
        return soxr.resample(soxr.resample(samples, RATE, 8000), 8000, RATE)
    return samples
