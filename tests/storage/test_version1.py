"""Files written by the first release. Every later one must open them, so never regenerate them."""

import json
import shutil
from pathlib import Path

from pyramid_host.game.state import Phase
from pyramid_host.storage.rules_file import read_rules
from pyramid_host.storage.saved_night import read_night
from pyramid_host.storage.settings import SettingsFile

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


def test_the_rules_file():
    assert read_rules(FILES / "rules.toml") == read_night(FILES / "night.jsonl").setup.house


def test_the_settings(home):
    home.mkdir()
    shutil.copy(FILES / "settings.json", home)
    troubles = []
    settings = SettingsFile(troubles.append).current
    assert (troubles, settings.players) == ([], ("Zoë", "Bob", "Carol"))
    assert (settings.verbosity, settings.volume, settings.house.wording.sip) == ("brief", 1.4, "gulp")
