"""Files written by the first release. Every later one must open them, so never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from pyramid_host.game.state import Phase
from pyramid_host.storage.journal import Journal
from pyramid_host.storage.rules_file import read_rules
from pyramid_host.storage.saved_night import parse_night, read_night
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices

FILES = Path(__file__).with_name("version1")


def test_the_saved_night():
    lines = (FILES / "night.jsonl").read_text("utf-8").splitlines()
    assert len({json.loads(line)["do"] for line in lines[1:]}) == 27  # every command of version 1
    history = read_night(FILES / "night.jsonl").history
    assert {player.name: player.night for player in history.state.players} == {
        "Zoë": (4, 0),  # 1 accepted, 1 as the other half of a pair, 2 in the recall
        "Bob": (0, 0),
        "Carol": (12, 16),  # 5 for a wrong call, 3 caught, 4 in the recall; 1 passed, 15 while on points
        "Big D": (5, 0),
    }
    assert (history.state.rules.game, history.state.phase, history.can_redo) == (
        "bullshit",
        Phase.CARD_UP,
        True,
    )


def test_moves_that_are_now_refused_or_mean_more_replay_as_they_were_played():
    """A card named twice, five gives to one player, a pass in the recall, sitting out, a giver who left."""
    state = read_night(FILES / "forbidden-now.jsonl").history.state
    assert [player.night for player in state.players] == [(2, 10), (8, 0), (15, 0), (2, 0)]


def test_an_old_night_is_carried_on_by_todays_rules_and_no_line_is_rewritten(tmp_path):
    old = b"".join((FILES / "forbidden-now.jsonl").read_bytes().splitlines(keepends=True)[:8])
    (path := tmp_path / "night.jsonl").write_bytes(old)
    journal = Journal(pytest.fail)
    host = Host(journal.resume(path), Notices(), SettingsFile(pytest.fail), journal)
    for line in ("Priya drinks", "flip two", "change seven to king", "no Marvin"):
        host.type(line)
    journal.close()
    assert [player.night.sips for player in host.state.players] == [2, 0, 8, 0]
    assert path.read_bytes().startswith(old)
    assert read_night(path).history.state == host.state


def test_a_night_from_before_a_game_or_a_rule_was_added_still_opens():
    header, *lines = (FILES / "forbidden-now.jsonl").read_text("utf-8").splitlines()
    setup = json.loads(header)
    del setup["house"]["rulebook"][1], setup["house"]["rulebook"][0]["split"]
    night = parse_night("\n".join([json.dumps(setup), *lines]).encode())
    assert night.history.state == read_night(FILES / "forbidden-now.jsonl").history.state


def test_the_rules_file():
    assert read_rules(FILES / "rules.toml") == read_night(FILES / "night.jsonl").setup.house


def test_the_settings(home):
    home.mkdir()
    shutil.copy(FILES / "settings.json", home)
    troubles = []
    settings = SettingsFile(troubles.append).current
    assert (troubles, settings.players) == ([], ("Zoë", "Bob", "Carol"))
    assert (settings.verbosity, settings.volume, settings.house.wording.sip) == ("brief", 1.4, "gulp")
