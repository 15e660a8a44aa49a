"""Tables of things that people say, each with the state of the game and what should be made of it."""

import csv
import random
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyramid_host.audio.samples import RATE, Samples

from .mixing import in_noise
from .recordings import Recordings
from .rooms import ROOMS, in_room
from .voices import NATURAL, spoken

TUNING_LINES = 400
_PACES = (1.05, 1.15, 1.25)  # Kokoro's own is that of someone reading aloud


class Case(NamedTuple):
    kind: str
    players: str  # joined by commas
    state: str  # the typed lines that lead there, joined by " ; ", where rows=1 is a flag
    said: str
    wanted: str  # canonical forms, "ignore" or "ask"; " ; " joins a sequence and " | " good answers


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Case(*(row[column] for column in Case._fields)) for row in rows]


def shuffled(cases: Sequence[Case]) -> list[Case]:
    """In a fixed order, in which every third case is talk for as long as both moves and talk last."""
    order = random.Random(1).sample(list(cases), len(cases))
    talk, moves = ([case for case in order if (case.kind == "talk") == wanted] for wanted in (True, False))
    places = [(3 * n, case) for n, case in enumerate(talk)] + [(1.5 * n + 1, c) for n, c in enumerate(moves)]
    return [case for _, case in sorted(places)]


def voice_of(case: Case, half: str) -> tuple[str, float]:
    """A line keeps its voice and pace whatever else is in its table, so that its clip is made once."""
    number = zlib.crc32(case.said.encode())
    return NATURAL[half][number % len(NATURAL[half])], _PACES[number // 1000 % len(_PACES)]


def speech_of(case: Case, half: str) -> Samples:
    voice, pace = voice_of(case, half)
    return spoken(voice, case.said, pace)


def at_a_party(speech: Samples, recordings: Recordings, decibels: float | None, seed: int) -> Samples:
    """In one of the half's rooms and noises, with margins like those that the host cuts."""
    rng = np.random.default_rng(seed)
    noise = list(recordings.noises.values())[seed % len(recordings.noises)]
    heard = in_room(speech, int(rng.choice(ROOMS[recordings.half])))[: len(speech) + RATE // 4]
    return in_noise(heard, noise, decibels, rng, before=0.3, after=0.05)
