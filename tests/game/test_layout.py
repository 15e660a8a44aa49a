from dataclasses import replace

import pytest

from pyramid_host.game.layout import lay_out
from pyramid_host.game.rules import BULLSHIT, PYRAMID


def worths(rules):
    return [slot.worth for slot in lay_out(rules, 3).slots]


def test_sideways_cards_alternate_across_rows():
    assert worths(PYRAMID) == [1, 2, 1, 2, 1, 4, 2, 4, 2, 6, 3, 6, 4, 8, 5]


def test_bullshit_has_no_sideways_cards():
    assert worths(replace(BULLSHIT, rows=3)) == [1, 1, 1, 2, 2, 3]


def test_rows_can_double_or_be_listed():
    assert worths(replace(BULLSHIT, rows=3, row_worth="doubling")) == [1, 1, 1, 2, 2, 4]
    assert worths(replace(BULLSHIT, rows=2, row_worth=(3, 10))) == [3, 3, 10]


@pytest.mark.parametrize(("players", "decks"), [(7, 1), (8, 2), (17, 2), (18, 3)])
def test_decks_cover_hands_pyramid_and_a_spare_each(players, decks):
    assert lay_out(PYRAMID, players).decks == decks


@pytest.mark.parametrize(("players", "decks", "rows"), [(3, None, 8), (4, None, 7), (7, None, 5), (7, 2, 11)])
def test_the_largest_pyramid_leaves_a_spare_each(players, decks, rows):
    layout = lay_out(replace(PYRAMID, rows="max", decks=decks), players)
    assert layout.rows == rows
    assert layout.spares >= players
