"""`auto` with both real engines. Vosk has the Korean model, so the table knows commands in both languages."""

import threading
import tomllib

import numpy as np
import pytest

from pyramid_host.downloads import store
from pyramid_host.errors import UserError
from pyramid_host.hearing import engines
from pyramid_host.hearing.engines import EngineChoice, load_for_table
from pyramid_host.hearing.transcriber import Transcriber
from pyramid_host.storage.house import House
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Heard, Notices
from tests.hearing.test_vosk import GRAMMAR, MODEL
from tests.speech import talk

AUTO = EngineChoice(vosk_model=MODEL)


def bilingual_host(notices):
    source = tomllib.loads(GRAMMAR.read_text("utf-8"))
    source["commands"]["give"]["clear"].append("{player} drinks")
    source["commands"]["challenge"]["clear"].append("I call bullshit")
    night = begin(Setup(("Alice", "Bob", "Carol"), House(), 0))
    return Host(night, notices, SettingsFile(print), grammar=source)


def test_whisper_takes_over_in_the_middle_of_a_command_and_none_is_lost(monkeypatch):
    downloaded, changed, commands, notices = threading.Event(), threading.Event(), [], Notices()
    fetch = store.fetch

    def slow_fetch(name, **options):
        assert name != "whisper-base" or downloaded.wait(120)
        return fetch(name, **options)

    monkeypatch.setattr(store, "fetch", slow_fetch)
    monkeypatch.setattr(engines, "SLOWEST_ENCODING", 60)
    notices.subscribe(lambda notice: isinstance(notice, Heard) and commands.append(notice.command))
    host = bilingual_host(notices)
    recogniser = load_for_table(AUTO, print, lambda engine: engine.name == "vosk" or changed.set())
    korean, english = talk("다음 카드 여왕", voice="espeak:ko"), talk(0.1, "Alice drinks", "I call bullshit")

    def blocks():
        yield from np.array_split(np.concatenate([korean, english[:6400]]), 200)
        assert (recogniser.name, commands) == ("vosk", ["flip queen"])
        downloaded.set()
        assert changed.wait(120)
        yield from np.array_split(english[6400:], 200)

    for line in Transcriber(recogniser, host.company).follow(blocks()):
        host.hear(line)
    assert (recogniser.name, commands) == ("whisper-base", ["flip queen", "Alice drinks", "bullshit"])


def no_connection(name, **options):
    raise UserError(f"Could not download {name}.")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [((store, "fetch", no_connection), "Could not download"), ((engines, "SLOWEST_ENCODING", 0), "too slow")],
)
def test_vosk_stays_and_says_why(monkeypatch, fault, reason):
    monkeypatch.setattr(*fault)
    remarks, remarked = [], threading.Event()
    recogniser = load_for_table(AUTO, lambda text: (remarks.append(text), remarked.set()), print)
    assert remarked.wait(120)
    assert reason in remarks[0]
    assert recogniser.name == "vosk"


def test_with_no_vosk_and_whisper_at_hand_auto_starts_on_whisper(monkeypatch):
    store.fetch("whisper-base")
    monkeypatch.setattr(engines, "SLOWEST_ENCODING", 60)
    assert load_for_table(EngineChoice(), print, print).name == "whisper-base"
