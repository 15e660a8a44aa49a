"""A second opinion on whether a line is a move, from its words and pairs of words alone.

MiniLM follows a sentence's shape, and so may take "Alice, have a samosa" for a give. This notices the samosa.
"""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from .mentions import Piece
from .stage import Setting

PLACES = 2**18  # in the table of weights; a feature's place is its checksum
_LONG = 14  # words


class WordPairs:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._weights = stored["weights"].astype(np.float32)

    def log_odds(self, pieces: Sequence[Piece], setting: Setting) -> float:
        """Of a move, against talk."""
        return float(self._weights[places(pieces, setting)].sum())


def places(pieces: Sequence[Piece], setting: Setting) -> list[int]:
    words = ["PLAYER" if piece.seats else "NUMBER" if piece.plainly else piece.text for piece in pieces]
    features = [
        *words,
        *map(" ".join, pairwise(["START", *words, "END"])),
        *(f"{setting.stage.name} {word}" for word in ("", *words)),
        f"LENGTH {min(len(words), _LONG)}",
    ]
    return sorted({zlib.crc32(feature.encode()) % PLACES for feature in features})
