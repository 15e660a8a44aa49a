"""Finding names and cards, and filling a pattern with them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_host.language.names import romanised
from pyramid_host.understanding.mentions import called_by, pieces_of, same_by_ear
from pyramid_host.understanding.patterns import Role, filled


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


def test_a_pattern_takes_what_has_a_role_in_it():
    pieces = pieces_of("two sixes the lady of hearts", ())
    casting = (Role.NONE, Role.TWICE, Role.NONE, Role.MAIN, Role.NONE, Role.NONE)
    assert filled("{numbers}", pieces, casting, (), "") == ["six and six and queen of hearts"]
    assert filled("flip {number}", pieces, casting, (), "") == []


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=40))
def test_any_text_falls_into_pieces(text):
    assert all(piece.text for piece in pieces_of(text, called_by(("Al", "민수 2"), {}), by_ear=True))
