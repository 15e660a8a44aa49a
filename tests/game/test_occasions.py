import pytest

from pyramid_host.game import events as e
from pyramid_host.game.occasions import Kind, Occasion, occasions
from pyramid_host.game.ranking import ranking
from tests.game.wander import wander
from tests.table.seated import Table

ALICE, BOB, CAROL = range(3)
BLUFF, TRUTH = (f"Bob gives Alice; bullshit; {outcome}" for outcome in ("busted", "proved"))
TO_AND_FRO = "flip 2; Bob gives Alice; Alice gives Bob; flip 3; Bob gives Alice"


def on_each_card(*plays):
    return "; ".join(f"flip {rank}; {play}" for rank, play in enumerate(plays, 2))


def noticed(script, rules=""):
    table = Table(rules)
    table.play(script)
    return occasions(table.host.night.history.last)


@pytest.mark.parametrize(
    ("rules", "script", "occasion"),
    [
        ("", on_each_card(BLUFF, BLUFF, BLUFF), (Kind.THIRD_BLUFF, (BOB,), 3)),
        (
            "",
            on_each_card(BLUFF, BLUFF, "Alice drinks; bullshit; busted; Bob"),
            (Kind.THIRD_BLUFF, (BOB,), 3),
        ),
        ("", on_each_card(TRUTH, TRUTH, TRUTH), (Kind.WRONG_CALLS, (ALICE,), 3)),
        ("", on_each_card(TRUTH, TRUTH, TRUTH.replace("Alice", "Carol")), (Kind.HONEST_RUN, (BOB,), 3)),
        ("", f"{TO_AND_FRO}; Alice gives Bob", (Kind.GRUDGE, (ALICE, BOB), 4)),
        ("", "flip 2; flip 3; flip 4; flip 5", (Kind.QUIET_CARDS, (), 3)),
        ("rows = 2", "flip 2; flip 3; flip 4", (Kind.TOP_CARD, (), 0)),
        ("row_worth = [5, 5, 5, 5, 5]", on_each_card(TRUTH), (Kind.HUGE_CALL, (ALICE,), 20)),
        ("rows = 1\nrow_worth = [5]", on_each_card(BLUFF), (Kind.HUGE_BLUFF, (BOB,), 10)),
        ("rows = 1", "flip 2; next card; all correct", (Kind.PERFECT_MEMORY, (ALICE,), 4)),
        ("rows = 1", "flip 2; next card; four wrong", (Kind.FORGOT_ALL, (ALICE,), 4)),
        (
            "rows = 1",
            "flip 2; Bob plus one; Carol plus five; Alice plus one; Alice plus one",  # by way of a tie
            (Kind.NEW_LEADER, (BOB,), 1),
        ),
        ("", "flip 2; Bob plus one; Carol plus two; end game", (Kind.CROWN, (ALICE,), 0)),
        ("", "flip 2; Bob plus one; end game", (Kind.SHARED_CROWN, (ALICE, CAROL), 0)),
        ("", "flip 2; end game", (Kind.ALL_LEVEL, (ALICE, BOB, CAROL), 0)),
        (
            "",
            "flip 2; Alice sits out; flip 3; Alice joins; Bob plus one; Carol plus two; end game",
            (Kind.CROWN, (BOB,), 1),
        ),
    ],
)
def test_what_is_noticed_first(rules, script, occasion):
    assert noticed(script, rules)[0] == Occasion(*occasion)


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        (on_each_card(BLUFF, BLUFF, BLUFF, BLUFF), Kind.THIRD_BLUFF),
        (on_each_card(TRUTH, TRUTH, BLUFF, TRUTH), Kind.WRONG_CALLS),
        (on_each_card(TRUTH, TRUTH, "Carol drinks; bullshit; busted; Bob", TRUTH), Kind.HONEST_RUN),
        (on_each_card(*["Bob gives Alice"] * 4), Kind.GRUDGE),
        (on_each_card(TRUTH, f"Alice passes; {TRUTH}", TRUTH), Kind.WRONG_CALLS),
        (on_each_card(f"Bob plays for points; {BLUFF}"), Kind.CAUGHT),
        (on_each_card(BLUFF, BLUFF, f"{TRUTH}; change move 12 to busted"), Kind.THIRD_BLUFF),
        ("flip 2; Bob plus one; Carol plus five; Alice plus two", Kind.NEW_LEADER),
        ("end game", Kind.ALL_LEVEL),
    ],
)
def test_what_is_not_noticed(script, kind):
    assert kind not in [one.kind for one in noticed(script)]


@pytest.mark.parametrize("seed", range(6))
def test_only_winners_are_crowned_and_nobody_on_points_is_teased(seed):
    for history, _, _, outcome in wander(seed):
        if not history.last or outcome is not history.last.events:
            continue
        state = history.state
        for kind, seats, _ in occasions(history.last):
            if history.last.has(e.GameEnded):
                assert set(seats) == {one.seat for one in ranking(state) if one.place == 1}
            elif kind not in (Kind.PERFECT_MEMORY, Kind.HONEST_RUN, Kind.NEW_LEADER):
                players = [state.players[seat] for seat in seats]
                assert not any(one.for_points for one in players)
                assert state.care.family or not any(one.night.points for one in players)
