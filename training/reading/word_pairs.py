"""Teaches the word pairs afresh, from every line. It takes about ten minutes on one core."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_array

from pyramid_host.downloads import catalogue
from pyramid_host.reading.prompt import REPLY
from pyramid_host.reading.word_pairs import PLACES, Kinds, kinds_of, places
from training.progress import progress_file

from .balance import KEPT_BACK, fit_balance
from .examples import Examples
from .lessons import prompt_of, words_of
from .lines import Line, real_talk
from .made_up import own_lines

PASSES, READINGS = 3, 2  # each pass varies the lines anew, which is the slow part, and is read twice
RATE = 0.2
HIDDEN = 0.2  # of a line's features, so that no one of them decides
KNOWN = 1e-3  # the squared error under which a line teaches nothing
SLIGHT = 0.03  # a weight that is not worth storing


class Table:
    """Logistic regression, which learns more slowly from a feature the more that it has learnt (Adagrad)."""

    def __init__(self, kinds: Iterable[str], earlier: Path | None = None) -> None:
        stored = dict(np.load(earlier)) if earlier else {"kinds": np.array([])}
        self._columns = {
            kind: at for at, kind in enumerate(dict.fromkeys([*stored["kinds"].tolist(), *kinds]))
        }
        self._random, shape = np.random.default_rng(0), (PLACES, len(self._columns))
        self._learnt = stored.get("learnt", np.ones(PLACES)).astype(np.float32)
        self._balance = stored.get("balance", np.array([0.5, 0.5, 0.0]))
        parts = (
            (stored["weights"].astype(np.float32), stored["columns"], stored["starts"]) if earlier else shape
        )
        self._weights = csr_array(parts, shape, np.float32).toarray()

    def learn(self, features: Sequence[int], kinds: Kinds) -> None:
        if right := [self._columns[kind] for kind in kinds if kind in self._columns]:
            rows = np.asarray(features)[self._random.random(len(features)) > HIDDEN]
            scores = self._weights[rows].sum(axis=0)
            errors = np.exp(scores - np.logaddexp.reduce(scores))
            errors[right] -= 1 / len(right)
            if (size := errors @ errors) > KNOWN:
                self._learnt[rows] += size
                self._weights[rows] -= np.outer(RATE / np.sqrt(self._learnt[rows]), errors)

    def save(self, path: Path) -> None:
        kept = csr_array(self._weights * (np.abs(self._weights) > SLIGHT))
        np.savez_compressed(
            path,
            kinds=list(self._columns),
            starts=kept.indptr,
            columns=kept.indices.astype(np.uint16),
            weights=(np.round(kept.data * 128) / 128).astype(np.float16),  # so that they pack well
            learnt=np.minimum(np.round(self._learnt), 60_000).astype(np.float16),
            balance=self._balance,
        )


def kinds_in(lines: Iterable[Line]) -> list[str]:
    return sorted({kind for line in lines for kind in kinds_of(words_of(line.meaning))} | {"holding", REPLY})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reading.word_pairs", description=__doc__)
    parser.add_argument("talk", type=Path, help="a transcript of real talk, a line each as 'Name: words'")
    options = parser.parse_args()
    own, talk = own_lines(), real_talk(options.talk)
    recipe = [line.checksum for line in own + talk]
    progress = [progress_file(f"word-pairs-{done}.npz", recipe) for done in range(PASSES)]
    done = sum(path.exists() for path in progress)
    table = Table(kinds_in(own), progress[done - 1] if done else None)
    for number in range(done, PASSES):
        random, games = Random(number), [line for line in own if line.source in ("games", "tails", "replies")]
        lines = own + games + talk[:-KEPT_BACK][number::PASSES]
        examples = map(Examples(lines, random).of, lines)
        lessons = [(places(prompt_of(one)), kinds_of(words_of(one.meaning))) for one in examples]
        for _ in range(READINGS):
            for lesson in random.sample(lessons, len(lessons)):
                table.learn(*lesson)
        table.save(progress[number])
        print(f"pass {number + 1} of {PASSES}", flush=True)
    table.save(catalogue.adapter("word-pairs"))
    fit_balance(talk[-KEPT_BACK:])
    for path in progress:
        path.unlink()


if __name__ == "__main__":
    main()
