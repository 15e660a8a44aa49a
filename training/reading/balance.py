"""Fits how far the network and the word pairs are each believed, on lines that neither has been taught."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize

from pyramid_host.downloads import catalogue
from pyramid_host.reading import loading
from pyramid_host.reading.word_pairs import WordPairs, kinds_of

from .examples import Examples
from .lessons import prompt_of, words_of
from .lines import Line, written_lines

KEPT_BACK = 3000  # of the real talk's last lines
MISLABELLED = 0.02  # of the lines, which would otherwise make both opinions too timid


def fit_balance(talk: Sequence[Line]) -> None:
    """Of the two as they are in models/."""
    lines = [*written_lines(Path(__file__).with_name("kept-back")), *talk]
    path, network, choices = catalogue.adapter("word-pairs"), loading.network(), []
    pairs = WordPairs(path)
    for example in map(Examples(lines, Random(0)).plainly, lines):
        prompt, right = prompt_of(example), kinds_of(words_of(example.meaning))
        opinions = pairs.opinions(prompt, network.alone(prompt))
        if right in opinions:
            choices.append(np.array(list(opinions.values())) - opinions[right])

    def surprise(balance: np.ndarray) -> float:
        chances = np.exp([-np.logaddexp.reduce(rivals @ balance) for rivals in choices])
        return -np.log(chances + MISLABELLED).mean()

    stored = dict(np.load(path))
    np.savez_compressed(path, **stored | {"balance": minimize(surprise, stored["balance"]).x})
