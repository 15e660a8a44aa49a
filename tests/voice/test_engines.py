"""The choice of an English voice on Windows and macOS, whose drivers cannot run here."""

from types import SimpleNamespace as Stub

import pytest
import pyttsx3

from pyramid_host.voice.engines import SystemEngine


def windows(*languages):
    def token(name, language):
        return Stub(Id=name, GetDescription=lambda: name, GetAttribute=lambda _: language or int("none"))

    tokens = [token(*pair) for pair in languages]
    return {"driver_name": "sapi5", "proxy": Stub(_driver=Stub(_tts=Stub(GetVoices=lambda: tokens)))}


def mac(*languages):
    voices = [Stub(id=name, name=name, languages=[language]) for name, language in languages]
    return {"driver_name": "nsss", "voices": voices}


@pytest.mark.parametrize(
    ("system", "usual", "chosen"),
    [
        (windows(("Hedda", "407"), ("Odd", None), ("Sam", "409;9")), "Hedda", "Sam"),
        (windows(("Zira", "409"), ("Hazel", "809")), "Hazel", "Hazel"),
        (mac(("Albert", "en_US"), ("Anna", "de_DE"), ("Samantha", "en_US")), "Anna", "Samantha"),
        (mac(("Anna", "de_DE"), ("Nameless", None)), "Anna", None),
    ],
)
def test_an_english_voice_is_chosen_or_its_lack_is_mentioned(monkeypatch, system, usual, chosen):
    settings = {**system, "voice": usual}
    driver = Stub(**system, connect=print, getProperty=settings.__getitem__, setProperty=settings.__setitem__)
    monkeypatch.setattr(pyttsx3, "init", lambda: driver)
    engine = SystemEngine("")
    assert (settings["voice"], "no English voice" in engine.remark) == (chosen or usual, chosen is None)
