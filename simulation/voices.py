"""Synthetic speech. A voice is ENGINE:NAME: kokoro:af_heart, piper:john, flite:slt or espeak:en-gb."""

import hashlib
import os
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.downloads import store

from . import CACHE, kokoro
from .mixing import trimmed

NATURAL = {half: tuple(f"kokoro:{name}" for name in names) for half, names in kokoro.VOICES.items()}
PLAIN = {
    "tune": ("piper:ljspeech", "flite:rms", "flite:kal16", "espeak:en-us"),
    "report": ("piper:john", "piper:cori", "flite:slt", "flite:awb", "espeak:en-gb"),
}


def spoken(voice: str, text: str, speed: float = 1.0) -> Samples:
    """Without the silence at either end, and kept on disk for the next time."""
    path = clip_path(voice, text, speed)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.npy")
        np.save(draft, trimmed(synthesised(voice, text, speed)).astype(np.float16))
        draft.replace(path)
    return np.load(path).astype(np.float32)


def clip_path(voice: str, text: str, speed: float = 1.0) -> Path:
    return CACHE / "speech" / f"{hashlib.sha256(f'{voice} {speed:g} {text}'.encode()).hexdigest()[:20]}.npy"


def synthesised(voice: str, text: str, speed: float = 1.0) -> Samples:
    engine, name = voice.split(":")
    rough = partial(kokoro.say, rough=True)
    engines = {"kokoro": kokoro.say, "rough": rough, "piper": _piper, "flite": _flite, "espeak": _espeak}
    return engines[engine](name, text, speed)


def _flite(name: str, text: str, speed: float) -> Samples:
    stretch = [] if speed == 1 else ["--setf", f"duration_stretch={1 / speed}"]
    return _written_by("flite", "-voice", name, *stretch, "-t", text, "-o")


def _espeak(name: str, text: str, speed: float) -> Samples:
    return _written_by("espeak-ng", "-v", name, "-s", str(round(160 * speed)), text, "-w")


def _written_by(*command: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run([*command, path], check=True)
        return read_recording(path)


def _piper(name: str, text: str, speed: float) -> Samples:
    """A name may end in an accent of espeak's, as in ljspeech/en-gb-x-rp."""
    from piper import SynthesisConfig

    name, _, accent = name.partition("/")
    voice, usual_accent = _piper_voice(name)
    voice.config.espeak_voice = accent or usual_accent
    chunks = voice.synthesize(text, SynthesisConfig(length_scale=1 / speed))
    return soxr.resample(
        np.concatenate([c.audio_float_array for c in chunks]), voice.config.sample_rate, RATE
    )


@cache
def _piper_voice(name: str) -> tuple[Any, str]:
    import onnxruntime
    from piper import PiperVoice

    onnxruntime.set_seed(1)
    path = next(store.fetch(f"piper-{name}").glob("*.onnx"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice = PiperVoice.load(path)
    voice.session = onnxruntime.InferenceSession(path, options)
    return voice, voice.config.espeak_voice
