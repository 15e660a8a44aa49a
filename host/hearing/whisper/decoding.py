"""Follows Whisper's likeliest tokens through one window: a time, someone's words, a time, and so on."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...audio.samples import Samples
from .network import Tokens, TokenTree
from .vocabulary import TICK, Vocabulary

BEGINS = 0.3  # the chance from which a turn is written; a missed move costs more than a stray word
CUT_IN_A_HUSH = (
    0.03  # how much less likely it is that someone is still speaking, when the sound has died down
)
SHORTEST_WORD = 0.3  # seconds; a turn that began longer ago has a word, however hard it is to tell which
MOST_TOKENS_A_SECOND = 9
MOST_REPEATS = 5  # of one word in a row
_SAME_TIME = 1.5  # log-probability by which a time of the draft's may be behind, and still be kept


class Segment(NamedTuple):
    before: Tokens  # all that comes before the words
    words: Tokens
    start: float  # seconds into the window
    end: float | None
    presence: float  # the chance that anyone began a turn
    score: float  # the log-probability of the words, if so


def segments(
    tree: TokenTree, vocabulary: Vocabulary, done: float, seconds: float, draft: Tokens, *, hushed: bool
) -> Iterator[Segment]:
    """`draft` is what the last look at this window found. Keeping to it saves passes of the decoder."""
    times = np.array(vocabulary.times[: math.ceil(seconds / TICK) + 1])
    path: Tokens = ()
    earliest, may_be_cut = 0, CUT_IN_A_HUSH if hushed else 1.0

    def cue(path: Tokens, at: int) -> int:
        """The time that the words are read from. One that is a moment late would turn "Ben" into "Ann"."""
        return int(times[at - 1 if not path and (at - 1) * TICK >= done else at])

    def time_after(path: Tokens, earliest: int) -> int:
        scores = tree.scores(path)[times]
        best = earliest + int(scores[earliest:].argmax())
        drafted = draft[len(path)] if draft[: len(path)] == path != draft else None
        close = (at for at in range(earliest, len(times)) if scores[at] > scores[best] - _SAME_TIME)
        return next((at for at in close if cue(path, at) == drafted), best)

    while earliest < len(times) and (presence := _chance_of_a_time(tree.scores(path), vocabulary)) > BEGINS:
        start = time_after(path, earliest)
        before = (*path, cue(path, start))
        words, score = _likeliest(tree, before, vocabulary, seconds - start * TICK, may_be_cut)
        path = (*before, *words)
        enough = 0.0 if hushed and path == draft else may_be_cut / (1 + may_be_cut)
        if _chance_of_a_time(tree.scores(path), vocabulary) < enough:
            yield Segment(before, words, start * TICK, None, presence, score)
            return
        end = time_after(path, min(start + 1, len(times) - 1))
        yield Segment(before, words, start * TICK, min(end * TICK, seconds), presence, score)
        path, earliest = (*path, int(times[end])), start + 1


def of_words(scores: Samples, vocabulary: Vocabulary, *, may_stop: bool, may_be_cut: float) -> Samples:
    """With one token for both ways in which the words may stop: the turn's end, or the window's.

    Whisper also pleads the window's end for a word that it cannot make out. `may_be_cut` discounts that.
    """
    row = scores[: vocabulary.end + 1].copy()
    stop = may_be_cut * np.exp(row[vocabulary.end]) + np.exp(scores[vocabulary.times.start :]).sum()
    row[vocabulary.end] = np.log(stop * may_stop + 1e-30)
    return np.asarray(row - np.log(np.exp(row).sum()))


def ending_between(earliest: float, latest: float, scores: Samples, vocabulary: Vocabulary) -> float:
    """The log-probability that words which end here do so between those seconds."""
    chances = np.exp(scores[vocabulary.times.start :].astype(np.float64)) + 1e-30
    first, last = (vocabulary.time(seconds) - vocabulary.times.start for seconds in (earliest, latest))
    return math.log(chances[first : last + 1].sum() / chances.sum())


def is_stuck(words: tuple[object, ...]) -> bool:
    """In noise Whisper may repeat a word, or a pair of them, without end."""
    return any(
        len(words) > size * MOST_REPEATS
        and words[-size * MOST_REPEATS :] == words[-size * (MOST_REPEATS + 1) : -size]
        for size in (1, 2)
    )


def _likeliest(
    tree: TokenTree, before: Tokens, vocabulary: Vocabulary, seconds: float, may_be_cut: float
) -> tuple[Tokens, float]:
    words: Tokens = ()
    score = 0.0
    while True:
        may_stop = bool(words) or seconds < SHORTEST_WORD
        scores = of_words(
            tree.scores((*before, *words)), vocabulary, may_stop=may_stop, may_be_cut=may_be_cut
        )
        is_spent = len(words) > MOST_TOKENS_A_SECOND * (seconds + 0.5) or is_stuck(words)
        token = vocabulary.end if is_spent else int(scores.argmax())
        score += float(scores[token])
        if token == vocabulary.end:
            return words, score
        words += (token,)


def _chance_of_a_time(scores: Samples, vocabulary: Vocabulary) -> float:
    """Against the window's holding no more."""
    time = float(
        np.logaddexp.reduce(scores[vocabulary.times.start : vocabulary.times.stop : vocabulary.times.step])
    )
    return math.exp(time - np.logaddexp(time, scores[vocabulary.end]))
