"""Speech to practise on. A few synthetic voices are made into many by changing pitch, build and manner."""

from collections.abc import Callable
from random import Random

import numpy as np
import parselmouth
import soxr
from scipy.signal import lfilter

from pyramid_host.audio.samples import RATE, Samples, silence
from simulation import kokoro
from simulation.mixing import levelled, trimmed
from simulation.voices import spoken, synthesised

_PIPER = ("piper:ljspeech/en-us", "piper:ljspeech/en-us", "piper:ljspeech/en-gb-x-rp")
_FLITE = ("flite:rms", "flite:rms", "flite:kal16")
_ESPEAK = [
    f"espeak:{accent}{variant}"
    for accent in ("en-us", "en-us-nyc", "en-029", "en-gb-scotland")
    for variant in ("", "+m1", "+m3", "+m7", "+f2", "+f4", "+klatt")
]


def natural(text: str, random: Random) -> Samples:
    """In one of Kokoro's tuning voices, or a blend of two. These are slow to make, so they are kept."""
    first = random.choice(kokoro.VOICES["tune"])
    second = random.choice([first, random.choice(kokoro.VOICES["tune"] + kokoro.FOR_BLENDING * 2)])
    pace = random.choice([1, 1.1, 1.2, 1.3])
    return spoken(f"rough:{first}+{second}", _ended(text.replace(" ~", "..."), random), pace)


def plain(text: str, random: Random) -> Samples:
    """In a voice that is quick to make."""
    voice = random.choice(random.choices([_PIPER, _FLITE, _ESPEAK], [9, 9, 2])[0])
    pace, clips = random.uniform(0.95, 1.3), []
    for part in text.split("~"):
        clips += [trimmed(synthesised(voice, _ended(part, random), pace)), silence(random.uniform(0.3, 0.8))]
    return np.concatenate(clips[:-1])


def in_some_manner(samples: Samples, random: Random) -> Samples:
    manners = {resized: 45, _as_another: 25, _shouted: 12, _slurred: 10, _laughed: 8}
    return random.choices(list(manners), list(manners.values()))[0](samples, random)


def resized(samples: Samples, random: Random) -> Samples:
    return soxr.resample(samples, RATE, RATE * random.uniform(0.89, 1.12))


def _ended(text: str, random: Random) -> str:
    return text if text[-1] in ".!?" else text + random.choice("...!!")


def _as_another(samples: Samples, random: Random) -> Samples:
    return _reshaped(
        samples, lambda _: 85 * 4.2 ** random.random(), random.uniform(0.6, 1.3), random.uniform(0.8, 1.1)
    )


def _shouted(samples: Samples, random: Random) -> Samples:
    """Higher, brighter, and with the vowels far louder than the consonants."""
    raised = _reshaped(samples, lambda hertz: hertz * random.uniform(1.3, 1.8), 0.8, random.uniform(1, 1.2))
    bright = lfilter([1, -random.uniform(0.5, 0.9)], [1, -0.3], raised)
    envelope = lfilter([0.005], [1, -0.995], np.abs(raised))
    forced = bright * (envelope / envelope.max()) ** 0.3
    return np.tanh(random.uniform(1, 3) * forced / np.abs(forced).max()).astype(np.float32)


def _slurred(samples: Samples, random: Random) -> Samples:
    """Slow, unsteady and dull."""
    slow = _reshaped(samples, lambda hertz: hertz * 0.95, random.uniform(0.4, 1.2), random.uniform(1.1, 1.4))
    time = np.arange(len(slow))
    sway = RATE * 0.008 * np.sin(2 * np.pi * random.uniform(0.7, 1.6) * time / RATE)
    return lfilter([1], [1, -random.uniform(0.5, 0.85)], np.interp(time + sway, time, slow)).astype(
        np.float32
    )


def _laughed(samples: Samples, random: Random) -> Samples:
    """The voice shakes, and a laugh comes before or after it."""
    shake = 1 + random.uniform(0, 0.6) * np.sin(
        2 * np.pi * random.uniform(4, 6.5) * np.arange(len(samples)) / RATE
    )
    voice = random.choice(kokoro.VOICES["tune"][::2])
    laugh = resized(spoken(f"rough:{voice}", "Hahaha!", 1.2), random)
    parts = [levelled(samples * shake), levelled(laugh) * random.uniform(0.4, 1.1)]
    return np.concatenate(random.sample(parts, 2)).astype(np.float32)


def _reshaped(
    samples: Samples, new_pitch: Callable[[float], float], pitch_range: float, length: float
) -> Samples:
    if len(samples) < RATE // 4:
        return samples
    sound = parselmouth.Sound(samples.astype(np.float64), RATE)
    pitch = sound.to_pitch(time_step=0.02, pitch_floor=70)
    now = parselmouth.praat.call(pitch, "Get quantile", 0, 0, 0.5, "Hertz")
    if np.isnan(now):
        return samples
    hertz = new_pitch(now)
    changes = ((hertz / now) ** 0.17, hertz, pitch_range, length)
    try:
        return parselmouth.praat.call([sound, pitch], "Change gender", *changes).values[0].astype(np.float32)
    except parselmouth.PraatError:  # the wider range took the pitch below zero
        return samples
