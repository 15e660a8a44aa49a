"""A whole night with five voices and no named givers, from the greeting to the recap."""

import json
import signal
import subprocess
import threading
import time

import numpy as np
import pytest

from pyramid_host.audio.samples import silence
from simulation.voices import spoken
from tests.command import COMMAND, acted, events, run, said
from tests.room import Room, needs_room
from tests.speech import saved

VOICES = {
    "Alice": "flite:slt",
    "Gordon": "flite:rms",
    "Marvin": "flite:awb",
    "Olivia": "piper:ljspeech",
    "Dave": "flite:kal16",
}
WHISPER = ("--engine", "whisper")
NIGHT = [
    *((name, f"Hi, I'm {name}, and I'm ready to play") for name in VOICES),
    ("Alice", "That's everyone"),
    ("Gordon", "Let's play bullshit with two rows"),
    ("Alice", "Yes"),
    ("Alice", "Seven of hearts"),
    ("Gordon", "Olivia drinks"),
    ("Marvin", "Alice drinks"),
    ("Olivia", "I call bullshit"),  # the older give
    ("Gordon", "Nine of clubs"),  # Gordon 2
    ("Alice", "I'll take it"),  # Alice 1
    ("Alice", "Queen of spades"),
    ("Olivia", "Marvin drinks"),
    ("Marvin", "I call bullshit"),
    ("Olivia", "Queen of diamonds"),  # Marvin 2
    ("Alice", "Four of diamonds"),
    ("Dave", "Gordon drinks"),
    ("Gordon", "I call bullshit"),
    ("Dave", "King of clubs"),  # Dave 4
    ("Alice", "Next card"),
    ("Olivia", "Recap the night"),
]
SIPS = {"Alice": 1, "Gordon": 2, "Marvin": 2, "Olivia": 0, "Dave": 4}


def line(name, text):
    speech = spoken(VOICES[name], text)
    return np.concatenate([silence(0.3), speech * np.float32(0.4 / np.abs(speech).max()), silence(0.3)])


def check(heard):
    assert heard[-1]["sips"] == SIPS, acted(heard)
    assert "Who gave it?" not in said(heard)
    assert {"Gordon gives Olivia", "Olivia calls bullshit", "Dave gives Gordon"} <= set(acted(heard))
    assert acted(heard)[-1] == "recap"


def test_from_a_recording(tmp_path, home):
    night = np.concatenate([part for turn in NIGHT for part in (line(*turn), silence(1.5))])
    check(events("play", *WHISPER, "--mute", "--audio", saved(night, tmp_path / "night.wav")))
    assert not (home / "voices.json").exists()


@needs_room
@pytest.mark.skipif("'live_in_a_room' not in config.getoption('-k')", reason="two minutes: -k live_in_a_room")
def test_live_in_a_room(tmp_path):
    heard, pipes = [], dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command = [COMMAND, "play", "--voice", "system", "--no-screen", "--json"]
    clips = [saved(line(*turn), tmp_path / f"{number}.wav") for number, turn in enumerate(NIGHT)]

    def await_answer(before):
        deadline = time.monotonic() + 60
        while not said(heard[before:]):
            assert time.monotonic() < deadline, heard
            time.sleep(0.05)
        time.sleep(1.5)

    with Room() as room, subprocess.Popen(command, env=room.env, **pipes) as host:
        reader = threading.Thread(target=lambda: [heard.append(json.loads(event)) for event in host.stdout])
        reader.start()
        try:
            await_answer(0)
            for clip in clips:
                before = len(heard)
                room.play(clip)
                await_answer(before)
        finally:
            host.send_signal(signal.SIGINT)
            reader.join(30)
            host.kill()
    check(heard)


def test_hear_names_the_speaker_of_a_known_voice_and_not_of_a_stranger(tmp_path):
    known = [
        f"--voice-of={name}={saved(line(name, NIGHT[seat][1]), tmp_path / f'{name}.wav')}"
        for seat, name in enumerate(("Alice", "Gordon"))
    ]
    files = [saved(line(name, "Olivia drinks"), tmp_path / f"{name}.flac") for name in ("Gordon", "Marvin")]
    table = ("--players", ",".join(VOICES), "--after", "flip two", *WHISPER)
    assert [(one["command"], one["speaker"]) for one in events("hear", *files, *table, *known)] == [
        ("Gordon gives Olivia", "Gordon"),
        ("Olivia drinks", None),
    ]


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("Zed=a.wav", "Zed is not playing"),
        ("Bob", "NAME=FILE"),
        ("Bob=a.wav", "silent"),
        ("Bob=b.wav", "b.wav"),
    ],
)
def test_a_bad_voice_of_is_explained(tmp_path, option, complaint):
    saved(silence(1), tmp_path / "a.wav")
    done = run("hear", "a.wav", "--players", "Alice,Bob", "--voice-of", option, cwd=tmp_path)
    assert (done.returncode, complaint in done.stderr, "Traceback" in done.stderr) == (2, True, False)
