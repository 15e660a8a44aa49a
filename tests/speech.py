"""Synthetic table talk for the tests: voices that the host was not tuned on, and noise made of them."""

from functools import cache

import numpy as np
import soundfile

from pyramid_host.audio.samples import RATE, silence
from simulation.voices import synthesised

_CHATTER = (
    "We drove along the coast all afternoon and stopped wherever the water looked warm enough for swimming",
    "My sister has started baking bread every morning and the whole flat smells wonderful by breakfast",
    "Nobody at the office understands the new printer so everything gets sent across the road instead",
    "The film was far too long but the music stayed in my head for most of the following week",
)


@cache
def spoken(text, voice="slt"):
    """`voice` is one of flite's, or espeak:LANGUAGE."""
    samples = synthesised(voice, text, 15 / 16) if ":" in voice else synthesised(f"flite:{voice}", text)
    audible = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[audible[0] : audible[-1]] * np.float32(0.4 / np.abs(samples).max())


def talk(*parts, voice="slt", gap=2.0):
    """Sentences with gaps between them. A number is a pause of that length in place of the gap."""
    clips = [silence(gap)]
    for part in parts:
        if isinstance(part, str):
            clips += [spoken(part, voice), silence(gap)]
        else:
            clips[-1] = silence(part)
    return np.concatenate(clips)


def babble(length):
    voices = zip(_CHATTER, ("awb", "slt", "espeak:en-gb", "awb"), strict=True)
    return sum(np.resize(spoken(text, voice), length) for text, voice in voices)


def in_babble(speech, decibels):
    noise = babble(len(speech))
    return speech + noise * np.float32(np.sqrt(_loudest(speech) / _loudest(noise) / 10 ** (decibels / 10)))


def saved(samples, path):
    soundfile.write(path, samples, RATE)
    return path


def _loudest(samples):
    return (samples[: len(samples) // 2048 * 2048].reshape(-1, 2048) ** 2).sum(axis=1).max()
