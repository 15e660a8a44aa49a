"""Fits how far the network and the word pairs are each believed, on lines that neither has been taught."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from scipy.optimize import minimize

from pyramid_host.reading.tokens import Tokeniser
from pyramid_host.reading.word_pairs import places

from .examples import Examples
from .lessons import BATCH, prompt_of
from .lines import TALK, Line, lines_of_game
from .model import Model

KEPT_BACK = 3000  # of the real talk's last lines
_GAMES = Path(__file__).with_name("kept-back")
_TIMES = 3  # that each line of those games is tried


def fitted_balance(model: Model, tokeniser: Tokeniser, talk: Sequence[Line]) -> np.ndarray:
    lines = [*[line for path in sorted(_GAMES.glob("*.txt")) for line in lines_of_game(path)] * _TIMES, *talk]
    opinions, is_move = opinions_on(lines, model, tokeniser)

    def loss(balance: np.ndarray) -> float:
        return float(np.logaddexp(0, (opinions @ balance) * np.where(is_move, -1, 1)).mean())

    return minimize(loss, model.balance).x


@torch.no_grad()
def opinions_on(lines: Sequence[Line], model: Model, tokeniser: Tokeniser) -> tuple[np.ndarray, np.ndarray]:
    """For each line: the two log-odds of a move, and 1. Also whether it is one."""
    examples = list(map(Examples(lines, Random(0)).plainly, lines))
    prompts, rows, model.training = list(map(prompt_of, examples)), [], False
    for batch in (prompts[at : at + BATCH] for at in range(0, len(prompts), BATCH)):
        tokens = list(map(tokeniser, batch))
        of_talk = model.surprises(tokens, [[]] * len(batch), model.encoded(tokens))[:, 0].double()
        of_moves = of_talk.expm1().clamp(min=1e-7).log().tolist()
        rows += (
            [odds, model.word_pairs[places(one)].sum(), 1] for odds, one in zip(of_moves, batch, strict=True)
        )
    return np.array(rows), np.array([example.meaning != TALK for example in examples])
