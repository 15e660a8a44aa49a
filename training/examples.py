"""An endless supply of sounds, each with what should be written for it.

That is whatever the nearest voice says, command or not, and nothing when no voice stands apart.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from pyramid_host.audio.samples import Samples, silence
from simulation.mixing import levelled
from simulation.recordings import Recordings
from simulation.tables import RANKS

from . import people, sentences, voices
from .rooms import Party

# Kokoro is too slow to speak each example afresh, so it speaks a fixed stock.
KOKORO_SHARE_OF_LINES = 0.004
KOKORO_COMMANDS, KOKORO_NEAR_MISSES = 100, 40


class Example(NamedTuple):
    samples: Samples
    names: list[str]
    text: str


def kokoro_stock(lines: list[str]) -> Iterator[Example]:
    """Each clip depends on its own line alone, so that new lines leave the others' clips in use."""
    for make, count in ((sentences.command, KOKORO_COMMANDS), (sentences.near_miss, KOKORO_NEAR_MISSES)):
        for number in range(count):
            random = Random(f"{make.__name__} {number}")
            text = make(names := sentences.table(random), random)
            yield Example(voices.natural(text, random), names, text)
    for line in lines:
        if zlib.crc32(line.encode()) / 2**32 < KOKORO_SHARE_OF_LINES:
            random = Random(line)
            text = sentences.recast(line, names := sentences.table(random), random)
            yield Example(voices.natural(text, random), names, text)


class Examples:
    def __init__(self, audio: Path, lines: list[str]) -> None:
        recordings = Recordings(audio, "tune")
        self._lines = lines
        self._stock = list(kokoro_stock(lines))
        self._words = people.lone_words(recordings)
        self._digits = [word for word in self._words if word[1] in RANKS]
        self._passages = people.passages(audio, slice(people.CHECKING_READERS, None))
        talkers = {
            "readers": np.concatenate([levelled(passage.samples) for passage in self._passages]),
            "synthetic": np.concatenate([levelled(example.samples) for example in self._stock[-200:]]),
        }
        self._noises = recordings.noises | talkers

    def draw(self, number: int) -> Example:
        """The same number gives the same words, voice, room and noise."""
        random = Random(number)
        party = Party(self._noises, random)
        shares = {self._kokoro: 12, self._plain: 64, self._real_phrase: 14, self._real_words: 5, None: 5}
        source = random.choices(list(shares), list(shares.values()))[0]
        names = sentences.table(random)
        if source is None:
            return Example(party.alone(), names, "")
        speech, names, text = source(names, random)
        return Example(party.around(speech), _prompted(names, text, random), sentences.written(text))

    def _kokoro(self, _: list[str], random: Random) -> Example:
        speech, names, text = random.choice(self._stock)
        return Example(voices.in_some_manner(speech, random), names, text)

    def _plain(self, names: list[str], random: Random) -> Example:
        line = sentences.recast(random.choice(self._lines), names, random)
        choices = [line, sentences.command(names, random), sentences.near_miss(names, random)]
        text = random.choices(choices, [72, 16, 12])[0]
        return Example(voices.in_some_manner(voices.plain(text, random), random), names, text)

    def _real_phrase(self, names: list[str], random: Random) -> Example:
        speech, text = random.choice(self._passages).phrase(random)
        return Example(voices.resized(speech, random), names, text)

    def _real_words(self, names: list[str], random: Random) -> Example:
        """One, or a few digits as in a recall."""
        said = [random.choice(self._words)] if random.random() < 0.65 else random.sample(self._digits, 4)
        clips = [clip for word, _ in said for clip in (levelled(word), silence(random.uniform(0.05, 0.5)))]
        speech = voices.in_some_manner(np.concatenate(clips[:-1]), random)
        return Example(speech, names, " ".join(text for _, text in said))


def _prompted(names: list[str], text: str, random: Random) -> list[str]:
    """Now and then a name is said that is not at the table, and must be written as it sounds."""
    chance = random.random()
    if chance < 0.14:
        return [sentences.look_alike(name, random) if name in text else name for name in names]
    if chance < 0.18:
        return random.choice([sentences.table(random), []])
    kept = [name for name in names if name in text or random.random() < 0.85]
    return random.sample(kept, len(kept))
