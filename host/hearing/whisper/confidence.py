from ..utterances import Utterance
from .search import Path


def log_odds(words: tuple[str, ...], path: Path, utterance: Utterance) -> float:
    return 4 + 0.5 * path.score - 0.5 * path.regret + 0.25 * min(path.letters, 13 * utterance.spoken + 2)
