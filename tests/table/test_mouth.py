"""What reaches the loudspeaker, with a voice that takes no time to render."""

import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

from pyramid_host.audio.loudspeaker import Loudspeaker
from pyramid_host.audio.samples import RATE, silence
from pyramid_host.table import mouth
from pyramid_host.voice import announcer
from pyramid_host.voice.chimes import chime, under
from tests.screen.watched import Watched
from tests.table.test_banter import CALL

HUGE = f"wrong call times ten; {CALL}"


class Held(Loudspeaker):
    """While it is held, a sentence that has begun never ends."""

    latency = 0.0

    def __init__(self):
        self.held, self.sounds, self.began = False, [], threading.Event()

    @property
    def pending(self):
        return 9.0 if self.held and self.began.is_set() else 0.0

    def play(self, samples):
        self.sounds.append(samples)
        self.began.set()

    def stop(self):
        self.began.clear()

    def close(self):
        pass


@pytest.fixture
def room(monkeypatch):
    voice = SimpleNamespace(render=lambda text, speed: silence(1), close=lambda: None)
    monkeypatch.setattr(mouth, "Renderer", lambda name: voice)
    monkeypatch.setattr(announcer, "BEAT_SECONDS", 0.05)
    table, output = Watched(HUGE), Held()
    speaking = mouth.Mouth(table.lobby, mouth.SettingsFile(print), print, output, None)

    def heard():
        output.held = False
        assert speaking.announcer.wait(30)
        return speaking.announcer.recent_text(60)

    yield SimpleNamespace(table=table, output=output, announcer=speaking.announcer, heard=heard)
    speaking.close()


@pytest.mark.parametrize("command", ["busted", "undo"])
def test_a_notice_is_said_in_full_over_talk_and_commands(room, command):
    room.output.held, room.announcer.someone_is_talking = True, lambda: True
    room.table.lobby.notices.announce("I hear nothing. Is the microphone muted?")
    room.table.lobby.notices.announce("I am recording.")
    assert room.output.began.wait(30)
    room.table.play(f"{command}; pause")
    assert room.output.pending
    room.announcer.someone_is_talking = lambda: False
    assert room.heard().startswith("I hear nothing. Is the microphone muted? I am recording. ")


def test_a_remark_is_said_in_a_lull_and_the_sound_adds_no_time_to_the_ruling(room):
    room.table.play("proved")
    assert room.heard() == room.table.now.captions.said and room.heard().count("Alice") == 2
    first, *rest = room.output.sounds
    assert len(first) == RATE and first.any() and not np.concatenate(rest).any()


def test_a_remark_is_dropped_if_the_table_talks_on(room, monkeypatch):
    monkeypatch.setattr(announcer, "STALE_SECONDS", 0.2)
    room.announcer.someone_is_talking = lambda: True
    room.announcer.remark("Lovely.")
    assert room.heard() == ""


@pytest.mark.parametrize("command", ["undo", "change move 4 to busted", "Alice passes", "flip 3"])
def test_a_remark_that_waits_is_dropped_by_the_next_command(room, command):
    room.output.held = True
    room.announcer.say("First.")
    room.announcer.remark("Lovely.")
    room.table.play(f"proved; {command}")
    assert "Lovely" not in room.heard() and room.heard().endswith(room.table.now.captions.said[-12:])


def test_a_remark_that_has_begun_gives_way_to_any_line(room):
    room.output.held = True
    room.announcer.remark("Lovely. Really lovely.")
    assert room.output.began.wait(30)
    room.announcer.say("Show your two.")
    deadline = time.monotonic() + 30
    while "Show" not in room.announcer.recent_text(60) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert room.announcer.recent_text(60) == "Lovely. Show your two."


@pytest.mark.parametrize("flourish", ["fanfare", "sparkle", "thud"])
def test_a_sound_is_short_and_quiet(flourish):
    assert len(chime(flourish)) < RATE and 0.02 < np.abs(chime(flourish)).max() < 0.11


@pytest.mark.parametrize("flourish", ["fanfare", "sparkle", "thud"])
@pytest.mark.parametrize("seconds", [0.2, 2.0])
def test_a_sound_has_no_click_and_is_not_pitched_like_a_voice(flourish, seconds):
    sound = np.pad(under(silence(seconds), chime(flourish)), RATE // 10)
    power, hertz = np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / RATE)
    assert power[hertz > 5000].sum() < 1e-6 * power.sum()
    assert power[hertz < 450].sum() < 0.01 * power.sum()
