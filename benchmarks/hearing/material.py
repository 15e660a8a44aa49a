"""The voices and noises, in two halves: one to tune on, one to report on."""

import csv
import hashlib
import tempfile
import wave
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from benchmarks.synthesisers import synthesised
from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.downloads import store

VOICES = {
    "tune": ("piper:ljspeech", "flite:rms", "flite:kal16", "espeak:en-us"),
    "report": ("piper:john", "piper:cori", "flite:slt", "flite:awb", "espeak:en-gb"),
}
CACHE = platformdirs.user_cache_path("pyramid-host-benchmark")


@dataclass(frozen=True)
class Recording:
    path: Path
    kind: str
    text: str
    source: str


class Material:
    def __init__(self, audio_folder: Path, half: str) -> None:
        self.half = half
        self.voices = VOICES[half]
        self._folder = audio_folder
        with (audio_folder / "manifest.tsv").open(encoding="utf-8") as manifest:
            rows = list(csv.DictReader(manifest, delimiter="\t"))
        self._recordings = [
            Recording(audio_folder / row["path"], row["kind"], row["text"], row["source"])
            for row in rows
            if ("tune", "report")[zlib.crc32((row["speaker"] or row["path"]).encode()) % 2] == half
        ]

    def recordings(self, kind: str) -> list[Recording]:
        return [recording for recording in self._recordings if recording.kind == kind]

    def noises(self, rng: np.random.Generator) -> dict[str, Samples]:
        """The restaurant is never tuned on; a crowd of the other half's readers stands in for it."""
        chatter = {
            recording.path.name: read_recording(recording.path) for recording in self.recordings("chatter")
        }
        meeting, reading = (
            np.concatenate([levelled(clip) for name, clip in chatter.items() if name.startswith(kind)])
            for kind in ("meeting", "reading")
        )
        song = np.array_split(read_recording(self._folder / "noise/song.flac"), 2)[self.half == "report"]

        def crowd(voices: int) -> Samples:
            return levelled(sum(looped(reading, len(reading), rng) for _ in range(voices)))

        party = crowd(3) + looped(levelled(song), len(reading), rng)
        restaurant = (
            crowd(16) if self.half == "tune" else read_recording(self._folder / "noise/restaurant.flac")
        )
        return {
            "restaurant": restaurant,
            "song": song,
            "meeting": meeting,
            "reading": reading,
            "party": party,
        }


def looped(noise: Samples, length: int, rng: np.random.Generator) -> Samples:
    return noise[(rng.integers(len(noise)) + np.arange(length)) % len(noise)]


def levelled(samples: Samples) -> Samples:
    return samples * np.float32(0.05 / np.sqrt(np.mean(samples**2)))


def loudest_frame(samples: Samples) -> float:
    """Picovoice's measure: the energy of the loudest 2,048 samples."""
    padded = np.pad(samples, (0, -len(samples) % 2048))
    return float((padded.reshape(-1, 2048) ** 2).sum(axis=1).max()) + 1e-12


def spoken(voice: str, text: str) -> Samples:
    """Without the silence at either end."""
    cached = CACHE / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()[:20]}.npy"
    if not cached.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(cached, trimmed(_synthesise(voice, text)))
    return np.load(cached)


def trimmed(samples: Samples) -> Samples:
    audible = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    return samples[audible[0] : audible[-1] + 1]


@cache
def room(number: int) -> Samples:
    """The impulse response of a living room, from a seat at the table to the laptop."""
    import pyroomacoustics

    rng = np.random.default_rng(number)
    size = [rng.uniform(4, 6), rng.uniform(3.5, 5), 2.6]
    absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.5), size)
    box = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    laptop, angle, distance = (
        np.array([size[0] * 0.45, size[1] * 0.52, 0.85]),
        *rng.uniform([0, 0.5], [6.3, 1.2]),
    )
    box.add_microphone(laptop)
    box.add_source(laptop + np.array([distance * np.cos(angle), distance * np.sin(angle), 0.35]))
    box.compute_rir()
    response = box.rir[0][0][: RATE // 2]
    return (response[max(np.abs(response).argmax() - 40, 0) :] / np.linalg.norm(response)).astype(np.float32)


def in_room(samples: Samples, number: int) -> Samples:
    from scipy.signal import fftconvolve

    return fftconvolve(samples, room(number)).astype(np.float32)


def _synthesise(voice: str, text: str) -> Samples:
    engine, name = voice.split(":")
    if engine != "piper":
        return synthesised(voice, text)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        with wave.open(str(path), "wb") as file:
            _piper(name).synthesize_wav(text, file)
        return read_recording(path)


@cache
def _piper(name: str) -> Any:
    import onnxruntime
    from piper import PiperVoice

    onnxruntime.set_seed(1)
    return PiperVoice.load(next(store.fetch(f"piper-{name}").glob("*.onnx")))
