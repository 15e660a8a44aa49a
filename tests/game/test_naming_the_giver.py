"""Answers and outcomes that say whose give they are about, and the repairs that go with them."""

import pytest

from pyramid_host.game import commands as c
from tests.table.seated import Table

NAMES = ("Tom", "Will", "Jess", "Marcus")
TWO_FOR_JESS = "flip 7; Tom gives Jess; Will gives Jess"
TWO_CALLS = "flip 7; Will gives Marcus; bullshit; Tom gives Jess; bullshit"
PAIR = "play bullshit; flip 7; Tom gives Marcus and Jess"


def played(script):
    table = Table(names=NAMES)
    table.play(script)
    return table


@pytest.mark.parametrize(
    ("script", "sips", "still_open"),
    [
        (f"{TWO_FOR_JESS}; Jess calls bullshit on Tom; busted", [2, 0, 0, 0], 1),
        (f"{TWO_FOR_JESS}; Jess accepts from Tom; bullshit; busted", [0, 2, 1, 0], 0),
        (f"{TWO_FOR_JESS}; Jess accepts from Marcus", [0, 0, 0, 0], 2),
        (f"{TWO_CALLS}; Tom proved", [0, 0, 4, 0], 1),
        (f"{TWO_CALLS}; Tom busted; proved", [2, 0, 0, 4], 0),
        (f"{TWO_CALLS}; Tom shows nine", [2, 0, 0, 0], 1),
        (f"{TWO_CALLS}; Jess busted", [0, 0, 0, 0], 2),
        ("flip 7; Jess drinks; bullshit; Tom busted", [2, 0, 0, 0], 0),
        (f"{TWO_CALLS}; Tom shows nine; change to nine", [0, 0, 4, 0], 1),
        (f"{TWO_CALLS}; Tom busted; change move 6 to proved", [0, 0, 4, 0], 1),
        (f"{TWO_CALLS}; Tom busted; proved; missed a card", [4, 0, 0, 8], 0),
        (f"{TWO_CALLS}; Tom busted; Marcus gave it", [0, 0, 0, 2], 1),
        (f"{TWO_CALLS}; Tom busted; drop the give to Jess", [0, 0, 0, 0], 1),
        ("flip 7; Jess drinks; bullshit; Tom busted; Will gave it", [0, 2, 0, 0], 0),
        ("flip 7; Marcus drinks; flip 8; Marcus drinks; flip 9; drop the give to Marcus", [0, 0, 0, 1], 0),
        (f"{PAIR}; Jess accepts; Marcus accepts; drop the give to Marcus", [0, 0, 1, 0], 0),
        (f"{PAIR}; Jess accepts; drop the give to Jess", [0, 0, 0, 0], 1),
        (f"{PAIR}; Jess calls bullshit; proved; drop the give to Marcus", [0, 0, 2, 0], 0),
        (f"{PAIR}; Marcus calls bullshit; busted; drop the give to Marcus", [0, 0, 0, 0], 1),
        ("flip 7; Will plus five; set Will to two", [0, 2, 0, 0], 0),
        ("flip 7; Will drinks; cheers; set Will to four; change to eight", [0, 4, 0, 0], 0),
        ("flip 7; Will plus three; end game; deal again; set Will to two", [0, 5, 0, 0], 0),
    ],
)
def test_the_named_give_is_the_one_that_changes(script, sips, still_open):
    table = played(script)
    assert (table.sips, len(table.state.gives)) == (sips, still_open)


def test_a_tap_settles_a_later_challenge_whose_giver_is_unknown():
    table = played("flip 7; Marcus drinks; bullshit; Jess drinks; bullshit")
    table.host.obey((c.Proved(give=1),))
    table.type("missed a card")
    assert (table.sips, table.state.challengers) == ([0, 0, 8, 0], (3,))


def test_a_nickname_belongs_to_one_player():
    table = played("call Tom Tommy")
    assert table.said == "Tommy is Tom."
    table.play("call Will Tommy; call Jess Marcus")
    assert [player.nicknames for player in table.state.players] == [(), ("Tommy",), (), ()]
