"""Finds the expected sentences that Whisper thinks likeliest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...audio.samples import Samples
from ...language.positions import is_complete
from .network import TokenTree
from .speller import Place, Speller
from .vocabulary import Vocabulary

WIDTH = 9  # hypotheses grown in one pass
MOST_PASSES = 48
BEAM = 7.5  # how far behind the leader a hypothesis may fall
LETTERS_A_SECOND = 13
LETTER_BONUS = 0.3  # every word costs probability, so without this the shortest sentence would win in noise
MOST_REGRET = 11.0  # how far behind Whisper's own choice of tokens; this drops most talk in a few passes


class Path(NamedTuple):
    score: float  # log-probability, summed over the ways of writing the same words
    free_score: float  # what Whisper's own favourite tokens would have scored along the way
    parent: int
    token: int
    letters: int = 0
    ending: float = 0.0  # the part of the score since the last letter: low when Whisper wanted to go on


class Progress(NamedTuple):
    words: tuple[str, ...]
    place: Place
    mark: int | None = None  # the punctuation just written


def search(
    tree: TokenTree, speller: Speller, vocabulary: Vocabulary, seconds: float
) -> dict[tuple[str, ...], Path]:
    """A beam search. Beginnings of commands are among the results."""
    usual_letters = LETTERS_A_SECOND * seconds + 2

    def merit(path: Path) -> float:
        # More letters than fit in the time are Whisper repeating itself.
        excess = max(path.letters - 1.6 * usual_letters - 2, 0)
        return path.score + LETTER_BONUS * min(path.letters, usual_letters) - excess

    finished: dict[tuple[str, ...], Path] = {}
    best_finished = -np.inf
    grown = [(Progress((), speller.start), Path(0.0, 0.0, tree.root, 0), tree.root, tree.first)]
    for _ in range(MOST_PASSES):
        waiting: dict[Progress, Path] = {}
        for progress, path, node, scores in grown:
            for step, longer in _steps(progress, path, node, scores, speller, vocabulary):
                if step is None:
                    finished[progress.words] = _merged(finished.get(progress.words), longer)
                    handicap = 0 if is_complete(progress.place.position) else BEAM / 2
                    best_finished = max(best_finished, merit(longer) - handicap)
                else:
                    waiting[step] = _merged(waiting.get(step), longer)
        floor = max([best_finished, *map(merit, waiting.values())]) - BEAM
        ranked = sorted(waiting.items(), key=lambda entry: -merit(entry[1]))
        chosen = [(step, path) for step, path in ranked[:WIDTH] if merit(path) > floor]
        if not chosen:
            break
        nodes, next_scores = tree.grow([(path.parent, path.token) for _, path in chosen])
        grown = [
            (*entry, node, scores) for entry, node, scores in zip(chosen, nodes, next_scores, strict=True)
        ]
    return finished


def _steps(
    progress: Progress, path: Path, node: int, scores: Samples, speller: Speller, vocabulary: Vocabulary
) -> Iterator[tuple[Progress | None, Path]]:
    free_score = path.free_score + float(scores.max())
    least = free_score - MOST_REGRET - LETTER_BONUS * (path.letters + 4) - path.score

    def taking(token: int, letters: int | None = None) -> Path:
        score = float(scores[token])
        ending = path.ending + score if letters is None else 0.0
        return Path(path.score + score, free_score, node, token, path.letters + (letters or 0), ending)

    moves = speller.moves(progress.place)
    for index in np.flatnonzero(scores[moves.tokens] > least):
        token, place, word, letters = moves.options[index]
        yield Progress((*progress.words, word) if word else progress.words, place), taking(token, letters)
    if progress.mark is None and (progress.words or progress.place.begun):
        for mark in vocabulary.punctuation:
            if scores[mark] > least:
                yield progress._replace(mark=mark), taking(mark)
    if progress.words and not progress.place.begun and scores[vocabulary.end] > least:
        yield None, taking(vocabulary.end)


def _merged(known: Path | None, new: Path) -> Path:
    if known is None:
        return new
    likelier = max(known, new, key=lambda path: path.score)
    return likelier._replace(score=float(np.logaddexp(known.score, new.score)))
