import math

from ..utterances import Utterance
from .search import Path


def log_odds(words: tuple[str, ...], path: Path, utterance: Utterance) -> float:
    L = len("".join(words))
    return (
        4.6
        + 0.5 * path.score
        + 5 * path.score / (L + 5)
        - max(-math.log((L + 2) / (13 * utterance.spoken + 2)), 0) ** 2
    )
