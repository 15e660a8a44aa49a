"""Finds what else a line may have been: among the phrase card's sentences, and among all sentences.

Two beams share each pass of the decoder. The held one may only spell what the grammar allows, so it finds a
command that noise has made unlikely. The free one writes what it hears.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...audio.samples import Samples
from ...language.positions import Sentence
from .decoding import is_stuck
from .network import Tokens
from .speller import Place, Speller
from .vocabulary import Vocabulary

MORE_PASSES = 6  # than the likeliest path needs
HELD_WIDTH, FREE_WIDTH = 6, 3  # hypotheses grown in one pass
# How far a hypothesis may fall behind, in log-probability.
HELD_BEAM, FREE_BEAM = 5.0, 2.5  # behind the leader of its own beam
BEHIND_FREE, MORE_EACH_PASS = 6.0, 0.7  # every word may be misheard, so length must not count against it

Decoder = Callable[[Sequence[Tokens]], Sequence[Samples]]  # the scores of what follows each path
Key = TypeVar("Key")


class _Progress(NamedTuple):
    words: Sentence
    place: Place


class _Path(NamedTuple):
    score: float  # log-probability, summed over the ways of writing the same words
    tokens: Tokens  # the likeliest of those ways


class Found(NamedTuple):
    """Probabilities."""

    sentences: dict[Sentence, float]  # beginnings of commands are among them
    transcripts: dict[str, float]  # what is none of those; "" is silence


class _Held:
    def __init__(self, speller: Speller, end: int) -> None:
        self.paths = {_Progress((), speller.start): _Path(0.0, ())}
        self.finished: dict[Sentence, float] = defaultdict(float)
        self.spelled: set[Tokens] = set()
        self._speller = speller
        self._end = end

    def advance(self, scores: dict[Tokens, Samples], floor: float) -> None:
        waiting: dict[_Progress, _Path] = {}
        for (words, place), path in self.paths.items():
            steps, following = self._speller.steps(place), scores[path.tokens]
            if words and not place.begun and path.score + following[self._end] > floor:
                self.finished[words] += math.exp(path.score + following[self._end])
                self.spelled.add(path.tokens)
            for index in np.flatnonzero(path.score + following[steps.tokens] > floor):
                token, next_place, word = steps.options[index]
                step = _Progress((*words, word) if word else words, next_place)
                longer = _Path(path.score + float(following[token]), (*path.tokens, token))
                if not is_stuck(step.words):
                    waiting[step] = _merged(waiting.get(step), longer)
        self.paths = dict(_leading(waiting, self.finished, HELD_WIDTH, HELD_BEAM))


class _Free:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.paths = {"": _Path(0.0, ())}
        self.finished: dict[Tokens, float] = {}
        self._vocabulary = vocabulary

    @property
    def leader(self) -> float:
        scores = [*(path.score for path in self.paths.values()), *map(math.log, self.finished.values())]
        return max(scores, default=0.0)

    def advance(self, scores: dict[Tokens, Samples]) -> None:
        end = self._vocabulary.end
        waiting: dict[str, _Path] = {}
        for path in self.paths.values():
            following = scores[path.tokens][: end + 1]
            likely = np.flatnonzero(following > following.max() - FREE_BEAM - 1)
            for token in likely[np.argsort(-following[likely])[: FREE_WIDTH + 1]].tolist():
                longer = _Path(path.score + float(following[token]), (*path.tokens, token))
                if token == end:
                    self.finished[path.tokens] = math.exp(longer.score)
                elif not is_stuck(longer.tokens):
                    text = self._vocabulary.decode(list(longer.tokens)).lower()
                    waiting[text] = _merged(waiting.get(text), longer)
        self.paths = dict(_leading(waiting, self.finished, FREE_WIDTH, FREE_BEAM))


def search(after: Decoder, speller: Speller, vocabulary: Vocabulary, length: int) -> Found:
    """`length` is the number of tokens in the likeliest path."""
    held, free = _Held(speller, vocabulary.end), _Free(vocabulary)
    for done in range(length + MORE_PASSES):
        wanted = list(dict.fromkeys(path.tokens for path in (*held.paths.values(), *free.paths.values())))
        if not wanted:
            break
        scores = dict(zip(wanted, after(wanted), strict=True))
        free.advance(scores)
        held.advance(scores, floor=free.leader - BEHIND_FREE - MORE_EACH_PASS * done)
    transcripts: dict[str, float] = defaultdict(float)
    for tokens, chance in free.finished.items():
        if tokens not in held.spelled:
            transcripts[vocabulary.decode(list(tokens))] += chance
    return Found(dict(held.finished), dict(transcripts))


def _leading(
    waiting: Mapping[Key, _Path], finished: Mapping[Any, float], width: int, beam: float
) -> Iterator[tuple[Key, _Path]]:
    ranked = sorted(waiting.items(), key=lambda entry: -entry[1].score)[:width]
    leader = max([math.exp(path.score) for _, path in ranked] + list(finished.values()), default=0)
    return ((key, path) for key, path in ranked if math.exp(path.score + beam) > leader)


def _merged(known: _Path | None, new: _Path) -> _Path:
    return max(known, new)._replace(score=float(np.logaddexp(known.score, new.score))) if known else new
