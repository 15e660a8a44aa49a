import sys

import pytest

from pyramid_host.storage.settings import SettingsFile
from tests.command import run
from tests.room import Room, needs_room


@needs_room
def test_what_is_remembered_is_marked():
    SettingsFile(print).remember(voice="scotland", input_device="default", output_device="Old speaker")
    with Room() as room:
        done = run("voices", env=room.env)
    voices, microphones, loudspeakers = done.stdout.split("\n\n")
    assert done.returncode == 0
    assert [line for line in voices.splitlines() if "remembered" in line] == [
        "  English (Scotland)  (remembered)"
    ]
    assert "default  (default, remembered)" in microphones
    assert "Old speaker  (remembered, but not connected)" in loudspeakers


@pytest.mark.skipif(sys.platform != "linux", reason="names espeak-ng's voices")
def test_other_languages_are_listed_on_request():
    assert "Korean" not in run("voices").stdout
    assert "Korean" in run("voices", "--all").stdout
