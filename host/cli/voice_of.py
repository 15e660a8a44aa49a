"""`--voice-of NAME=FILE`: players' voices, learned from recordings."""

import argparse
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import UserError
from ..hearing.speakers.voiceprint import Voiceprint
from ..language.names import clean_name
from ..language.words import plain_words

if TYPE_CHECKING:  # typed play starts without numpy
    from ..audio.samples import Samples
    from ..hearing.recogniser import Recogniser

_PIECE_SECONDS, _MOST_SECONDS = 4, 60
_LEAST_SPEECH = 0.2  # seconds in a piece


class VoiceOf(NamedTuple):
    name: str
    path: Path


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("who spoke").add_mutually_exclusive_group()
    group.add_argument(
        "--voice-of",
        type=_named_file,
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="learn a player's voice from a recording; repeatable",
    )
    group.add_argument("--no-voices", action="store_true", help="do not tell the players' voices apart")


def check(given: Sequence[VoiceOf], players: Sequence[str]) -> None:
    """Refuses a wrong name or file before a model is loaded. With no players yet, any name may come."""
    for name, path in given:
        if players and plain_words(name) not in map(plain_words, players):
            raise UserError(f"--voice-of: {name} is not playing. The players are {', '.join(players)}.")
        if not any(abs(piece).max() > 1e-4 for piece in _pieces(path)):
            raise UserError(f"--voice-of: {path} is silent. Record {name} saying a sentence.")


def learn(given: Sequence[VoiceOf], recogniser: "Recogniser") -> dict[str, list[Voiceprint]]:
    voices: dict[str, list[Voiceprint]] = {}
    for name, path in given:
        found = filter(None, map(recogniser.voiceprint, _pieces(path)))
        voices.setdefault(name, []).extend(voice for voice in found if voice.seconds >= _LEAST_SPEECH)
    return voices


def _pieces(path: Path) -> "list[Samples]":
    """Of the first minute, without those in which nobody speaks up."""
    import numpy as np

    from ..audio.files import stream_recording
    from ..audio.samples import RATE

    stream = (sample for block in stream_recording(path) for sample in block)
    samples = np.fromiter(islice(stream, _MOST_SECONDS * RATE), np.float32)
    if not len(samples):
        return []
    pieces = np.array_split(samples, -(-len(samples) // (_PIECE_SECONDS * RATE)))
    return [piece for piece in pieces if abs(piece).max() >= abs(samples).max() / 8]


def _named_file(text: str) -> VoiceOf:
    name, _, file = text.partition("=")
    if not (name.strip() and file):
        raise argparse.ArgumentTypeError(f"use NAME=FILE, such as Alice=alice.wav, not {text[:40]!r}")
    try:
        return VoiceOf(clean_name(name), Path(file).expanduser())
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
