"""What the screen says about the last move, and about what is open."""

import pytest

from pyramid_host.game import commands as c
from pyramid_host.screen.table_view import table_view
from tests.screen.watched import Watched, labelled
from tests.table.seated import reading

RECALLING = "flip 2; flip 3; flip 4; next card"
RECALLED = f"{RECALLING}; all correct; one wrong; one wrong; two wrong"
CALLED = "flip 7; Alice gives Bob; bullshit"
PAIR_CALLED = "pairs on; flip 7; Bob gives Alice and Carol; Alice calls bullshit; Carol calls bullshit"


def view_after(script):
    return table_view(Watched(script).now)


@pytest.mark.parametrize(
    ("script", "headline"),
    [
        (RECALLED, "Alice wins!"),
        (f"{CALLED}; busted; Bob plus one; end game", "Carol and Dave win!"),
        ("flip 7; end game", "4 players win!"),
        (
            f"{RECALLED}; deal again; {RECALLING}; one wrong; all correct" + "; one wrong" * 2,
            "Bob won game 2.",
        ),
        ("end game", "Game over."),
    ],
)
def test_a_game_ends_on_its_winner(script, headline):
    assert view_after(script)["moment"]["headline"] == headline


def test_the_last_ruling_stands_beside_the_winner():
    shown = view_after(RECALLED)["moment"]
    assert (shown["detail"], shown["notes"]) == ("Dave drinks 10", ("2 wrong × 5 = 10",))


def test_the_bus_opens_on_its_rider_and_keeps_its_costs_in_view():
    shown = view_after(f"bus on; {RECALLED}")["moment"]
    assert (shown["headline"], shown["notes"][0]) == ("Dave rides the bus", "Dave drinks 10")
    riding = view_after(f"bus on; {RECALLED}; flip 5")["moment"]
    assert (riding["headline"], riding["notes"]) == ("Dave is safe", (shown["detail"],))


@pytest.mark.parametrize(
    ("script", "notes"),
    [
        (f"{CALLED}; proved", ("Row 1 × 4 wrong call = 4", "Alice, swap that card.")),
        (
            "flip 7; Bob drinks; bullshit; proved",
            ("Row 1 × 4 wrong call = 4", "Whoever gave it, swap that card."),
        ),
        (f"{PAIR_CALLED}; busted", ("Row 1 × 2 callers × 2 bluff = 4", "Bob, swap those cards.")),
        (
            f"limit three at once; {CALLED}; proved",
            ("Row 1 × 4 wrong call = 4 · limit 3", "Alice, swap that card."),
        ),
        (f"limit four at once; {CALLED}; proved", ("Row 1 × 4 wrong call = 4", "Alice, swap that card.")),
    ],
)
def test_a_ruling_has_its_sum_and_names_who_swaps(script, notes):
    shown = view_after(script)["moment"]
    assert (shown["notes"], shown["earlier"]) == (notes, "")


@pytest.mark.parametrize(
    "moves",
    [
        "proved; flip king",
        "proved; Bob passes",
        "show six; change to six",
        "proved; Bob gives Dave; bullshit; busted",
    ],
)
def test_a_ruling_outlasts_the_next_moves(moves):
    earlier = view_after(f"{CALLED}; {moves}")["moment"]["earlier"]
    assert earlier == "Before that, Bob: Row 1 × 4 wrong call = 4 · Alice, swap that card."


@pytest.mark.parametrize("moves", ["undo", "flip 8; Dave drinks; cheers; flip 9"])
def test_a_ruling_that_is_undone_or_old_is_gone(moves):
    assert view_after(f"{CALLED}; proved; {moves}")["moment"]["earlier"] == ""


def test_stakes_count_every_caller_and_name_the_limit():
    assert {give["hint"] for give in view_after(PAIR_CALLED)["gives"]} == {"Wrong call: 4 · Caught bluff: 4"}
    (give,) = view_after(f"limit three at once; {CALLED}")["gives"]
    assert give["hint"] == "Wrong call: 4 · Caught bluff: 2 · limit 3"


def test_a_challenge_asks_for_its_givers_card_and_suggests_no_other_rank():
    view = view_after(CALLED)
    assert labelled(view["dock"], "Show a card")["title"] == "What did Alice turn over?"
    assert "nine" not in " ".join(view["examples"])


def test_a_rule_that_waits_is_marked_and_is_named_when_undone():
    table = Watched("flip 7")
    assert not table.sheet("?rules")["hint"]
    table.send(do="Choose", key="challenger_multiplier", value=3)
    assert table.sheet("?rules")["hint"] == "From the next deal: A wrong call costs 3 times as much."
    table.play("undo")
    assert table_view(table.now)["moment"]["again"] == "Undone: A wrong call costs 3 times as much."


def test_family_mode_shows_nobodys_own_words():
    table = Watched("family mode on; flip 7")
    table.host.answer(reading("ignore", "get me a beer", speaker=0))
    table.host.answer(reading("act", "down it, Bob", ((c.Give((1,)),),)))
    assert [line["text"] for line in table_view(table.now)["lines"]] == ["flip seven", "…", "Bob scores"]


def test_a_long_line_keeps_its_end():
    table = Watched()
    table.host.answer(reading("ignore", "so anyway " * 40 + "and that is a king"))
    (line,) = table_view(table.now)["lines"]
    assert line["text"].endswith("that is a king") and len(line["text"]) < 130
