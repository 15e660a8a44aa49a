"""Synthetic people, each with a few lines. They are slow to make, so they are numbered and kept on disk."""

import pickle
from collections.abc import Callable
from random import Random

import numpy as np

from pyramid_host.audio.samples import Samples
from simulation import CACHE
from simulation.mixing import trimmed

from . import sentences, voices
from .clips import Clip, Person, spread

LINES_EACH = 8
CHECKING = 12  # the first of each kind are kept back from training, to compare adapters on
_FOLDER = CACHE / "cast"


def natural(number: int, lines: sentences.Lines) -> Person:
    """In one of Kokoro's tuning voices, or a blend of two."""
    voice = voices.natural_voice(Random(f"natural {number}"))
    return _kept(f"natural-{number}", voice, lines, voices.as_it_is)


def plain(number: int, lines: sentences.Lines) -> Person:
    """In a voice that is quick to make, changed so as to be someone else."""
    random = Random(f"plain {number}")
    return _kept(f"plain-{number}", voices.plain_voice(random), lines, voices.manner(random))


def _kept(
    name: str, voice: str, lines: sentences.Lines, manner: Callable[[Samples, Random], Samples]
) -> Person:
    path = _FOLDER / f"{name}.pickle"
    if not path.exists():
        random, said = Random(name), []
        for text in (sentences.any_line(lines, random) for _ in range(LINES_EACH)):
            samples = manner(voices.saying(text, voice, random), Random(f"{name} manner"))
            said.append((trimmed(samples).astype(np.float16), text))
        _FOLDER.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".draft").write_bytes(pickle.dumps(said))
        path.with_suffix(".draft").replace(path)
    said = pickle.loads(path.read_bytes())
    clips = [
        Clip(samples, spread(sentences.written(text).split(), 0, len(samples))) for samples, text in said
    ]
    return Person(voice.partition("/")[0], [clip for clip in clips if clip.words], is_real=False)
