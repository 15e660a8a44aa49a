"""Speech to practise on. A few synthetic voices are made into many by changing pitch, build and manner."""

from collections.abc import Callable
from random import Random

import numpy as np
import parselmouth
from scipy.signal import lfilter

from pyramid_host.audio.samples import RATE, Samples, silence
from simulation import kokoro
from simulation.mixing import trimmed
from simulation.voices import synthesised

_PIPER = ("piper:ljspeech/en-us", "piper:ljspeech/en-us", "piper:ljspeech/en-gb-x-rp")
_FLITE = ("flite:rms", "flite:rms", "flite:kal16")
_ESPEAK = [
    f"espeak:{accent}{variant}"
    for accent in ("en-us", "en-us-nyc", "en-029", "en-gb-scotland")
    for variant in ("", "+m1", "+m3", "+m7", "+f2", "+f4", "+klatt")
]


def natural_voice(random: Random) -> str:
    first = random.choice(kokoro.VOICES["tune"])
    second = random.choice([first, *[random.choice(kokoro.VOICES["tune"] + kokoro.FOR_BLENDING)] * 3])
    return f"rough:{first}+{second}"


def plain_voice(random: Random) -> str:
    return random.choice(random.choices([_PIPER, _FLITE, _ESPEAK], [9, 9, 2])[0])


def saying(text: str, voice: str, random: Random) -> Samples:
    """A "~" is a hesitation, too short to end a line."""
    pace, clips = random.uniform(0.95, 1.3), []
    for part in text.split("~"):
        clips += [trimmed(synthesised(voice, _ended(part, random), pace)), silence(random.uniform(0.1, 0.4))]
    return np.concatenate(clips[:-1])


def manner(random: Random) -> Callable[[Samples, Random], Samples]:
    manners = {as_it_is: 30, _as_another: 45, _shouted: 15, _slurred: 10}
    return random.choices(list(manners), list(manners.values()))[0]


def as_it_is(samples: Samples, _: Random) -> Samples:
    return samples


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
