"""Real voices and noises from a folder that docs/benchmarks.md describes, split in halves by speaker."""

import csv
import zlib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import Samples

from . import HALVES
from .mixing import levelled, looped


class Recording(NamedTuple):
    path: Path
    kind: str
    text: str
    speaker: str
    source: str


class Recordings:
    def __init__(self, folder: Path, half: str) -> None:
        self.folder, self.half = folder, half
        with (folder / "manifest.tsv").open(encoding="utf-8-sig") as manifest:
            self._listed = [
                Recording(folder / row["path"], row["kind"], row["text"], row["speaker"], row["source"])
                for row in csv.DictReader(manifest, delimiter="\t")
                if HALVES[zlib.crc32((row["speaker"] or row["path"]).encode()) % 2] == half
            ]

    def of_kind(self, kind: str) -> list[Recording]:
        return [recording for recording in self._listed if recording.kind == kind]

    @cached_property
    def noises(self) -> dict[str, Samples]:
        """The restaurant is never tuned on; a crowd of the tuning half's readers stands in for it."""
        rng, chatter = np.random.default_rng(1), self.of_kind("chatter")
        meeting, reading = (
            np.concatenate(
                [levelled(read_recording(r.path)) for r in chatter if r.path.name.startswith(kind)]
            )
            for kind in ("meeting", "reading")
        )
        song = np.array_split(read_recording(self.folder / "noise/song.flac"), 2)[self.half == "report"]

        def crowd(voices: int) -> Samples:
            return levelled(sum(looped(reading, len(reading), rng) for _ in range(voices)))

        party = crowd(3) + looped(levelled(song), len(reading), rng)
        restaurant = (
            crowd(16) if self.half == "tune" else read_recording(self.folder / "noise/restaurant.flac")
        )
        return {
            "restaurant": restaurant,
            "song": song,
            "meeting": meeting,
            "reading": reading,
            "party": party,
        }
