"""An endless supply of sounds, each with what should be written for it.

That is whatever the nearest voice says, command or not, and nothing when no voice stands apart.
"""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.hearing.material import Material, levelled
from pyramid_host.audio.samples import RATE, Samples

from . import people, sentences, voices
from .rooms import Party


class Example(NamedTuple):
    samples: Samples
    names: list[str]
    text: str


class Examples:
    def __init__(self, audio_folder: Path, seed: int) -> None:
        random.seed(seed)
        material = Material(audio_folder, "tune")
        self._words = people.lone_words(material)
        self._passages = people.passages(material)
        self._common_words = [word for _, words in self._passages for word, _, _ in words]
        talk = [
            levelled(voices.spoken(" ".join(random.choices(self._common_words, k=12)))) for _ in range(40)
        ]
        self._party = Party(material, np.concatenate(talk), np.random.default_rng(seed))

    def draw(self) -> Example:
        names = sentences.table()
        shares = {
            lambda: self._synthetic(sentences.command(names)): 47,
            lambda: self._synthetic(sentences.lone_word(names)): 6,
            lambda: self._synthetic(sentences.talk(names, self._common_words)): 21,
            self._real_word: 8,
            self._real_phrase: 7,
            lambda: (self._party.alone(), ""): 11,
        }
        samples, text = random.choices(list(shares), list(shares.values()))[0]()
        # A name that is not at the table must be written as it sounds, and the sound check gives none.
        told = random.choices([names, sentences.table(), []], [93, 4, 3])[0]
        return Example(samples, told, sentences.written(text))

    def _synthetic(self, text: str) -> tuple[Samples, str]:
        return self._party.around(voices.spoken(text)), text

    def _real_word(self) -> tuple[Samples, str]:
        samples, text = random.choice(self._words)
        return self._party.around(voices.disguised(samples)), text

    def _real_phrase(self) -> tuple[Samples, str]:
        samples, words = random.choice(self._passages)
        first = random.randrange(len(words))
        phrase = words[first : first + random.randint(2, 6)]
        clip = samples[phrase[0][1] : phrase[-1][2]]
        if len(clip) < RATE // 3:
            return self._real_phrase()
        return self._party.around(clip), " ".join(word for word, _, _ in phrase)
