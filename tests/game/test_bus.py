import pytest

from pyramid_host.game.state import Phase
from tests.game.wander import wander
from tests.table.seated import Table

BUS = 'game = "bullshit"\nrows = 1\nbus = true\n'
ABOARD = "flip 7; Bob drinks; next card"


def riding(script="", rules=""):
    table = Table(BUS + rules)
    table.play(f"{ABOARD}; {script}".strip("; "))
    return table


def test_the_highest_tally_rides_after_the_recall_and_of_equals_the_first():
    table = Table("rows = 1\nbus = true")
    assert "Bob rides the bus" in table.play("flip 7; next card; all correct; one wrong; one wrong")
    assert "Game over" in table.play("flip jack; stop the bus")
    assert (table.sips, table.state.phase) == ([0, 6, 5], Phase.GAME_OVER)


@pytest.mark.parametrize(
    ("script", "sips", "left"),
    [
        ("flip 2", 1, 6),
        ("flip jack; flip queen; flip king; flip ace", 11, 13),
        ("flip ace; flip ace; flip ace; flip ace; flip ace", 21, 15),
        ("flip jack of hearts; flip jack of hearts", 2, 7),
        ("flip king; Bob passes", 1, 9),
        ("flip king; undo", 1, 7),
        ("flip king; change to two", 1, 6),
        ("flip 2; flip king; Bob passes; change two to jack", 2, 9),
        ("flip king; flip 2; drop the king", 1, 6),
        ("flip king; missed a card", 4, 8),
        ("flip 2; stop the bus; undo", 1, 6),
        ("flip 2; Alice drinks; deal again; next card", 1, 6),
        ("flip king; drop the seven", 4, 9),
        ("flip king; missed a card before the seven", 4, 9),
    ],
)
def test_a_ride(script, sips, left):
    table = riding(script)
    assert (table.sips, table.state.ride.cards_left, table.state.phase) == ([0, sips, 0], left, Phase.BUS)


@pytest.mark.parametrize("script", ["flip 2; " * 7, "flip jack; " * 20, "stop the bus", "Bob sits out"])
def test_how_a_ride_ends(script):
    table = riding(script)
    assert "Bob is off the bus" in table.said
    assert table.state.phase is Phase.DEAL_OVER


def test_limits_apply():
    table = riding("flip ace", "limit_per_penalty = 3")
    assert (table.sips, table.points) == ([0, 4, 0], [0, 1, 0])


def test_dealing_again_does_not_skip_the_bus():
    assert "bus comes first" in Table(BUS).play("flip 7; deal again")


def test_a_repair_that_shortens_the_ride_asks_before_it_drops_a_card():
    table = riding("flip jack; " + "flip 2; " * 6 + "flip 9; change jack to three")
    assert "would drop “flip nine”" in table.said
    table.type("yes")
    assert (table.sips, table.state.phase) == ([0, 1, 0], Phase.DEAL_OVER)


def test_a_repair_of_the_highest_tally_moves_the_ride():
    assert riding("flip king; no Carol").sips == [0, 0, 4]


def test_a_turn_in_the_recall_is_kept_until_the_bus_leaves():
    away = "flip 7; next card; all correct; one wrong; Carol sits out"
    table = Table("rows = 1\nbus = true")
    assert "Carol rides" in table.play(f"{away}; Carol joins; two wrong")
    table = Table("rows = 1\nbus = true")
    table.play(f"{away}; flip 2; Carol joins")
    assert (table.state.phase, table.state.ride.rider) == (Phase.BUS, 1)


def test_a_ride_is_on_only_while_it_has_cards_and_a_rider():
    riding_states = [h.state for seed in range(12) for h, *_ in wander(seed) if h.state.phase is Phase.BUS]
    assert riding_states
    for state in riding_states:
        assert 0 < state.ride.cards_left <= state.ride.length <= 20
        assert state.ride.rider in state.playing
        assert not (state.cards_left or state.gives or state.recall_queue)
