"""Fits the weights of `host/understanding/word_pairs.py`, by logistic regression."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from pyramid_host.understanding.patterns import TALK
from pyramid_host.understanding.word_pairs import PLACES, places

from .examples import Example

EXAMPLES_OF_A_LINE = 3
DISTRUST = 1.0  # the penalty on each weight's square


def write_word_pairs(examples: Sequence[Example], path: Path) -> None:
    rows = [places(example.pieces, example.setting) for example in examples]
    ends, columns = np.cumsum([0, *map(len, rows)]), np.concatenate(rows)
    present = csr_matrix((np.ones(len(columns)), columns, ends), (len(rows), PLACES))
    is_move = np.array([example.pattern != TALK for example in examples])

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = present @ weights
        loss = (np.logaddexp(0, log_odds) - is_move * log_odds).sum() + DISTRUST * weights @ weights
        return loss, present.T @ (expit(log_odds) - is_move) + 2 * DISTRUST * weights

    found = minimize(loss_and_slope, np.zeros(PLACES), jac=True, method="L-BFGS-B", options={"maxiter": 80})
    np.savez_compressed(path, weights=found.x.astype(np.float16))
