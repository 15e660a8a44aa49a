"""The meeting's stage of the reader, with the real network."""

import pytest

from pyramid_host.game import commands as c
from pyramid_host.hearing.lines import Line
from pyramid_host.language import requests as r
from pyramid_host.language.phrasebook import Phrasebook
from pyramid_host.language.wording import Wording
from pyramid_host.reading import loading
from pyramid_host.reading.scene import meeting
from pyramid_host.reading.verdict import decide

MEETING = meeting(Phrasebook(Wording()))


def meant(text, network=loading.network):
    reading = decide(Line(text, [], 0, 1), MEETING, network)
    return reading.options[0] if reading.verdict == "act" else ()


def names_in(text, kind):
    return [move.name for move in meant(text) if isinstance(move, kind)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hi, I'm Priya, and I'm ready to play.", "Priya"),
        ("hi i'm priya and i'm ready to play", "Priya"),
        ("hi on Hannah and I'm ready to play", "Hannah"),
        ("Um, hello everyone, my name is Mary Jane.", "Mary Jane"),
        ("hey this is Zoë", "Zoë"),
        ("Dave here, ready to play", "Dave"),
        ("I am O'Brien", "O'Brien"),
        ("Hi, I'm, uh, Summer", "Summer"),
        ("I'm starving", None),
        ("I'm never playing again", None),
        ("hey I'm totally ready", None),
        ("hi I'm so sorry", None),
        ("I'm ready to play", None),
        ("and I'm ready to play", None),
        ("Hi, I'm Bob's friend", None),
        ("it's Tuesday", None),
        ("I think I'm Batman", None),
        ("Hi, I'm " + "A" * 30, None),
    ],
)
def test_the_name_in_an_introduction(text, name):
    assert names_in(text, r.Introduce) == [name] * bool(name)


def test_the_sentence_that_the_host_suggests_needs_no_network():
    assert meant("hi I'm Priya and I'm ready to play", lambda: None) == (r.Introduce("Priya"),)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("No, it's Freya.", "Freya"),
        ("no Freya", "Freya"),
        ("Not Priya, Freya", "Freya"),
        ("No, F-R-E-Y-A", "Freya"),
        ("No, it's spelled J O N", "Jon"),
        ("No way", None),
        ("no way", None),
        ("no idea", None),
        ("No, Bob has the cards somewhere", None),
    ],
)
def test_a_corrected_name(text, name):
    assert names_in(text, r.CorrectName) == [name] * bool(name)


def test_names_listed_for_the_table():
    assert names_in("It's Alice, Bob and Mary Jane.", c.Join) == ["Alice", "Bob", "Mary Jane"]
    assert names_in("Alice Bob and Carol", c.Join) == ["Alice", "Bob", "Carol"]
    assert names_in("Mary Jane and Bob", c.Join) == ["Mary Jane", "Bob"]
    assert names_in("Big Tom Alice and Bob", c.Join) == ["Big Tom", "Alice", "Bob"]
    assert len(names_in("John Paul George and Ringo", c.Join)) == 4
    assert names_in("Fish and chips", c.Join) == []


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Okay, that's everyone, let's play.", r.Meet("everyone")),
        ("that's everyone let's play", r.Meet("everyone")),
        ("Same as last time, please", r.Meet("same")),
        ("Yeah.", c.Yes()),
        ("skip", r.Meet("skip")),
        ("No, it's Freya", r.CorrectName("Freya")),
        ("that's all I had for lunch", None),
    ],
)
def test_steps(text, step):
    assert meant(text)[:1] == (step,) * bool(step)


def test_the_game_and_its_rows():
    assert meant("Let's play bullshit with four rows") == (c.NewGame("bullshit"), c.SetRows(4))
    assert meant("max rows") == (c.SetRows(),)
    assert meant("I had four beers") == ()
