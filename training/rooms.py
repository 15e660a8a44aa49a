"""What a party does to a voice: the room, the noise, and a laptop's microphone."""

from collections.abc import Callable
from random import Random

import numpy as np
import soxr

from pyramid_host.audio.samples import RATE, Samples
from simulation.microphones import with_auto_gain, with_noise_gate
from simulation.mixing import levelled, looped, with_energy
from simulation.readers import tinted
from simulation.rooms import FAR_ROOMS, TRAINING_ROOMS, in_room

_CROWDS = ("restaurant", "restaurant", "party", "song", "song", "music", "clatter", "murmur", "murmur")
_TALKERS = ("meeting", "meeting", "reading", "readers", "synthetic")


class Party:
    def __init__(self, noises: dict[str, Samples], random: Random) -> None:
        self._noises = noises
        self._random = random
        self._rng = np.random.default_rng(random.getrandbits(32))
        self._last_room: int | None = None

    def seat(self) -> Callable[[Samples], Samples]:
        """The way from one person's mouth to the laptop."""
        rooms = self._random.choices([TRAINING_ROOMS, FAR_ROOMS, ()], [72, 8, 20])[0]
        room = self._random.choice(rooms) if rooms else None
        if self._last_room is not None and self._random.random() < 0.35:  # side by side
            room = self._last_room
        self._last_room = room
        return lambda speech: speech if room is None else in_room(speech, room)

    def around(self, voices: Samples, loudest: float, *, alone: bool) -> Samples:
        """With noise, some way below the `loudest` frame of a voice. One who speaks `alone` speaks up."""
        if self._random.random() < (0.18 if alone else 0.36):
            noise, decibels = self._hiss(len(voices)), self._random.uniform(25, 100)
        else:
            noise = self._noise(len(voices), _CROWDS + _TALKERS if alone else _CROWDS * 3 + _TALKERS)
            decibels = self._random.triangular(*((3, 18, 6) if alone else (7, 22, 11)))
        return self._recorded(self._coloured(voices, 3) + with_energy(noise, loudest / 10 ** (decibels / 10)))

    def nobody(self, length: int) -> Samples:
        """Never a lone talker, or the adapter would learn to leave out real voices."""
        return self._recorded(self._noise(length, _CROWDS))

    def _noise(self, length: int, kinds: tuple[str, ...]) -> Samples:
        layers = [self._layer(self._random.choice(kinds), length)]
        for extra in (self._random.choice(kinds), "clatter", "hiss"):
            if self._random.random() < 0.2:
                layers.append(self._layer(extra, length) * np.float32(self._random.uniform(0.1, 0.8)))
        noise = self._coloured(sum(layers), 4)
        return (
            in_room(noise, self._random.choice(TRAINING_ROOMS))[:length]
            if self._random.random() < 0.4
            else noise
        )

    def _layer(self, kind: str, length: int) -> Samples:
        if kind in self._noises:
            stretch = looped(self._noises[kind], length * 4 // 3, self._rng)
            sound = soxr.resample(stretch, RATE, RATE * self._random.uniform(0.82, 1.2), "QQ")[:length]
        elif kind == "murmur":
            sound = sum(
                self._layer(self._random.choice(_TALKERS), length) for _ in range(self._random.randint(3, 7))
            )
        else:
            sound = {"music": self._music, "clatter": self._clatter, "hiss": self._hiss}[kind](length)
        return levelled(sound + self._rng.standard_normal(length, np.float32) * np.float32(1e-5))

    def _hiss(self, length: int) -> Samples:
        return self._coloured(self._rng.standard_normal(length, np.float32), 10)

    def _clatter(self, length: int) -> Samples:
        """Glasses and cutlery."""
        sound, time = np.zeros(length, np.float32), np.arange(RATE // 4, dtype=np.float32) / RATE
        for at in self._rng.integers(length, size=1 + 3 * length // RATE):
            ring = sum(np.sin(2 * np.pi * hertz * time) for hertz in self._rng.uniform(900, 7000, 4).tolist())
            hit = (ring + self._rng.normal(0, 1, len(time))) * np.exp(
                -time / self._random.uniform(0.004, 0.06)
            )
            sound[at : at + len(hit)] += hit[: length - at] * self._random.random()
        return sound

    def _music(self, length: int) -> Samples:
        """Chords and a drum, since one song is all the real music that there is."""
        time = np.arange(round(self._random.uniform(0.15, 0.5) * RATE), dtype=np.float32) / RATE
        key, brightness, beats = self._random.uniform(55, 110), self._random.uniform(0.5, 1.5), []
        for _ in range(length // len(time) + 1):
            notes = key * 2 ** (self._rng.choice([0, 7, 12, 16, 19, 21, 24, 26, 28, 31], 3) / 12)
            chord = sum(
                np.sin(2 * np.pi * n * k * time) / k**brightness for n in notes.tolist() for k in range(1, 9)
            )
            drum = self._hiss(len(time)) * np.exp(-time * 30) * self._random.choice([0, 2, 5])
            beats.append(chord * np.exp(-time * 4) + drum)
        return np.concatenate(beats)[:length].astype(np.float32)

    def _coloured(self, samples: Samples, decibels: float) -> Samples:
        return tinted(samples, decibels, self._rng)

    def _recorded(self, samples: Samples) -> Samples:
        random = self._random
        if random.random() < 0.12:
            samples = with_noise_gate(samples, random.uniform(14, 30), random.uniform(15, 50))
        if random.random() < 0.24:
            samples = with_auto_gain(samples, random.uniform(5, 40), random.uniform(8, 25))
        chance = random.random()
        if chance < 0.05:  # a shout that overloads the microphone
            return np.clip(samples / np.abs(samples).max() * random.uniform(1, 3), -1, 1)
        if chance < 0.17:  # a headset's narrow band
            narrow = soxr.resample(soxr.resample(samples, RATE, 8000), 8000, RATE)
            return np.pad(narrow, (0, 1))[: len(samples)]
        return samples
