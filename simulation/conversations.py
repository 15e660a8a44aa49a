"""People taking turns at the pace of a real table."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyramid_host.audio.samples import RATE, Samples, silence
from pyramid_host.storage.house import House

RINGING = 0.4
# Seconds from one speaker's end to the next one's start, at each tenth of the changes in AMI's meetings.
# Overlaps are cut to 0.3 s.
_GAPS = (-0.3, -0.3, -0.3, -0.3, -0.07, 0.15, 0.34, 0.63, 0.99, 1.74, 2.0)


def gap(quantile: float) -> float:
    return float(np.interp(quantile, np.linspace(0, 1, len(_GAPS)), _GAPS))


class Saying(NamedTuple):
    who: str  # nobody, for the time that it takes to turn a card over
    text: str = ""
    moves: tuple[str, ...] = ()  # in canonical forms
    in_chorus: bool = False  # shouted along with the line before


class Game(NamedTuple):
    voices: dict[str, str]  # by player
    flags: list[str]
    rounds: list[list[Saying]]  # each is one card, or one player's recall


def read_game(path: Path) -> Game:
    """docs/benchmarks.md has the format."""
    heading, *rounds = path.read_text("utf-8-sig").strip().split("\n\n")
    players, flags = (line.partition(": ")[2] for line in heading.splitlines())
    voices = {name: f"kokoro:{voice}" for name, voice in re.findall(r"(\w+)=?(\w*)", players)}
    return Game(voices, flags.split(), [list(map(_saying, lines.splitlines())) for lines in rounds])


def house_of(flags: Sequence[str]) -> House:
    given = dict(zip(flags[::2], flags[1::2], strict=True))
    house = House().starting_with(given.get("--game", "pyramid"))
    return house.with_rules(rows=int(given.get("--rows", 5)), hand=int(given.get("--cards", 4)))


def _saying(line: str) -> Saying:
    said, _, moves = line.partition(" => ")
    who, _, text = said.removeprefix("+").partition(": ")
    return Saying(who, text, tuple(filter(None, moves.split(" ; "))), said[0] == "+") if text else Saying("")


def conversation(
    sayings: Sequence[Saying],
    speech: Callable[[Saying], Samples],
    rng: np.random.Generator,
    *,
    spaced: bool = False,
) -> Samples:
    """`speech` gives a saying as it reaches the laptop, with `RINGING` seconds of the room after it."""
    parts, over, start, last = [], 1.5, 0.0, ""
    for saying in sayings:
        pause = 2.0 if spaced else gap(rng.random())
        if not saying.who:
            over, last = over + rng.uniform(1, 2), ""
            continue
        start = (
            start + 0.25
            if saying.in_chorus
            else over + (max(pause, 0.35) if last in ("", saying.who) else pause)
        )
        parts.append((round(start * RATE), sound := speech(saying)))
        over, last = max(over, start + len(sound) / RATE - RINGING), saying.who
    whole = silence(over + 2.5)
    for first, sound in parts:
        whole[first : first + len(sound)] += sound
    return whole
