"""A tap on an outdated view does what it meant, or nothing."""

import pytest

from pyramid_host.errors import UserError
from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.game.step import step
from pyramid_host.screen.messages import Tap
from pyramid_host.screen.snapshots import KEPT
from pyramid_host.screen.table_view import table_view
from tests.screen.watched import Watched

BOB, CAROL = 1, 2
GIVEN = "flip 7; Alice gives Bob"
RECALLING = "flip 2; flip 3; flip 4; next card"


@pytest.mark.parametrize(
    ("before", "command", "meanwhile"),
    [
        (GIVEN, c.Accept(BOB, 0), "undo; Carol gives Bob"),  # which takes the same id
        (GIVEN, c.Challenge(BOB, 0), "undo; Alice gives Bob"),
        (GIVEN, c.Accept(BOB, 0), "flip 8; Alice gives Bob"),
        (GIVEN, c.Pass(BOB, 0), "no, Carol"),
        (GIVEN, c.Redirect(CAROL), "Dave gives Alice"),
        (f"{GIVEN}; cheers", c.Pass(BOB), "Carol gives Bob"),
        (f"{GIVEN}; cheers", c.Pass(BOB), "Carol gives Bob; cheers"),
        (f"{GIVEN}; bullshit; Carol gives Dave; bullshit", c.Proved(), "busted"),
        ("flip 7; Bob drinks; bullshit; busted", c.NameGiver(CAROL), "Alice; Dave drinks; bullshit; busted"),
        ("flip 7", c.Give((BOB,)), "flip 8"),
        ("flip 7", c.Give((BOB,)), "undo; flip 8"),
        ("flip 7", c.Give((BOB,), 0), "Bob drinks"),  # the same give, said aloud
        ("flip 7", c.Give((BOB,)), "Alice gives Bob; cheers"),
        (f"{GIVEN}; Carol gives Dave", c.DropMove(2), "missed a card"),
        (GIVEN, c.Plus(BOB, 2), "Bob plus two"),
        ("flip 7", c.Flip(Card(8)), "flip 8"),
        ("flip 7", c.Undo(), "Bob drinks"),
        (RECALLING, c.Misses(2), "all correct"),
        (RECALLING, c.Recall((Card(2),) * 4), "2 2 2 2"),
        ("Erin joins", c.Leave(4), "undo; Frank joins"),
        ("Erin joins", c.Leave(4), "undo"),
        ("flip 7", c.Give((BOB,)), "score;" * KEPT),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_tap_never_lands_on_something_else(before, command, meanwhile):
    table = Watched(before)
    tap = Tap(table.now.number, command)
    table.play(meanwhile)
    state = table.host.state
    with pytest.raises(UserError, match="Too late"):
        table.tap(tap)
    assert table.host.state is state


@pytest.mark.parametrize(
    ("before", "command", "meanwhile"),
    [
        (GIVEN, c.Accept(BOB, 0), "Carol gives Bob; Dave gives Alice; bullshit; score"),
        (GIVEN, c.Challenge(BOB, 0), "undo; redo"),
        (GIVEN, c.Give((0,), CAROL), "cheers; Erin joins"),
        (f"{GIVEN}; bullshit", c.Proved(), "Carol gives Dave; bullshit"),
        (RECALLING, c.Misses(2), "Dave sits out"),
        ("flip 7", c.Undo(), "score"),
        ("flip 7", c.Give((BOB,), 0), "Carol gives Bob"),
    ],
)
def test_what_others_do_meanwhile_does_not_spoil_a_tap(before, command, meanwhile):
    table = Watched(before)
    tap = Tap(table.now.number, command)
    table.play(meanwhile)
    expected = table.host.night.history.opening if command == c.Undo() else step(table.host.state, command)[0]
    table.tap(tap)
    assert table.host.state == expected


def test_the_same_tap_twice_counts_once():
    table = Watched("flip 7")
    tap = Tap(table.now.number, c.Give((BOB,)))
    table.tap(tap)
    table.tap(tap)
    assert len(table.host.state.gives) == 1


def test_a_tap_that_the_rules_forbid_is_refused_to_its_page_and_not_shown_as_done():
    table = Watched(GIVEN)
    with pytest.raises(UserError, match="one give each"):
        table.tap(Tap(table.now.number, c.Give((CAROL,), 0)), seat=0)
    assert table_view(table.now)["heard"]["verdict"] == "refused"
    table.play("Dave gives Carol")
    assert table_view(table.now)["heard"]["verdict"] == "act"


@pytest.mark.parametrize(
    "command", [c.Accept(BOB, 0), c.Give((BOB,), 0), c.Give((BOB,)), c.Undo(), c.Leave(0)]
)
def test_a_phone_speaks_only_for_its_player(command):
    table = Watched(GIVEN)
    with pytest.raises(UserError, match="not yours"):
        table.tap(Tap(table.now.number, command), seat=CAROL)
