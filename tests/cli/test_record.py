"""`--record`, and the other thing that the host announces: a silent microphone."""

import argparse
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import silence
from pyramid_host.cli import hear, options
from pyramid_host.cli.argument_files import expanded
from pyramid_host.cli.recorder import CLIP_SECONDS, WARNING, Recorder
from pyramid_host.game.cards import Card
from pyramid_host.game.commands import Flip
from pyramid_host.storage.house import House
from pyramid_host.storage.rules_file import read_rules
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.notices import Notices
from tests.command import COMMAND, acted, events, run, said
from tests.room import Room, needs_room
from tests.speech import saved, talk
from tests.table.test_mouth import room as speaking  # noqa: F401

TINY = ("--engine", "whisper", "--whisper-size", "tiny")
STORED = Path(__file__).parents[1] / "storage"


@pytest.fixture
def table(tmp_path):
    notices, settings, troubles = Notices(), SettingsFile(pytest.fail), []
    lobby = Lobby(notices, settings, House(), lambda night, journal: Host(night, notices, settings, journal))
    yield lobby, Recorder(tmp_path / "party", lobby, troubles.append), troubles
    lobby.close()


def state_for(path):
    """The state in which `hear @PATH` would begin."""
    parser = argparse.ArgumentParser()
    hear.add_arguments(parser)
    args = parser.parse_args(list(expanded([f"@{path}"])))
    setup = Setup(tuple(args.players.split(",")), options.house_from(args, House()), 0)
    host = Host(begin(setup), Notices(), SettingsFile(pytest.fail))
    assert all(host.type(line, as_if_spoken=True) for line in args.after)
    return host.state


def test_a_recorded_night_is_announced_and_heard_the_same_again(tmp_path):
    sound = saved(talk("seven of hearts", "Alice drinks", gap=1.5), tmp_path / "table.wav")
    played = events(
        "Alice", "Bob", "Carol", "--audio", sound, "--mute", "--record", tmp_path / "party", *TINY
    )
    assert said(played).startswith("I am recording")
    assert acted(played) == ["flip seven of hearts", "Alice drinks"]
    folder = next((tmp_path / "party").iterdir()).rename(tmp_path / "sent to a friend")
    kept = [json.loads(line) for line in (folder / "events.jsonl").read_text().splitlines()]
    assert (acted(kept), said(kept)) == (acted(played), said(played))
    assert np.allclose(read_recording(folder / "001.wav"), read_recording(sound), atol=1e-4)
    assert acted(events("hear", f"@{folder / '001.txt'}", *TINY)) == acted(played)


@pytest.mark.parametrize("moves", ["busted", "undo", "proved; flip 3; Bob drinks", "pause"])
def test_no_move_cuts_the_warning_short(speaking, tmp_path, moves):  # noqa: F811
    speaking.output.held, speaking.announcer.someone_is_talking = True, lambda: True
    Recorder(tmp_path, speaking.table.lobby, pytest.fail).announce()
    assert speaking.output.began.wait(30)
    speaking.table.play(moves)
    assert speaking.output.pending
    speaking.announcer.someone_is_talking = lambda: False
    assert speaking.heard().startswith(WARNING)


def test_a_clip_ends_at_a_tap_or_a_late_move_and_the_next_starts_from_there(table):
    lobby, recorder, _ = table
    lobby.start(["Zoë", "Bob", "Carol"], read_rules(STORED / "version1/rules.toml"))
    host, states = lobby.host, [lobby.host.state]
    recorder.keep(silence(1))
    host.type("flip seven")
    host.type("Bob gives Zoë")
    host.obey((Flip(Card(9)),))
    states.append(host.state)
    recorder.keep(silence(CLIP_SECONDS))
    host.type("change seven to queen")
    states.append(host.state)
    recorder.keep(silence(1))
    host.obey((Flip(Card(2)),))
    recorder.close()
    assert [state_for(path) for path in sorted(recorder.folder.glob("*.txt"))] == states
    assert len(list(recorder.folder.glob("*.wav"))) == 3


def test_a_clip_can_start_after_repairs_and_a_change_of_game(table, tmp_path):
    lobby, recorder, _ = table
    lobby.take_up(Path(shutil.copy(STORED / "version3/night.jsonl", tmp_path)))
    assert state_for(recorder.folder / "001.txt").players == lobby.host.state.players
    recorder.keep(silence(CLIP_SECONDS))
    for line in ("end game", "yes"):
        lobby.host.type(line)
        recorder.keep(silence(CLIP_SECONDS))
    recorder.close()
    assert state_for(max(recorder.folder.glob("*.txt"))).phase == lobby.host.state.phase


def test_a_folder_that_cannot_be_written_ends_the_recording_and_not_the_game(table):
    lobby, recorder, troubles = table
    recorder.folder.rmdir()
    lobby.start(["Alice", "Bob", "Carol"], House())
    recorder.keep(silence(1))
    assert lobby.host.type("flip seven") and not recorder.is_on
    assert len(troubles) == 1 and "Recording has stopped" in troubles[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Al", "Bo", "--typed", "--record", "party"], "no sound to record"),
        (["Al", "Bo", "--mute", "--no-screen", "--record", "file"], "Name another folder"),
        (["hear", "@gone.txt"], "Cannot read gone.txt"),
    ],
)
def test_a_mistake_is_named(tmp_path, arguments, message):
    (tmp_path / "file").touch()
    done = run(*arguments, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr and not (tmp_path / "party").exists()


@needs_room
def test_a_muted_microphone_is_announced_and_a_live_one_recorded(tmp_path):
    command = [
        COMMAND,
        "Alice",
        "Bob",
        "Carol",
        "--mute",
        "--no-screen",
        "--json",
        "--record",
        tmp_path,
        *TINY,
    ]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with Room() as room, subprocess.Popen(["timeout", "120", *command], env=room.env, **pipes) as host:
        told = set()
        for event in map(json.loads, host.stdout):
            if event["event"] == "listening" or "pure silence. Unmute" in event.get("text", ""):
                told.add(event["event"])
            if len(told) == 3:
                break
        room.play(saved(talk("seven of hearts", gap=0.5), tmp_path / "call.wav"))
        assert any(json.loads(line)["event"] == "heard" for line in host.stdout)
        host.terminate()
        host.communicate()
    assert told == {"listening", "trouble", "said"}
    assert np.abs(read_recording(next(tmp_path.glob("*/001.wav")))).max() > 0.2


def test_a_clip_can_start_after_everyone_drank(table):
    lobby, recorder, _ = table
    lobby.start(["Alice", "Bob", "Carol"], House())
    for line in ("everyone on", "flip seven", "everyone drinks", "yes", "Alice drinks"):
        lobby.host.type(line)
        recorder.keep(silence(CLIP_SECONDS))
    recorder.close()
    assert state_for(max(recorder.folder.glob("*.txt"))).players == lobby.host.state.players
