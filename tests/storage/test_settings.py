from pathlib import Path

import pytest

from pyramid_host.storage.settings import Settings, SettingsFile
from tests.storage.mangle import mangled


def test_choices_are_remembered():
    SettingsFile(pytest.fail).remember(players=("Zoë", "Bob"), voice="low")
    assert SettingsFile(pytest.fail).current == Settings(players=("Zoë", "Bob"), voice="low")


def test_damaged_settings_are_named_and_kept(home):
    home.mkdir()
    for data in mangled((Path(__file__).with_name("version1") / "settings.json").read_bytes(), 150):
        (home / "settings.json").write_bytes(data)
        troubles = []
        settings = SettingsFile(troubles.append)
        if troubles:
            settings.remember(voice="low")
            assert (home / "settings.json").read_bytes() == data
            assert "Delete it" in troubles[0]
