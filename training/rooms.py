"""What a party does to a voice: the room, the noise, and a laptop's microphone."""

from random import Random

import numpy as np
import soxr

from pyramid_host.audio.samples import RATE, Samples, silence
from simulation.mixing import levelled, looped, loudest_frame
from simulation.rooms import FAR_ROOMS, TRAINING_ROOMS, in_room

_CROWDS = ("restaurant", "restaurant", "party", "song", "song", "music", "clatter", "murmur", "murmur")
_TALKERS = ("meeting", "meeting", "reading", "readers", "synthetic")


class Party:
    def __init__(self, noises: dict[str, Samples], random: Random) -> None:
        self._noises = noises
        self._random = random
        self._rng = np.random.default_rng(random.getrandbits(32))

    def around(self, speech: Samples) -> Samples:
        """With margins like those that the host cuts, which are narrow in a quiet room."""
        if self._random.random() < 0.05 and len(speech) > 0.8 * RATE:  # a noise gate opens late
            speech = speech[round(self._random.uniform(0.05, 0.15) * RATE) :]
        quiet = self._random.random() < 0.15
        before = (
            self._random.uniform(0.05, 0.45)
            if quiet or self._random.random() < 0.75
            else self._random.uniform(0.45, 1.1)
        )
        length = round((before + self._random.triangular(0.02, 0.55, 0.1)) * RATE) + len(speech)
        if rooms := self._random.choices([TRAINING_ROOMS, FAR_ROOMS, ()], [66, 12, 22])[0]:
            speech = in_room(speech, self._random.choice(rooms))
        voice = np.concatenate([silence(before), self._coloured(speech, 3), silence(1)])[:length]
        noise = self._hiss(length) if quiet else self._noise(length, _CROWDS + _TALKERS)
        decibels = self._random.uniform(25, 70) if quiet else self._random.triangular(3, 20, 6)
        gain = np.sqrt(loudest_frame(voice) / loudest_frame(noise) / 10 ** (decibels / 10))
        return self._recorded(voice + noise * np.float32(gain))

    def alone(self) -> Samples:
        """The loudest moment of a noise, which is what the host gets to hear of it. Never a lone talker,
        or the adapter would learn to leave out real voices."""
        noise = self._noise(6 * RATE, _CROWDS)
        top = 2 * RATE + int(np.abs(noise[2 * RATE : 4 * RATE]).argmax())
        first, last = (
            top - round(self._random.uniform(0.4, 1.5) * RATE),
            top + round(self._random.uniform(0.4, 1.1) * RATE),
        )
        return self._recorded(noise[first:last])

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
            sound = soxr.resample(stretch, RATE, RATE * self._random.uniform(0.82, 1.2), "LQ")[:length]
        elif kind == "murmur":
            sound = sum(
                self._layer(self._random.choice(_TALKERS), length) for _ in range(self._random.randint(4, 8))
            )
        else:
            sound = {"music": self._music, "clatter": self._clatter, "hiss": self._hiss}[kind](length)
        return levelled(sound + self._hiss(length) * np.float32(1e-5))

    def _hiss(self, length: int) -> Samples:
        return self._coloured(self._rng.normal(0, 1, length), 10)

    def _clatter(self, length: int) -> Samples:
        """Glasses and cutlery."""
        sound, time = np.zeros(length, np.float32), np.arange(RATE // 4) / RATE
        for at in self._rng.integers(length, size=1 + 3 * length // RATE):
            ring = sum(np.sin(2 * np.pi * hertz * time) for hertz in self._rng.uniform(900, 7000, 4))
            hit = (ring + self._rng.normal(0, 1, len(time))) * np.exp(
                -time / self._random.uniform(0.004, 0.06)
            )
            sound[at : at + len(hit)] += hit[: length - at] * self._random.random()
        return sound

    def _music(self, length: int) -> Samples:
        """Chords and a drum, since one song is all the real music that there is."""
        time = np.arange(round(self._random.uniform(0.15, 0.5) * RATE)) / RATE
        key, brightness, beats = self._random.uniform(55, 110), self._random.uniform(0.5, 1.5), []
        for _ in range(length // len(time) + 1):
            notes = key * 2 ** (self._rng.choice([0, 7, 12, 16, 19, 21, 24, 26, 28, 31], 3) / 12)
            chord = sum(np.sin(2 * np.pi * n * k * time) / k**brightness for n in notes for k in range(1, 9))
            drum = self._hiss(len(time)) * np.exp(-time * 30) * self._random.choice([0, 2, 5])
            beats.append(chord * np.exp(-time * 4) + drum)
        return np.concatenate(beats)[:length].astype(np.float32)

    def _coloured(self, samples: Samples, decibels: float) -> Samples:
        size = 1 << len(samples).bit_length()
        gains = [self._random.gauss(0, decibels) for _ in range(7)]
        curve = np.interp(np.fft.rfftfreq(size, 1 / RATE), [60, 200, 500, 1000, 2000, 4000, 8000], gains)
        return np.fft.irfft(np.fft.rfft(samples, size) * 10 ** (curve / 20))[: len(samples)].astype(
            np.float32
        )

    def _recorded(self, samples: Samples) -> Samples:
        chance = self._random.random()
        if chance < 0.06:  # a shout that overloads the microphone
            return np.clip(samples / np.abs(samples).max() * self._random.uniform(1, 3), -1, 1)
        if chance < 0.14:  # a headset's narrow band
            return soxr.resample(soxr.resample(samples, RATE, 8000), 8000, RATE)
        return samples
