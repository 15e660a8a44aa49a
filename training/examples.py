"""An endless supply of sounds, each with what should be written for it.

That is whatever the nearest voice says, command or not, and nothing when no voice stands apart.
"""

from functools import partial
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

# Kokoro is too slow to speak each example afresh, so its stock of clips grows as the examples go by.
FIRST_KOKORO_CLIPS, EXAMPLES_PER_CLIP = 60, 10


class Example(NamedTuple):
    samples: Samples
    names: list[str]
    text: str


class Examples:
    def __init__(self, audio: Path, lines: list[str], meeting_share: float) -> None:
        recordings = Recordings(audio, "tune")
        self._lines, self._meeting_share = lines, meeting_share
        self._words = people.lone_words(recordings)
        self._digits = [word for word in self._words if word[1] in RANKS]
        self._passages = people.passages(audio, slice(people.CHECKING_READERS, None))
        synthetic = (self._clip(number).samples for number in range(FIRST_KOKORO_CLIPS))
        talkers = {
            "readers": np.concatenate([levelled(passage.samples) for passage in self._passages]),
            "synthetic": np.concatenate([levelled(samples) for samples in synthetic]),
        }
        self._noises = recordings.noises | talkers

    def __getitem__(self, number: int) -> Example:
        """The same number gives the same words, voice, room and noise."""
        random = Random(number)
        party = Party(self._noises, random)
        if random.random() < self._meeting_share:
            return _at_the_meeting(party, random)
        kokoro = partial(self._kokoro, FIRST_KOKORO_CLIPS + number // EXAMPLES_PER_CLIP)
        shares = {kokoro: 36, self._plain: 35, self._real_phrase: 19, self._real_words: 5, None: 5}
        source = random.choices(list(shares), list(shares.values()))[0]
        names = sentences.table(random)
        if source is None:
            return Example(party.alone(), names, "")
        speech, names, text = source(names, random)
        return Example(party.around(speech), _prompted(names, text, random), sentences.written(text))

    def _kokoro(self, stock: int, _: list[str], random: Random) -> Example:
        newer = random.triangular(0, stock, stock)  # the older clips have had their turns
        speech, names, text = self._clip(int(newer))
        return Example(voices.in_some_manner(speech, random), names, text)

    def _clip(self, number: int) -> Example:
        random = Random(f"clip {number}")
        text = self._sentence(names := sentences.table(random), random)
        return Example(voices.natural(text, random), names, text)

    def _plain(self, names: list[str], random: Random) -> Example:
        text = self._sentence(names, random)
        return Example(voices.in_some_manner(voices.plain(text, random), random), names, text)

    def _sentence(self, names: list[str], random: Random) -> str:
        line = sentences.recast(random.choice(self._lines), names, random)
        choices = [line, sentences.command(names, random), sentences.near_miss(names, random)]
        return random.choices(choices, [58, 33, 9])[0]

    def _real_phrase(self, names: list[str], random: Random) -> Example:
        speech, text = random.choice(self._passages).phrase(random)
        return Example(voices.resized(speech, random), names, text)

    def _real_words(self, names: list[str], random: Random) -> Example:
        """One, or a few digits as in a recall."""
        said = [random.choice(self._words)] if random.random() < 0.65 else random.sample(self._digits, 4)
        clips = [clip for word, _ in said for clip in (levelled(word), silence(random.uniform(0.05, 0.5)))]
        speech = voices.in_some_manner(np.concatenate(clips[:-1]), random)
        return Example(speech, names, " ".join(text for _, text in said))


def _at_the_meeting(party: Party, random: Random) -> Example:
    """The prompt has no names, or only others', as when a late guest arrives."""
    text = sentences.at_the_meeting(sentences.table(random), random)
    say = voices.natural if random.random() < 0.15 else voices.plain
    speech = voices.in_some_manner(say(text, random), random)
    others = sentences.table(random) if random.random() < 0.2 else []
    return Example(party.around(speech), others, sentences.written(text))


def _prompted(names: list[str], text: str, random: Random) -> list[str]:
    """Now and then a name is said that is not at the table, and must be written as it sounds."""
    chance = random.random()
    if chance < 0.14:
        return [sentences.look_alike(name, random) if name in text else name for name in names]
    if chance < 0.18:
        return random.choice([sentences.table(random), []])
    kept = [name for name in names if name in text or random.random() < 0.85]
    return random.sample(kept, len(kept))
