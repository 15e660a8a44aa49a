"""Command-line speech synthesisers, for the benchmarks, the training and the tests."""

import subprocess
import tempfile
from pathlib import Path

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import Samples


def synthesised(voice: str, text: str, speed: float = 1.0) -> Samples:
    """`voice` is ENGINE:NAME, such as flite:slt or espeak:en-gb."""
    engine, name = voice.split(":")
    stretch = [] if speed == 1 else ["--setf", f"duration_stretch={1 / speed}"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        command = {
            "flite": ["flite", "-o", path, "-voice", name, *stretch, "-t", text],
            "espeak": ["espeak-ng", "-w", path, "-v", name, "-s", str(round(160 * speed)), text],
        }[engine]
        subprocess.run(command, check=True)
        return read_recording(path)
