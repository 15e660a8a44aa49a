import pytest

from tests.table.seated import Table

WRONG_CALL = "flip ace; flip two; Alice drinks; bullshit; proved"  # 8


@pytest.mark.parametrize(
    ("rules", "script", "sips", "points"),
    [
        ("limit_per_penalty = 3", WRONG_CALL, 3, 5),
        ("limit_per_player = 10", WRONG_CALL + "; Alice drinks; bullshit; proved", 10, 6),
        ("family = true", WRONG_CALL, 0, 8),
        ("", "Alice plays for points;" + WRONG_CALL, 0, 8),
        ("", "Alice plays for points; Alice plays for sips;" + WRONG_CALL, 8, 0),
        ("", WRONG_CALL + "; Alice passes", 0, 8),
        ("", WRONG_CALL + "; I pass", 0, 8),
        ("", WRONG_CALL + "; I pass; I pass", 0, 8),
        ("", WRONG_CALL + "; Alice drinks; I pass", 8, 2),
    ],
)
def test_sips_become_points(rules, script, sips, points):
    table = Table(rules)
    table.play(script)
    assert (table.sips[0], table.points[0]) == (sips, points)


def test_open_gives_count_towards_the_limit_when_they_are_announced():
    table = Table("limit_per_player = 3")
    assert "Alice drinks 1 and takes 1 point" in table.play("flip ace; flip two; Alice drinks; Alice drinks")


def test_someone_who_leaves_keeps_their_sips_and_skips_the_recall():
    table = Table("rows = 1")
    assert "Bob" in table.play("flip two; Alice drinks; cheers; Alice drinks; Alice leaves; next card")
    assert "Alice 1" in table.play("all correct; all correct")


def test_a_challenge_goes_when_its_challenger_does():
    table = Table()
    table.play("flip two; Alice drinks; bullshit; Alice sits out; flip three")
    assert (len(table.state.flipped), table.sips) == (2, [0, 0, 0])


def test_a_newcomer_takes_a_hand_and_can_be_renamed():
    table = Table()
    assert "Take 4 cards" in table.play("flip two; Big Tom joins")
    table.play("big tom drinks; rename big tom to Tom; Tom accepts")
    assert (table.state.players[3].name, table.sips[3]) == ("Tom", 1)


def test_a_newcomer_during_the_recall_waits_for_the_next_deal():
    table = Table("rows = 1")
    assert "next deal" in table.play("flip two; next card; Dave joins")
    assert table.state.recall_queue == (0, 1, 2)


def test_an_eighth_player_before_the_first_card_needs_a_second_deck():
    assert "2 decks" in Table(names="ABCDEFG").type("Hal joins")


def test_the_table_is_full_at_twenty():
    assert "full" in Table(names=[f"P{n}" for n in range(20)]).type("Dave joins")


def test_another_game_keeps_the_nights_tally_beside_its_own():
    table = Table()
    answer = table.play("flip two; Bob drinks; end game; play bullshit; flip two; Bob drinks; cheers; score")
    assert answer == "Standings: Alice 0, Carol 0, Bob 1. For the night: Alice 0, Carol 0, Bob 2."
