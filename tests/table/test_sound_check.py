import pytest

from pyramid_host.hearing.verdict import Hearing
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.notices import Trouble
from pyramid_host.table.sound_check import SoundCheck
from tests.table.seated import Table


def checked(engine="whisper-base", took=0.5, peak=0.3):
    table = Table()
    check = SoundCheck(table.host, table.sender, SettingsFile(print), engine)
    check.begin()
    for name in ("Alice", "Bob", "Carol"):
        check.hear(Hearing("ignore", name, peak=peak), took)
    assert not check.running
    return table


@pytest.mark.parametrize(
    ("engine", "took", "remembered", "larger_suggested"),
    [
        ("whisper-base", 2.0, "tiny", False),
        ("whisper-base", 0.1, None, False),
        ("whisper-tiny", 2.0, None, False),
        ("whisper-tiny", 0.1, None, True),
        ("vosk", 2.0, None, False),
    ],
)
def test_the_model_is_matched_to_the_laptop(engine, took, remembered, larger_suggested):
    remarks = [notice.text for notice in checked(engine, took).notices if isinstance(notice, Trouble)]
    assert SettingsFile(print).current.whisper_size == remembered
    assert any("--whisper-size base" in remark for remark in remarks) == larger_suggested


@pytest.mark.parametrize(
    ("peak", "verdict"), [(0.005, "very quiet"), (0.3, "Sounds good"), (1.0, "overloading")]
)
def test_the_level_is_commented_on(peak, verdict):
    assert verdict in checked(peak=peak).said
