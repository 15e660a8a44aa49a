"""Leans Whisper towards the words of a card table, so that it writes "sip" where it would write "sit".

It goes by counts of three tokens in a row, taken from the table talk in training/talk. Nearly half is
small talk, so they favour a move no more than the chat around it.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from ...audio.samples import Samples
from .vocabulary import Vocabulary

STRENGTH = 0.3  # of their log-probabilities, beside Whisper's own
NAME = 60_000  # a token of our own for any name, beyond Whisper's
START = NAME + 1
_SHARE_OF_A_PLAYER, _SHARE_OF_A_STRANGER = 0.15, 0.01  # of the names that are said


def context(*tokens: int) -> int:
    """One number for the one or two tokens that came before."""
    return tokens[0] if len(tokens) == 1 else (tokens[0] + 1) * (START + 1) + tokens[1]


class TableTalk:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        with np.load(path) as stored:
            self._alone = np.exp(stored["alone"].astype(np.float32))
            self._plain, self._proper_nouns = stored["plain"], stored["proper_nouns"]
            self._contexts, self._tokens, self._chances = (
                stored[name] for name in ("contexts", "tokens", "chances")
            )
        self._vocabulary = vocabulary
        self._spelled = lru_cache(4)(self._spell)

    def leaning(self, scores: Samples, tokens: Sequence[int], names: tuple[str, ...]) -> Samples:
        """Whisper's log-probabilities of the token that follows these, as the table talk changes them."""
        spelled = self._spelled(names)
        before, in_a_name = self._history(tokens, spelled)
        chances = self._alone.copy()
        for key in (context(before[-1]), context(*before[-2:])):
            rows = slice(*np.searchsorted(self._contexts, [key, key + 1]))
            seen = self._chances[rows].astype(np.float32)
            chances *= 1 - seen.sum()
            chances[self._tokens[rows]] += seen
        of_token = chances[self._plain]
        of_token[self._proper_nouns] += _SHARE_OF_A_STRANGER * chances[NAME]
        of_token[[name[0] for name in spelled]] += _SHARE_OF_A_PLAYER * chances[NAME]
        of_token[in_a_name] = 1.0
        leaning = scores[: len(of_token)] + STRENGTH * np.log(of_token)
        return np.asarray(leaning - np.log(np.exp(leaning).sum()))

    def _history(self, tokens: Sequence[int], names: Sequence[list[int]]) -> tuple[list[int], list[int]]:
        """The tokens as the table talk has them, and those that would go on with a name that has begun."""
        before, rest = [START, START], list(tokens)
        while rest:
            if going_on := [name[len(rest)] for name in names if name[: len(rest)] == rest and name != rest]:
                return [*before, NAME if rest in names else int(self._plain[rest[-1]])], going_on
            length = max((len(name) for name in names if rest[: len(name)] == name), default=0)
            before.append(NAME if length else int(self._plain[rest[0]]))
            rest = rest[max(length, 1) :]
        return before, []

    def _spell(self, names: tuple[str, ...]) -> list[list[int]]:
        return [self._vocabulary.encode(f" {name}") for name in names]
