"""Whatever is said, by whomever and however fast, the host carries on. With the real network."""

from random import Random

import pytest

from pyramid_host.game.commands import Undo
from pyramid_host.language.requests import Tell
from tests.reading.test_reader import RECALL, table_at
from training.reading.lines import FOLDER, read_lines
from training.reading.tables import moment

LINES = [
    line.text
    for name in ("hands-card-by-card", "hands-put-right", "context-slips", "short-turns", "questions")
    for line in read_lines(FOLDER / f"{name}.txt")
]
STATES = ["flip queen", "flip queen;Bob gives Alice;bullshit", RECALL]


@pytest.mark.parametrize("seed", range(9))
def test_after_any_run_of_lines_the_host_still_answers(seed):
    random, table = Random(seed), table_at(STATES[seed % len(STATES)])
    for text in random.sample(LINES, 25):
        table.say(text, after=random.choice([-0.3, 0.3, 1.0, 4.0]), speaker=random.choice([0, 0, 1, None]))
    table.wait()
    table.type("resume", "score")
    assert table.taken() == ["score"]


@pytest.mark.parametrize("move", [Undo(), Tell("score")])
def test_what_is_no_move_of_the_game_leads_to_no_scene(move):
    assert moment("flip jack").scene.after((move,)) is None
