"""The microphone, the loudspeaker and the announcer on real PortAudio, in a virtual room."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import soundfile

from pyramid_host.audio.files import read_recording
from tests.room import Room, needs_room

pytestmark = needs_room


@contextmanager
def puppet_in(room):
    script = Path(__file__).with_name("puppet.py")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-P", script], env=room.env, text=True, **pipes) as process:

        def ask(expression):
            print(expression, file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, process.stderr.read()
            return json.loads(answer)

        ask.process = process
        try:
            assert ask("until(lambda: peaks)")
            yield ask
            process.communicate(timeout=30)
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.fixture(scope="module")
def room():
    with Room(echo=True) as room:
        yield room


@pytest.fixture(scope="module")
def ask(room):
    with puppet_in(room) as ask:
        yield ask


@pytest.fixture
def call(tmp_path):
    path = tmp_path / "call.wav"
    subprocess.run(["espeak-ng", "-v", "en-us+f3", "-w", path, "Bullshit!"], check=True)
    return path


def test_the_microphone_hears_the_table_and_not_the_host(room, ask, call, tmp_path):
    ask("loudest()")
    with room.recording(tmp_path / "host.wav"):
        assert ask("announcer.say('Alice drinks 4. Bob drinks 8.') or announcer.wait(30)")
    assert np.abs(read_recording(tmp_path / "host.wav")).max() > 0.3
    assert ask("loudest()") < 0.03

    ask("announcer.say('Seven of hearts, worth two sips, and then some more. ' * 9)")
    assert ask("until(lambda: 'Seven' in announcer.recent_text(0))")
    time.sleep(0.5)
    room.play(call)
    assert ask("loudest()") > 0.5 * np.abs(soundfile.read(call)[0]).max()
    assert ask("announcer.speaking")
    assert ask("announcer.interrupt() or [announcer.speaking, loudspeaker.pending, troubles]") == [
        False,
        0,
        [],
    ]


@pytest.mark.parametrize("keep", [True, False])
def test_an_interruption_drops_the_rest_and_tells_whether_who_drinks_was_lost(ask, keep):
    ask(f"announcer.say('Erin drinks 6. Frank drinks 6.', keep={keep}), announcer.say('Chat.')")
    assert ask("until(lambda: 'Erin' in announcer.recent_text(0)) and announcer.interrupt()") is keep
    assert ask("announcer.say('Undone.') or announcer.wait(30)")
    assert ask("announcer.recent_text(60)").endswith("Erin drinks 6. Undone.")
    assert ask("until(lambda: not announcer.recent_text(0))")


@pytest.mark.parametrize(
    ("lines", "said", "stale"),
    [
        (["Bob gives Alice", "bullshit", "show two"], ["Alice drinks 4."], "or calls"),
        (["Bob gives Alice", "Alice gives Carol"], ["Alice drinks 1", "Carol drinks 1"], "Two, 1 sip"),
        (["Bob gives Alice", "bullshit", "busted", "flip king"], ["Bob drinks 2.", "King"], "Alice calls"),
        (["Bob gives Alice", "bullshit", "busted", "undo"], [], "Bob drinks 2"),
    ],
)
def test_a_table_that_has_moved_on_is_told_who_drinks_now_and_nothing_stale(ask, lines, said, stale):
    heard = ask(f"said_after(*{lines})")
    assert heard and all(words in heard for words in said) and stale not in heard, heard


def test_the_answer_is_said_over_a_player_and_the_lesson_waits_for_them(ask):
    meanwhile, in_the_end = ask("said_over_talk('flip seven')")
    assert meanwhile.endswith("Seven, 1 sip.") and len(in_the_end) > len(meanwhile)


def test_devices_are_picked_by_number_or_part_of_the_name(ask):
    number = ask("devices.pick('input').number")
    assert (
        ask(f"[devices.pick('input', key).name for key in ({number}, '{number}', 'FAUL')]") == ["default"] * 3
    )
    for wanted in ("'headset'", "99"):
        refusal = ask(f"Microphone({wanted}, print)")
        assert refusal.startswith("UserError: There is no microphone") and f"{number}: default" in refusal


def test_lost_devices_and_sleep_are_reported_once_and_recovered_from(call, tmp_path):
    def both_work():
        assert ask("until(lambda: loudest() is not None and not loudspeaker._stream.lost)")
        with room.recording(tmp_path / "host.wav"):
            assert ask("announcer.say('Back.') or announcer.wait(30)")
        assert np.abs(read_recording(tmp_path / "host.wav")).max() > 0.3
        (tmp_path / "host.wav").unlink()
        time.sleep(1)
        room.play(call)
        assert ask("loudest()") > 0.2

    with Room(rate=44_100) as room, puppet_in(room) as ask:
        room.stop()
        assert ask("until(lambda: len(troubles) == 2)")
        assert ask("announcer.say('Nobody hears this.') or announcer.wait(30)")
        ask("loudest()")
        room.start()
        both_work()
        assert sorted(line.split(" dropped out")[0] for line in ask("troubles")) == [
            "The loudspeaker",
            "The microphone",
        ]

        ask.process.send_signal(signal.SIGSTOP)
        time.sleep(5.5)
        ask.process.send_signal(signal.SIGCONT)
        assert ask("until(lambda: len(troubles) > 2)")
        both_work()
        assert ask("troubles[2:]") == ["The computer was asleep, so the sound was started again."]


def test_a_missing_device_is_taken_up_once_connected_and_the_others_are_left_alone_until_then():
    with Room() as room, puppet_in(room) as ask:
        opened = ask("id(loudspeaker._stream._opening)")
        ask("bool(extra.append(Loudspeaker('boombox', troubles.append, wait=True)))")
        assert ask("until(lambda: watcher.WATCHER._search_gap > 2)")  # two looks have found nothing
        assert ask("id(loudspeaker._stream._opening)") == opened
        room.connect("boombox")
        assert ask("until(lambda: extra[0].played)")
        assert ask("troubles")[1:] == ["The loudspeaker is now boombox."]


def test_a_stream_whose_closing_hangs_holds_up_neither_the_sound_nor_leaving():
    with Room() as room, puppet_in(room) as ask:
        ask("closing_hangs() or loudspeaker._stream._stream.abort() or loudspeaker.played.clear()")
        assert ask("until(lambda: troubles)")
        assert ask("troubles") == ["The loudspeaker dropped out. It is working again."]
        assert ask("announcer.say('Back.') or announcer.wait(30)")


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("pass", "No microphone was found"),
        ("import ctypes.util; ctypes.util.find_library = lambda name: None", "apt install libportaudio2"),
    ],
)
def test_what_is_missing_is_named(setup, message):
    code = f"{setup}; from pyramid_host.audio.microphone import Microphone; Microphone(None, print)"
    with Room() as room:
        room.stop()
        result = subprocess.run([sys.executable, "-c", code], env=room.env, capture_output=True, text=True)
    assert "UserError" in result.stderr.splitlines()[-1] and message in result.stderr
