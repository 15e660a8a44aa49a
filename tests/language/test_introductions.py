import pytest

from pyramid_host.language.introductions import choice_in, corrected_name, introduction, listed_names, step_in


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
    found = introduction(text)
    assert (found and found.name) == name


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
    assert corrected_name(text) == name


def test_names_listed_for_the_table():
    assert listed_names("It's Alice, Bob and Mary Jane.") == ["Alice", "Bob", "Mary Jane"]
    assert listed_names("Alice Bob and Carol") == ["Alice", "Bob", "Carol"]
    assert listed_names("Mary Jane and Bob") == ["Mary Jane", "Bob"]
    assert listed_names("Big Tom Alice and Bob") == ["Big Tom", "Alice", "Bob"]
    assert len(listed_names("John Paul George and Ringo")) == 4
    assert listed_names("Fish and chips") == []


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Okay, that's everyone, let's play.", "everyone"),
        ("that's everyone let's play", "everyone"),
        ("Same as last time, please", "same"),
        ("Yeah.", "yes"),
        ("skip", "skip"),
        ("No, it's Freya", None),
        ("that's all I had for lunch", None),
    ],
)
def test_steps(text, step):
    assert step_in(text) == step


def test_the_game_and_its_rows():
    assert choice_in("Let's play bullshit with four rows") == ("bullshit", 4, True)
    assert choice_in("max rows") == (None, "max", True)
    assert choice_in("I had four beers") is None
