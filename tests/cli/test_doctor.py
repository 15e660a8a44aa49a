import os
import re

import pytest

from pyramid_host.downloads import store
from pyramid_host.storage.settings import SettingsFile
from tests.command import run
from tests.room import Room, needs_room

TINY = ("--engine", "whisper", "--whisper-size", "tiny")


def doctor(*arguments, **options):
    """The exit status, and each check's outcome and text by its name."""
    done = run("doctor", *arguments, **options)
    assert done.stderr == ""
    lines = re.findall(r"^(ok|FAIL|skip) +(.{12}) (.*)$", done.stdout, re.MULTILINE)
    return done.returncode, {name.strip(): f"{outcome} {text}" for outcome, name, text in lines}


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("PYRAMID_HOST_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@needs_room
def test_a_working_laptop_passes_every_check(home):
    store.fetch("whisper-tiny")
    SettingsFile(print).remember(input_device="Last week's headset")
    remembered = (home / "settings.json").read_text()
    with Room(echo=True) as room:
        status, checks = doctor(*TINY, "--voice", "system", env=room.env)
    assert [found[:2] for found in checks.values()] == ["ok"] * 9, checks
    assert status == 0
    assert "queen of diamonds" in checks["Hearing"]
    assert (home / "settings.json").read_text() == remembered


@needs_room
def test_each_failure_has_its_fix_and_nothing_is_downloaded(no_models, home):
    home.write_text("a file where the folder should be")
    with Room() as room:
        status, checks = doctor("--output-device", "gramophone", env=room.env)
    assert status == 1
    assert re.match("FAIL .*'gramophone'. Choose", checks["Loudspeaker"])
    assert re.match("FAIL .*pure silence. Unmute", checks["Level"])
    assert re.match("FAIL .*set PYRAMID_HOST_HOME", checks["Saved games"])
    assert re.match(r"FAIL .*\d+ MB.*models download whisper-base", checks["Model"])
    assert checks["Voice"] == "ok system"
    assert checks["Hearing"] == "skip waits for Model"
    assert not no_models.exists()


def test_hearing_is_checked_without_portaudio(tmp_path):
    store.fetch("whisper-tiny")
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    status, checks = doctor(*TINY, "--voice", "system", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert status == 1
    assert checks["PortAudio"].startswith("FAIL The PortAudio library is missing.")
    assert checks["Microphone"] == "skip waits for PortAudio"
    assert checks["Hearing"].startswith('ok whisper-tiny heard "queen of diamonds"')


@needs_room
def test_a_damaged_model_and_an_unknown_voice_fail(no_models):
    (no_models / "whisper-tiny").mkdir(parents=True)
    with Room() as room:
        status, checks = doctor(*TINY, "--voice", "Dalek", "--input-device", "99", env=room.env)
    assert status == 1
    assert re.match("FAIL whisper-tiny is damaged .*models download whisper-tiny", checks["Model"])
    assert checks["Voice"].startswith("FAIL There is no voice called 'Dalek'")
    assert checks["Level"] == "skip waits for Microphone"
