"""Turns Whisper's log-probability of a sentence into the odds that it was really said.

The weights are a logistic fit on the tuning half of the hearing benchmark; see docs/hearing.md.
"""

import math
from collections.abc import Mapping

import numpy as np

from ..utterances import Utterance
from .search import LETTERS_A_SECOND, Path

BASE = 3.9
SCORE, LONE_WORD_SCORE = 0.65, 0.85  # one word is more easily made up from noise
ENDING = 1.2  # counted again, because a sentence that goes on is talk
TOO_FEW_LETTERS = -2.3  # for the time that was spoken, so a part of something longer
QUIET_ROOM, QUIET_CONTRASTS = 1.0, (18, 30)


def log_odds(
    words: tuple[str, ...], path: Path, utterance: Utterance, overheard: Mapping[str, float]
) -> float:
    shortfall = max(math.log((LETTERS_A_SECOND * utterance.spoken + 3) / (len("".join(words)) + 5)), 0)
    return (
        BASE
        + (LONE_WORD_SCORE if len(words) == 1 else SCORE) * path.score
        + ENDING * min(path.ending + 1, 0)
        + TOO_FEW_LETTERS * shortfall**2
        + QUIET_ROOM * float(np.interp(utterance.contrast, QUIET_CONTRASTS, (0, 1)))
        - sum(overheard.get(word, 0) for word in words)
    )
