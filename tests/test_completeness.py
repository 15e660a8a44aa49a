"""Each test names a place that a new command has missed. The type checker does the same for events."""

import random
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game import events as e
from pyramid_host.game.rules import SWITCHES, Amount
from pyramid_host.game.step import TRANSITIONS
from pyramid_host.language import requests as r
from pyramid_host.language.canonical import canonical
from pyramid_host.language.expectations import expected_now
from pyramid_host.language.grammar_files import shipped_lines
from pyramid_host.language.intents import INTENTS
from pyramid_host.language.rule_book import read_back
from pyramid_host.screen.fields import LIMITS, RULES
from pyramid_host.screen.staleness import still_means_the_same
from tests.game.wander import any_command, wander
from tests.screen.watched import Watched
from tests.table.seated import Table

MOVES = [kind for kind in c.KINDS.values() if not issubclass(kind, r.Request)]
FORMATS = (Path(__file__).parents[1] / "docs" / "formats.md").read_text("utf-8")


def test_every_move_has_a_row_in_the_games_table():
    assert set(MOVES) - set(TRANSITIONS) == {c.Undo, c.Redo}, "add it to game/step.py"


def test_every_move_says_when_a_tap_of_it_is_stale():
    now = Watched("flip two; Bob gives Alice").now
    for kind in MOVES:
        assert still_means_the_same(any_command(random.Random(0), now.state, kind), now, now) in (True, False)


def test_every_move_is_in_the_saved_nights_format():
    assert [kind.__name__ for kind in MOVES if f"`{kind.__name__}`" not in FORMATS] == [], "docs/formats.md"


def test_every_move_that_charges_can_be_put_right_by_its_number():
    for history, *_ in (moment for seed in range(10) for moment in wander(seed)):
        events = history.last.events if history.last else ()
        if any(isinstance(event, e.Charged) and event.cause != "moved_on" for event in events):
            assert history.last.is_listed, "list it in game/moves.py"


@pytest.mark.parametrize("topic", get_args(get_type_hints(r.Tell)["topic"]))
def test_every_topic_has_words_and_an_answer(topic):
    table = Table()
    assert table.type(canonical(r.Tell(topic), table.state))


def test_every_request_is_served():
    table = Table()
    samples = [
        *(r.Tell("score"), r.AdjustVoice("louder"), r.SetVerbosity("brief"), r.SetListening("open")),
        *(r.Introduce("Bob"), r.RememberVoices(), r.ForgetVoices(), r.Count(5), r.Pause()),
    ]
    wanted = {kind for kind in expected_now(table.state, paused=False) if issubclass(kind, r.Request)}
    assert set(map(type, samples)) == wanted, "add a sample here"
    for request in samples:
        table.host.obey((request,))
        assert shipped_lines()["lines"]["refused_not_asked"] not in table.said, "serve it in table/service.py"


def test_every_rule_can_be_said_read_back_and_chosen_on_the_screen():
    keys = {*SWITCHES, *get_args(Amount)}
    assert keys == {intent.fixed["rule"] for intent in INTENTS.values() if "rule" in intent.fixed}
    assert keys <= {*RULES, *LIMITS}, "add it to screen/fields.py"
    table = Table()
    assert all(read_back(table.host.script, [key], table.state) for key in keys)
