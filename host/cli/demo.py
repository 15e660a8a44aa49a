"""`demo`: synthesises a short game's table talk, and hosts it through the real recogniser."""

import argparse
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from ..language.grammar_files import DemoFile, read_shipped
from . import options, play

EXAMPLES = """examples:
  pyramid-host demo
  pyramid-host demo --speak-to replies.wav
"""
_GAP_SECONDS = 2.0
_SPEED = 0.85


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_json_option(parser)
    options.add_hearing_options(parser)
    parser.add_argument("--speak-to", type=Path, metavar="FILE.wav", help="record the host's replies")
    parser.add_argument("--mute", action="store_true", help="the default, unless --speak-to is given")


def run(args: argparse.Namespace) -> int:
    script = read_shipped("demo", DemoFile)
    with tempfile.TemporaryDirectory() as folder:
        talk = Path(folder) / "table.wav"
        print("Synthesising the table's talk...", file=sys.stderr)
        _record(script["talk"], talk)
        os.environ["PYRAMID_HOST_HOME"] = folder  # a demo is no night to resume or remember
        parser = argparse.ArgumentParser()
        play.add_arguments(parser)
        played = parser.parse_args([*script["arguments"], "--audio", str(talk)])
        vars(played).update(vars(args), mute=args.speak_to is None)
        return play.run(played)


def _record(lines: list[str], path: Path) -> None:
    from ..audio.files import RecordingWriter
    from ..audio.samples import silence
    from ..voice.renderer import SYSTEM, Renderer

    with closing(Renderer(SYSTEM)) as renderer, closing(RecordingWriter(path)) as recording:
        for line in lines:
            recording.write(renderer.render(line, speed=_SPEED))
            recording.write(silence(_GAP_SECONDS))
