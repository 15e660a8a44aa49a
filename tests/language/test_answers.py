"""Questions, and what the host says so that none is needed."""

import pytest

from pyramid_host.language.moment import moment
from tests.table.seated import Table

GIVEN = "flip 7; flip jack; Bob gives Alice"
PAIR = "play bullshit; flip 7; Bob gives Alice and Carol; bullshit; bullshit"
BUS = "play one row; recall off; bus on; flip 7; Alice drinks; cheers; next card"
RECALLED = "play one row; flip 7; next card; 4 7 king 10; 4 7 10 king"


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ("why", "no ruling"),
        (f"{GIVEN}; why", "Row 1, and sideways makes 2."),
        (
            f"{GIVEN}; bullshit; proved; why",
            "Row 1, sideways makes 2, and a wrong call is 4 times as much: 8.",
        ),
        (
            f"{GIVEN}; bullshit; busted; flip 3; why",
            "Row 1 is worth 1. Before that, row 1, sideways makes 2,",
        ),
        ("flip 7; Alice drinks; bullshit; busted; why", "Row 1, and a caught bluff is double: 2."),
        (f"{PAIR}; busted; why", "the calls add up to 2, and a caught bluff is double: 4."),
        (f"limit six at once; {GIVEN}; bullshit; proved; why", "8. What is over the limit becomes points."),
        (f"{RECALLED}; why", "2 wrong, at 5 a miss, makes 10."),
        (
            f"{GIVEN}; the stakes",
            "Taking it is 2. A wrong call costs Alice 8, and a caught bluff costs Bob 4.",
        ),
        (f"{PAIR}; the stakes", "it costs Alice 2 and Carol 2. If not, it costs Bob 4."),
        ("flip 7; the stakes", "a wrong call costs 4, and a caught bluff costs 2."),
        (f"{GIVEN}; Carol drinks; who drinks", "Alice drinks 2 from Bob, or calls. Carol drinks 2 or calls."),
        ("limit three at once; flip 7; Bob gives Alice; the stakes", "costs Bob 2. Past 3 at once"),
        (f"{GIVEN}; bullshit; proved; flip 3; who drinks", "Alice drinks 8."),
        ("explain sideways", "2 sips instead of 1."),
        ("play one row; flip 7; next card; the stakes", "Each miss costs 5."),
        ("play one row; recall off; bus on; flip 7; next card; the stakes", "ace costs 1, 2, 3 or 4"),
        ("explain the rules", "Rows are worth 1 to 5 sips."),
        ("rows worth two two; explain the rules", "card by card, for 2 sips each."),
        ("bluff times one", "A caught bluff costs the same amount as the card."),
        ("flip 7; flip 8; one to Alice and one to Carol", "say: splits on"),
        ("flip 7; splits on; flip 8; one to Alice and one to Carol", "starts with the next deal"),
        (f"{GIVEN}; bullshit; busted; flip 3; Bob gives Carol; bullshit; busted; recap", "Bob twice."),
        ("sideways off; explain sideways", "No card lies sideways"),
        ("look for ten seconds; explain looking", "10 seconds"),
        ("flip 7; bluff times three; explain calling", "From the next deal: A caught bluff costs 3 times"),
        ("play bullshit; explain pairs", "show both"),
        ("miss costs three; explain the recall", "Each miss costs 3."),
        ("explain the bus", "bus on"),
        ("flip 7; bus on; explain the bus", "up to 20. That counts from the next deal."),
        (
            "play five cards; explain the deal",
            "5 cards each, from 1 deck. The pyramid has 5 rows, worth 1, 2,",
        ),
        ("limit six at once; explain passing", "points instead. Past 6 at once, sips become points."),
        ("splits on; explain splits", "must add up"),
        ("explain winning", "lowest tally"),
        ("play four rows; explain the house rules", "standard rules"),
        ("bus on; limit six at once; explain the house rules", "rides the bus. Past 6 at once"),
        ("sideways off; flip 7; standard rules; explain the house rules", "next deal: Sideways cards count"),
        ("flip 7; flip 8; which row", "13 cards to go."),
        (f"{BUS}; why", "Alice has the highest tally, 1,"),
        (BUS.replace("next card", "Alice sits out; next card; Alice joins"), "Alice rides the bus."),
        ("play three rows; undo", "Build 5 rows"),
        ("sideways off; undo", "every second card sideways"),
        ("play three cards; standard rules; undo", "Undone: standard rules. 3 cards each."),
        ("limit six at once; limit ten a night; no limit at once", "No limit at once."),
        ("limit ten a night; family mode on; family mode off", "We're playing for sips."),
        ("family mode on; limit six at once", "Past 6 at once"),
        ("flip 7; bus on; end game; deal again", "sideways. At the end, the highest tally rides the bus."),
        ("flip 7; pause; undo", "still paused"),
        ("everyone on; limit one a night; flip 7; everyone drinks; yes; everyone drinks; yes", "One each."),
        (f"{GIVEN}; bullshit; proved; flip 3; Carol gives Alice; bullshit; proved", "Swap it, Carol."),
        (RECALLED, "Four seven ten king. Alice drinks 10."),
        ("flip 7; Bob sits out; flip 8; Bob joins", "You keep your cards."),
        ("flip 7; Bob leaves; flip 8; Bob joins", "Take 4 cards"),
        ("Bob sits out; flip 8; Bob joins", "Take 4 cards"),
    ],
)
def test_an_answer_has_this_tables_numbers(script, answer):
    assert answer in Table().play(script)


def test_whoever_sits_out_uses_up_no_spares():
    table = Table()
    spares = table.state.spares
    assert "Take" not in table.play("flip 7; Bob sits out; Bob joins")
    assert (table.state.spares, table.state.discards) == (spares, 0)


def test_every_shown_card_is_to_be_replaced_aloud_and_on_the_screen():
    table = Table()
    table.type("be brief")
    for rank in (2, 3):
        assert "Swap" in table.play(f"flip {rank}; Bob gives Alice; bullshit; proved")
    shown = moment(table.host.script, table.state, table.host.night.history.last.events)
    assert shown.notes == ("Row 1 × 2 sideways × 4 wrong call = 8", "Bob, swap that card.")


def test_a_newcomer_is_taught_in_a_minute_whatever_the_rules():
    table = Table(
        "split = true\nrecall_suits = true\nlimit_per_penalty = 9\nlimit_per_player = 99\nbus = true"
    )
    said = table.play("look for ten seconds; bluff times three; explain the rules")
    assert len(said.split()) <= 130
    assert "no looking again" in said
    assert "Every second card lies sideways, and counts double" in said


def test_a_tally_that_is_set_higher_is_no_order_to_drink():
    table = Table()
    assert table.play("flip 7; Alice drinks; cheers; set Bob to nine") == "Bob has 9."
    shown = moment(table.host.script, table.state, table.host.night.history.last.events)
    assert shown.headline == "Bob has 9."
    assert table.type("who drinks").endswith("Alice drinks 1.")
    assert table.type("why") == "The table corrected a tally by 9."


def test_whoever_asks_what_they_owe_hears_of_their_own_gives():
    said = Table().play(
        "flip 7; Alice gives Bob; Bob gives Carol; Alice: who drinks; Carol: how many do I drink?"
    )
    assert said == "Carol drinks 1 from Bob, or calls."


def test_several_rules_in_one_line_give_one_way_to_build_the_pyramid():
    said = Table().type("play three rows, sideways off, play four rows, bus on")
    assert (said.count("Build"), "Build 4 rows" in said, "every second card" in said) == (1, True, False)
