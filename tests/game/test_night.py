"""Rules that change while a night is played, its ranking and its awards."""

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.ranking import ranking
from pyramid_host.game.record import gives_between
from tests.table.seated import Table

FOUR = ("Alice", "Bob", "Carol", "Dave")
GAME = "flip 2; Bob drinks; flip 3; Carol drinks; flip 4; next card" + "; all correct" * 5


def places(table, night=False):
    return [(table.state.players[seat].name, place) for seat, _, place in ranking(table.state, night=night)]


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        (GAME, [("Alice", 1), ("Dave", 1), ("Bob", 3), ("Carol", 4)]),
        (GAME + "; Erin joins; Alice leaves", [("Alice", 1), ("Dave", 1), ("Bob", 3), ("Carol", 4)]),
        ("Alice leaves;" + GAME, [("Dave", 1), ("Bob", 2), ("Carol", 3)]),
        (
            GAME.replace("flip 3", "Alice leaves; flip 3"),
            [("Dave", 1), ("Bob", 2), ("Carol", 3), ("Alice", None)],
        ),
        (
            GAME.replace("next card", "next card; Alice leaves"),
            [("Dave", 1), ("Bob", 2), ("Carol", 3), ("Alice", None)],
        ),
        (
            GAME.replace("flip 3", "Erin joins; flip 3"),
            [("Alice", 1), ("Dave", 1), ("Bob", 3), ("Carol", 4), ("Erin", None)],
        ),
        (
            GAME.replace("flip 3", "Alice drinks; Alice sits out; next card; Alice joins; flip 3"),
            [("Dave", 1), ("Bob", 2), ("Carol", 3), ("Alice", None)],
        ),
        (
            GAME.replace("flip 3", "Alice drinks; Alice sits out; Alice joins; flip 3"),
            [("Dave", 1), ("Alice", 2), ("Bob", 2), ("Carol", 4)],
        ),
        (
            "flip 2; Bob drinks; Alice drinks; Alice sits out; end game",
            [("Carol", 1), ("Dave", 1), ("Bob", 3), ("Alice", None)],
        ),
        (
            "flip 2; Bob drinks; Alice leaves; end game",
            [("Carol", 1), ("Dave", 1), ("Bob", 3), ("Alice", None)],
        ),
    ],
)
def test_nobody_wins_by_being_away(script, wanted):
    table = Table("rows = 2", FOUR)
    table.play(script)
    assert places(table) == places(table, night=True) == wanted


def test_whoever_missed_a_game_is_not_in_it_and_does_not_win_the_night():
    table = Table("rows = 2")
    table.play(f"{GAME}; Alice sits out; deal again; {GAME}")
    assert (
        table.type("score")
        == "Standings: Bob 1, Carol 2. For the night: Bob 2, Carol 4. Missed part: Alice 0."
    )


def test_awards_are_for_this_game_and_go_to_all_who_called():
    table = Table("rows = 1\npairs = true", FOUR)
    table.play(
        "flip 2; Dave gives Alice and Bob; bullshit; bullshit; busted; next card" + "; all correct" * 4
    )
    assert "Alice and Bob caught Dave" in table.type("recap")
    table.play("deal again; flip 2; Dave gives Bob and Carol; bullshit; bullshit; proved; end game")
    recap = table.type("recap")
    assert "Worst call: Bob and Carol" in recap
    assert "Perfect" not in recap and "caught" not in recap


def test_gives_are_counted_by_giver_and_target():
    table = Table()
    table.play("flip 2; Bob gives Alice; Carol gives Bob; flip 3; Alice drinks; bullshit; busted; Bob")
    assert gives_between(table.state) == [(1, 0, 2), (2, 1, 1)]
    assert "Bob picked on Alice twice" in table.type("recap")


def test_rows_change_before_the_first_flip_and_keep_the_tally():
    table = Table()
    table.host.greet()
    assert "Build 3 rows" in table.play("Bob plus 2; play three rows")
    assert "4 rows. That counts from the next deal" in table.play("flip 2; play four rows")
    assert (table.state.layout.rows, table.sips) == (3, [0, 2, 0])


def test_limits_and_family_mode_change_at_any_time():
    table = Table()
    table.play("flip 2; Bob plus 4; limit five a night; Bob plus 4")
    assert (table.sips[1], table.points[1]) == (5, 3)
    assert "bluff" in table.play("family mode on; Alice drinks; help")
    assert "bullshit" in table.play("undo; undo; Alice drinks; help")


def test_family_standings_have_one_figure_each():
    assert "Bob 10 points." in Table().play("Bob plus 8; family mode on; Bob plus 2; score")


def test_a_new_rulebook_waits_for_the_next_deal():
    table = Table()
    table.type("flip 2")
    table.host.obey((c.SetRules(table.host.night.house.with_rules(rows=2).rulebook),))
    assert table.state.layout.rows == 5
    table.play("end game; deal again")
    assert table.state.layout.rows == 2


def test_people_come_and_go_during_a_pause():
    table = Table()
    table.play("flip 2; pause; Zoë joins; Bob leaves; rename Carol to Caz; Alice sits out")
    table.host.obey((c.Join("BOB"),))
    assert [table.state.players[seat].name for seat in table.state.playing] == ["Bob", "Caz", "Zoë"]


@pytest.mark.parametrize("spared", ["Alice passes", "Alice plays for points"])
def test_no_award_is_at_the_expense_of_someone_who_passed(spared):
    table = Table()
    table.play("flip 2; Bob gives Carol; bullshit; proved; Carol gives Alice; bullshit; busted")
    table.play("flip 3; Alice gives Bob; bullshit; busted; Bob gives Alice; bullshit; proved")
    recap = table.type("recap")
    assert "Worst call: Alice, for 8" in recap and "Bob caught Alice for 4" in recap
    recap = table.play(f"{spared}; recap")
    assert "Worst call: Carol, for 4" in recap and "Alice caught Carol for 2" in recap
    assert recap.endswith("Caught bluffing: Carol once.")
    assert "Worst call: Carol" in table.play("end game; deal again; recap")


def test_a_repair_leaves_a_tie_for_the_best_catch_as_it_would_have_been():
    game = "flip {}; Alice drinks; bullshit; show 9; {}; flip 3; flip 4; Alice gives Bob; bullshit; busted"
    true = Table().play(game.format(2, "Carol") + "; recap")
    assert "Alice caught Carol" in true
    assert Table().play(game.format(9, "") + "; change nine to two; Carol; recap") == true
