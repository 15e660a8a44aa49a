"""Finding names and cards."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_host.language.names import called_by, romanised
from pyramid_host.reading.mentions import pieces_of, same_by_ear


def seats_in(text, *names, by_ear=False, nicknames=None):
    pieces = pieces_of(text, called_by(names, nicknames or {}), by_ear=by_ear)
    return [piece.seats for piece in pieces if piece.seats]


@pytest.mark.parametrize(
    ("text", "names", "seats"),
    [
        ("that's for Bob 2", ("Bob", "Bob 2"), [(1,)]),
        ("Big Man, then Big", ("Big", "Big Man"), [(1,), (0,)]),
        ("Mary, Jane", ("Mary", "Jane", "Mary Jane"), [(0,), (1,)]),
        ("player #2 is thirsty", ("Player", "Player #2"), [(1,)]),
        ("ZOE’s turn, o'brien", ("Zoë", "O’Brien"), [(0,), (1,)]),
        ("Natasha and 美玲", ("Наташа", "美玲"), [(0,), (1,)]),
        ("Jack has a jack, the jack of clubs", ("Jack",), [(0,)]),
    ],
)
def test_a_whole_name_wins(text, names, seats):
    assert seats_in(text, *names) == seats


def test_a_nickname_counts_but_never_takes_a_players_name():
    assert seats_in("Bobby and Al", "Bob", "Al", nicknames={"bob": ("Bobby", "Al")}) == [(0,), (1,)]


def test_spelling_tells_names_apart_only_when_typed():
    assert seats_in("John", "Jon", "John") == [(1,)]
    assert seats_in("John, Karol", "Jon", "John", "Carol", by_ear=True) == [(0, 1), (2,)]
    assert seats_in("Karen", "Carol", by_ear=True) == []
    assert same_by_ear("john drinks", called_by(("Jon", "John"), {})) == ["Jon drinks", "John drinks"]


@pytest.mark.parametrize(
    ("name", "said"), [("Дмитрий", "Dmitriy"), ("Νίκος", "Nikos"), ("محمد", "Mahamad"), ("Zoë", "Zoë")]
)
def test_names_of_other_scripts_can_be_said(name, said):
    assert romanised(name) == said


@pytest.mark.parametrize(
    ("text", "names", "seats"),
    [
        ("Alice and Tom", ("Alice Moreno", "Big Tom"), [(0,), (1,)]),
        ("Tom and Big", ("Big Tom", "Little Tom"), [(0, 1)]),
        ("Tom", ("Big Tom", "Tom"), [(1,)]),
    ],
)
def test_part_of_a_name_stands_for_every_player_that_it_fits(text, names, seats):
    assert seats_in(text, *names) == seats


def test_a_short_or_long_form_is_only_a_guess():
    pieces = pieces_of(
        "Tommy and Pri and Marky and Jessica", called_by(("Tom", "Priya", "Marcus", "Jess"), {})
    )
    assert [(piece.seats, piece.guessed) for piece in pieces[::2]] == [((seat,), True) for seat in range(4)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("twenty five", ["25"]),
        ("a hundred", ["100"]),
        ("thirty, two", ["30", "two"]),
        ("12 sixes", ["twelve", "six"]),
    ],
)
def test_a_number_of_several_words_is_one(text, numbers):
    assert [piece.number for piece in pieces_of(text, ()) if piece.number] == numbers


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=40))
def test_any_text_falls_into_pieces(text):
    assert all(piece.text for piece in pieces_of(text, called_by(("Al", "민수 2"), {}), by_ear=True))
