"""Finds the expected sentences that Whisper thinks likeliest."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ...language.positions import Sentence
from .network import TokenTree
from .speller import Place, Speller

WIDTH = 8  # hypotheses grown in one pass
MOST_PASSES = 48
LEAST = -8.0  # log-probability; this drops most talk in a few passes
BEAM = 5.0  # how far behind the leader a hypothesis may fall


class _Progress(NamedTuple):
    words: Sentence
    place: Place


class _Path(NamedTuple):
    score: float  # log-probability, summed over the ways of writing the same words
    parent: int
    tokens: tuple[int, ...]  # the likeliest of those ways


class Found(NamedTuple):
    sentences: dict[Sentence, float]  # probabilities; beginnings of commands are among them
    together: float  # less than their sum when the same tokens spell two of them
    ran_on: dict[Sentence, float]  # that a sentence was said, and then something unexpected


def search(tree: TokenTree, speller: Speller, end: int) -> Found:
    """A beam search."""
    finished: dict[Sentence, float] = defaultdict(float)
    ran_on: dict[Sentence, float] = defaultdict(float)
    by_tokens: dict[tuple[int, ...], float] = defaultdict(float)
    grown = [(_Progress((), speller.start), _Path(0.0, tree.root, ()), tree.root, tree.first)]
    for _ in range(MOST_PASSES):
        waiting: dict[_Progress, _Path] = {}
        for (words, place), path, node, next_scores in grown:
            moves = speller.moves(place)
            if words and not place.begun:
                chance = math.exp(path.score + next_scores[end])
                finished[words] += chance
                by_tokens[path.tokens] = max(by_tokens[path.tokens], chance)
                expected = float(np.exp(next_scores[np.union1d(moves.tokens, [end])]).sum())
                ran_on[words] += math.exp(path.score) * max(1 - expected, 0)
            for index in np.flatnonzero(path.score + next_scores[moves.tokens] > LEAST):
                token, following, word = moves.options[index]
                step = _Progress((*words, word) if word else words, following)
                longer = _Path(path.score + float(next_scores[token]), node, (*path.tokens, token))
                waiting[step] = _merged(waiting[step], longer) if step in waiting else longer
        ranked = sorted(waiting.items(), key=lambda entry: -entry[1].score)[:WIDTH]
        leader = max([math.exp(path.score) for _, path in ranked] + list(finished.values()), default=0)
        chosen = [(step, path) for step, path in ranked if math.exp(path.score + BEAM) > leader]
        if not chosen:
            break
        nodes, scores = tree.grow([(path.parent, path.tokens[-1]) for _, path in chosen])
        grown = [(*entry, node, row) for entry, node, row in zip(chosen, nodes, scores, strict=True)]
    likely = {words: chance for words, chance in finished.items() if chance > math.exp(LEAST)}
    return Found(likely, sum(by_tokens.values()), ran_on)


def _merged(known: _Path, new: _Path) -> _Path:
    return max(known, new)._replace(score=float(np.logaddexp(known.score, new.score)))
