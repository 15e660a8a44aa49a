"""A saved night of version 2. Every later release must open it, so never regenerate it."""

import json
from pathlib import Path

import pytest

from pyramid_host.errors import UserError
from pyramid_host.storage.saved_night import parse_night, read_night
from tests.command import events, run, said
from tests.storage.mangle import mangled

NIGHT = Path(__file__).with_name("version2") / "night.jsonl"
NEW = """NobodyKnows Recalls Plus Minus SetRows SetFamily SetPenaltyLimit SetNightLimit SetRules Pause Resume
Redirect ChangeGiver ChangeCard MissedCard DropCard DropChallenge WasNextCard ChangeMove DropMove"""


def test_the_saved_night():
    assert {json.loads(line).get("do") for line in NIGHT.read_text("utf-8").splitlines()} >= set(NEW.split())
    night = read_night(NIGHT)
    assert {player.name: player.night for player in night.history.state.players} == {
        "Zoë": (5, 5),  # 1 accepted; 10 in the recall, of which the limit makes 5 points; minus 1
        "Bob": (5, 11),  # 16 for a wrong call, of which 11 are points
        "Carol": (4, 2),  # caught for 4; plus 2 in family mode
    }
    assert (night.paused, night.house.water_minutes, night.house.rules.rows) == (True, 30, 3)


def test_repairs_and_edits_replay_as_they_were_played():
    """The same slips as in version 3's night, with what this version made of them."""
    state = read_night(NIGHT.with_name("repairs.jsonl")).history.state
    assert [player.night for player in state.players] == [(2, 1), (4, 2), (7, 0)]
    assert (state.players[2].game, state.layout.rows) == ((5, 0), 5)


@pytest.mark.parametrize(
    "line",
    [
        '{"at":1,"v":2,"do":"Plus","seat":3,"number":1}',
        '{"at":1,"v":2,"do":"Plus","seat":0,"number":-1}',
        '{"at":1,"v":2,"do":"Plus","seat":0,"number":1,"nubmer":2}',
        '{"at":1,"v":2,"do":"Tell","topic":"score"}',
        '{"at":1,"v":2,"do":"SetRules","rulebook":[]}',
        '{"at":1,"v":2,"do":"Join","name":""}',
    ],
)
def test_an_impossible_line_is_named(line):
    data = NIGHT.read_bytes()
    with pytest.raises(UserError, match=f"line {len(data.splitlines()) + 1} is damaged"):
        parse_night(data + line.encode() + b"\n")


def test_a_mangled_night_opens_or_is_refused_in_one_line():
    opened = 0
    for data in mangled(NIGHT.read_bytes(), 300):
        try:
            parse_night(data)
            opened += 1
        except UserError as error:
            assert len(str(error)) < 300 and "\n" not in str(error)
    assert opened > 10


def test_a_pause_and_changed_rules_outlast_a_restart():
    typed = ("--typed", "--mute")
    run("play", "Alice", "Bob", "Carol", *typed, stdin="flip 2\nfamily mode on\npause\n")
    heard = events("play", "--resume", *typed, stdin="flip 3\nresume\nBob plus two\n")
    assert "We're paused" in said(heard)
    assert heard[-1]["points"]["Bob"] == 2
