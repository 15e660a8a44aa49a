"""From a recording, and live in a room with echo, through the real command."""

import json
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE
from tests.command import COMMAND, acted, events, run, said
from tests.room import Room, needs_room
from tests.speech import saved, spoken, talk

PLAYERS = ("Alice", "Bob", "Carol")
WHISPER = ("--engine", "whisper")


@pytest.mark.parametrize(("game", "voice"), [("pyramid", "slt"), ("bullshit", "awb")])
def test_a_spoken_game_gives_the_typed_totals(tmp_path, game, voice):
    script = (Path(__file__).parents[1] / "games" / f"{game}.txt").read_text()
    arguments = script.splitlines()[0].split()[1:]
    typed = events(*arguments, "--typed", "--mute", stdin=script)
    spoken_as = {"end game": "end game|yes"}
    lines = [spoken_as.get(command, command) for command in acted(typed)]
    recording = saved(talk(*"|".join(lines).split("|"), voice=voice), tmp_path / "game.wav")
    heard = events(*arguments, *WHISPER, "--audio", recording, "--speak-to", tmp_path / "host.wav")
    assert heard[-1] == typed[-1]
    assert sum(heard[-1]["sips"].values()) > 0
    assert len(read_recording(tmp_path / "host.wav")) > 30 * RATE


def test_hear_starts_each_file_afresh_and_changes_nothing(tmp_path, home):
    files = [
        saved(talk(text), tmp_path / f"{text}.flac") for text in ("nine of clubs", "nine", "nice weather")
    ]
    after = [part for line in ("flip two", "Alice drinks", "bullshit") for part in ("--after", line)]
    heard = events("hear", *files, "--players", "Alice,Bob,Carol", *after, *WHISPER)
    assert [(event["file"], event["verdict"], event["command"]) for event in heard] == [
        (str(files[0]), "act", "show nine"),
        (str(files[1]), "act", "show nine"),
        (str(files[2]), "ignore", None),
    ]
    assert not home.exists()


def test_hear_takes_a_faint_voice_and_explains_a_file_that_is_fainter_still(tmp_path):
    files = [saved(talk("nine of clubs") * gain, tmp_path / f"{gain}.flac") for gain in (0.004, 0.0001)]
    done = run("hear", *files, "--players", "Alice,Bob,Carol", *WHISPER)
    assert "act flip nine of clubs" in done.stdout
    assert [str(file) in done.stderr for file in files] == [False, True]
    assert "too faint" in done.stderr


def test_the_demo_plays_to_the_end(home):
    heard = events("demo", *WHISPER)
    assert heard[-1]["sips"] == {"Alice": 9, "Bob": 9, "Carol": 0}
    assert acted(heard)[-3:] == ["all correct", "one wrong", "all correct"]
    assert [path.name for path in home.iterdir()] == ["log.txt"]


def test_without_a_sound_card_the_host_says_so_and_takes_typing(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.!default.type hw\npcm.!default.card 99\n")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    done = run("play", *PLAYERS, "--no-screen", stdin="flip two\nBob drinks\nnext card\n")
    assert done.returncode == 0
    assert "microphone" in done.stderr
    assert "Bob 1" in done.stdout


class Live:
    def __init__(self, process, room, folder):
        self.process, self.room, self.folder = process, room, folder
        self.events = []
        self.reader = threading.Thread(
            target=lambda: [self.events.append(json.loads(line)) for line in process.stdout]
        )
        self.reader.start()

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition(self.events):
            assert time.monotonic() < deadline and self.process.poll() is None, self.events
            time.sleep(0.05)

    def say(self, text, answer):
        before = len(self.events)
        self.room.play(saved(spoken(text), self.folder / "said.wav"))
        self.until(lambda so_far: answer in said(so_far[before:]))


@contextmanager
def live(room, folder, *arguments):
    command = [COMMAND, "play", *arguments, *WHISPER, "--voice", "system", "--no-screen", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=room.env, **pipes) as process:
        host = Live(process, room, folder)
        try:
            host.until(lambda so_far: any(event["event"] == "listening" for event in so_far))
            yield host
        finally:
            process.send_signal(signal.SIGINT)
            host.reader.join(30)
            process.kill()
        assert b"leaked" not in process.stderr.read()


@needs_room
def test_live_with_echo_commands_interrupt_and_the_host_never_obeys_itself(tmp_path):
    with (
        Room(echo=True) as room,
        room.recording(tmp_path / "replies.wav"),
        live(room, tmp_path, *PLAYERS) as host,
    ):
        time.sleep(2)  # into the dealing instructions
        host.say("seven of hearts", "Seven, 1 sip")
        time.sleep(2.5)
        host.say("Bob gives Alice", "Alice drinks 1")
        time.sleep(2.5)
        host.say("bullshit!", "Bob, ")
        host.process.stdin.write(b"show seven\nhelp\n")
        host.process.stdin.flush()
        time.sleep(9)  # the help lists commands aloud
    assert acted(host.events) == ["flip seven of hearts", "Bob gives Alice", "bullshit", "show seven", "help"]
    assert host.events[-1]["sips"] == {"Alice": 4, "Bob": 0, "Carol": 0}
    assert np.abs(read_recording(tmp_path / "replies.wav")).max() > 0.1


@needs_room
def test_the_sound_check_hears_each_name_and_warns_of_alike_ones(tmp_path):
    with Room() as room, live(room, tmp_path, "Jon", "Don", "Carol", "--sound-check", "--mute") as host:
        host.until(lambda so_far: "Jon, introduce" in said(so_far))
        host.say("John", "Don, introduce")
        host.say("Don", "Carol, introduce")
        host.say("Carol", "4 cards each")
    assert "Sounds good" in said(host.events)
    assert "Jon and Don sound alike" in said(host.events)
