"""Voices as release a9fab38 remembered them. They must always name their owners: never remake them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from pyramid_host.hearing.engines import WHISPER_SIZES
from tests.command import events
from tests.speech import saved, talk

VOICES = {"Alice": "slt", "Bob": "awb", "Carol": "rms", "Dave": "kal16"}


@pytest.mark.parametrize("size", WHISPER_SIZES)
def test_they_name_their_owners(size, home, tmp_path):
    home.mkdir()
    stored = shutil.copy(Path(__file__).with_name("voices1") / f"{size}.json", home / "voices.json")
    before = Path(stored).read_bytes()
    said = [talk("is there any more of that lemonade", voice=voice, gap=0.6) for voice in VOICES.values()]
    recording = saved(np.concatenate(said), tmp_path / "talk.wav")
    heard = events(*VOICES, "--mute", "--engine", "whisper", "--whisper-size", size, "--audio", recording)
    assert [event["speaker"] for event in heard if event["event"] == "heard"] == list(VOICES)
    assert Path(stored).read_bytes() == before
