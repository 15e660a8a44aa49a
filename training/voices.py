"""Speech to practise on. A few synthetic voices are made into many by changing pitch, build and pace."""

import random
from functools import cache
from typing import Any

import numpy as np
import parselmouth
import soxr

from benchmarks.hearing.material import trimmed
from benchmarks.synthesisers import synthesised
from pyramid_host.audio.samples import RATE, Samples, silence
from pyramid_host.downloads import store

_ESPEAK_ACCENTS = ("en-us", "en-us", "en-us-nyc", "en-029", "en-gb-scotland")
_ESPEAK_VARIANTS = ("", "", "", "+m1", "+m2", "+m3", "+m7", "+f1", "+f2", "+f3", "+f4", "+klatt", "+klatt2")
_PIPER_ACCENTS = ("en-us", "en-us", "en-gb-x-rp")


def spoken(text: str) -> Samples:
    """A "~" is a pause."""
    voice = random.choices([_piper, _flite, _espeak], [9, 7, 4])[0]
    seed, ending = random.random(), random.choice("...!!?")
    clips = []
    for part in text.split("~"):
        clips += [trimmed(voice(part + ending, random.Random(seed))), silence(random.uniform(0.3, 0.8))]
    return disguised(np.concatenate(clips[:-1]))


def disguised(samples: Samples) -> Samples:
    """As someone else might have said it."""
    if random.random() < 0.45 or len(samples) < RATE // 4:
        return soxr.resample(samples, RATE, RATE * random.uniform(0.88, 1.14))
    sound = parselmouth.Sound(samples.astype(np.float64), RATE)
    pitch = sound.to_pitch(pitch_floor=70)
    now = parselmouth.praat.call(pitch, "Get quantile", 0, 0, 0.5, "Hertz")
    if np.isnan(now):
        return samples
    hertz = float(np.exp(random.uniform(np.log(85), np.log(270))))
    build = (hertz / now) ** 0.2 * random.uniform(0.93, 1.07)
    changes = (build, hertz, random.uniform(0.5, 1.3), random.uniform(0.8, 1.15))
    try:
        return parselmouth.praat.call([sound, pitch], "Change gender", *changes).values[0].astype(np.float32)
    except parselmouth.PraatError:  # the wider range took the pitch below zero
        return samples


def _flite(text: str, speaker: random.Random) -> Samples:
    name, pace = speaker.choice(["rms", "rms", "rms", "kal16", "kal16"]), speaker.uniform(0.8, 1.15)
    return synthesised(f"flite:{name}", text, 1 / pace)


def _espeak(text: str, speaker: random.Random) -> Samples:
    name = speaker.choice(_ESPEAK_ACCENTS) + speaker.choice(_ESPEAK_VARIANTS)
    return synthesised(f"espeak:{name}", text, speaker.uniform(0.875, 1.22))


def _piper(text: str, speaker: random.Random) -> Samples:
    from piper import SynthesisConfig

    voice = _ljspeech()
    voice.config.espeak_voice = speaker.choice(_PIPER_ACCENTS)
    manner = SynthesisConfig(length_scale=speaker.uniform(0.8, 1.1), noise_scale=speaker.uniform(0.5, 0.85))
    samples = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, manner)])
    return soxr.resample(samples, voice.config.sample_rate, RATE)


@cache
def _ljspeech() -> Any:
    import onnxruntime
    from piper import PiperVoice

    path = next(store.fetch("piper-ljspeech").glob("*.onnx"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are training
    voice = PiperVoice.load(path)
    voice.session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return voice
