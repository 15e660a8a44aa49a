"""The announcer with a file for its output. The loudspeaker's side is in tests/audio/test_live.py."""

from contextlib import closing, contextmanager

import numpy as np

from pyramid_host.audio.files import RecordingWriter, read_recording
from pyramid_host.voice.announcer import Announcer
from pyramid_host.voice.renderer import Renderer


@contextmanager
def speaking_to(path, troubles):
    with (
        closing(Renderer("system")) as renderer,
        closing(RecordingWriter(path)) as writer,
        closing(Announcer(renderer, writer, troubles.append)) as announcer,
    ):
        yield announcer


def test_a_file_gets_every_line_in_full(tmp_path):
    troubles = []
    with speaking_to(tmp_path / "one.wav", troubles) as announcer:
        announcer.say("Alice drinks 4.")
        assert announcer.wait(30) and not announcer.speaking
        assert announcer.recent_text(60) == ""  # nobody could hear it
    with speaking_to(tmp_path / "three.wav", troubles) as announcer:
        for stop in (announcer.interrupt, announcer.interrupt, announcer.close):
            announcer.say("Alice drinks 4.")
            stop()
    assert len(read_recording(tmp_path / "three.wav")) == 3 * len(read_recording(tmp_path / "one.wav"))
    assert troubles == []


def test_louder_is_louder_without_clipping(tmp_path):
    with speaking_to(tmp_path / "said.wav", []) as announcer:
        announcer.say("Alice drinks 4.")
        announcer.volume = 2.5
        announcer.say("Alice drinks 4.")
    normal, loud = np.split(read_recording(tmp_path / "said.wav"), 2)
    assert loud.std() > 2 * normal.std() and np.abs(loud).max() < 0.995


def test_a_missing_engine_is_reported_once(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("def init(): raise OSError('libespeak-ng.so.1 not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    troubles = []
    with speaking_to(tmp_path / "said.wav", troubles) as announcer:
        announcer.say("Alice drinks 4.")
        announcer.say("Bob drinks 2.")
        assert announcer.wait(30)
    assert len(troubles) == 1 and "no voice" in troubles[0] and "libespeak-ng" in troubles[0]


def test_an_engine_that_renders_nothing_is_reported(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(
        "from unittest.mock import MagicMock\n"
        "def init(): return MagicMock(save_to_file=lambda text, path: open(path, 'w').close())"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    troubles = []
    with speaking_to(tmp_path / "said.wav", troubles) as announcer:
        announcer.say("Alice drinks 4.")
    assert len(troubles) == 1 and "no voice" in troubles[0] and "made no sound" in troubles[0]
