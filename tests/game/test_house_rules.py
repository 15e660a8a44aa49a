"""Rules that are said aloud, uneven splits, and one for everyone."""

import random

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.refusals import Reason, Refused
from pyramid_host.game.state import Phase
from pyramid_host.game.step import step
from pyramid_host.game.versions import TABLES
from pyramid_host.language.canonical import canonical
from pyramid_host.storage.codec import command_fields, read_command
from pyramid_host.storage.house import House, check_table, settings_of
from pyramid_host.storage.rules_file import as_toml, parse_rules
from tests.game.wander import any_command
from tests.table.seated import Table

ODD = 'rows = 3\nrow_worth = "doubling"\nlook_seconds = 5\nwater_minutes = 9\nrecall = false\n'
ODD += "sideways = false\npairs = true\nsplit = true\nrecall_suits = true\nbus = true\neveryone = true"
SAID = {
    "": [
        ("play four rows", "rows", 4, "4 rows."),
        ("play max rows", "rows", "max", "As many rows as fit."),
        ("play five cards", "hand", 5, "5 cards each."),
        ("play two decks", "decks", 2, "2 decks."),
        ("sideways off", "sideways", False, "No sideways cards."),
        ("pairs on", "pairs", True, "A pair gives twice."),
        ("splits on", "split", True, "A card may be split"),
        ("recall off", "recall", False, "No recall."),
        ("suits on", "recall_suits", True, "Suits count"),
        ("bus on", "bus", True, "At the end, the highest tally rides"),
        ("everyone on", "everyone", True, "You may say everyone drinks"),
        ("wrong call times two", "challenger_multiplier", 2, "A wrong call costs double."),
        ("bluff times three", "giver_multiplier", 3, "A caught bluff costs 3 times as much."),
        ("miss costs three", "recall_penalty", 3, "A miss in the recall costs 3."),
        ("rows double", "row_worth", "doubling", "Each row is worth double"),
        (
            "rows worth one two four eight",
            "row_worth",
            (1, 2, 4, 8),
            "4 rows. The rows are worth 1, 2, 4, 8.",
        ),
        ("look for ten seconds", "look_seconds", 10, "10 seconds to look"),
        ("water every 30 minutes", "water_minutes", 30, "I'll mention water every 30 minutes."),
        ("limit six at once", "limit_per_penalty", 6, "Past 6 at once"),
        ("limit twenty a night", "limit_per_player", 20, "Past 20 a night"),
    ],
    ODD: [
        ("sideways on", "sideways", True, "Sideways cards count double."),
        ("pairs off", "pairs", False, "One give each"),
        ("splits off", "split", False, "No splitting"),
        ("recall on", "recall", True, "We end with the recall."),
        ("suits off", "recall_suits", False, "Suits don't count."),
        ("bus off", "bus", False, "No bus."),
        ("everyone off", "everyone", False, "No more everyone"),
        ("rows count up", "row_worth", "counting", "Each row is worth one more"),
        ("no time limit", "look_seconds", 0, "No time limit"),
        ("no water reminders", "water_minutes", 0, "No water reminders."),
    ],
}


@pytest.mark.parametrize("rules", SAID, ids=["standard", "odd"])
def test_a_rule_is_read_back_saved_and_undone(rules):
    table = Table(rules)
    opening = table.state
    for line, key, value, answer in SAID[rules]:
        assert table.type(line).startswith(answer)
        command, house = table.host.night.history.last.command, table.host.night.house
        assert isinstance(command, c.Setting)
        assert canonical(command, opening) == line
        assert read_command(command_fields(command)) == command
        assert settings_of(house)[key] == value
        assert parse_rules(as_toml(house).encode()).rules == house.rules == table.state.rules
        assert table.type("undo").startswith(f"Undone: {line}.")
        assert table.state == opening


def test_after_the_first_flip_a_rule_waits_for_the_next_deal():
    table = Table()
    assert table.play("flip 2; wrong call times 2").endswith("from the next deal.")
    table.play("play 3 rows; Bob gives Alice; bullshit; proved")
    assert (table.sips, table.state.layout.rows) == ([4, 0, 0], 5)
    table.play("end game; deal again; flip 2; Bob gives Alice; bullshit; proved")
    assert (table.sips, table.state.layout.rows) == ([6, 0, 0], 3)


@pytest.mark.parametrize(
    ("before", "line", "answer"),
    [
        ("", "play zero cards", "the least is 1"),
        ("", "play eleven cards", "the most is 10"),
        ("", "play zero rows", "the least is 1"),
        ("", "bluff times 99999", "the most is 20"),
        ("", "rows worth one zero", "the least is 1"),
        ("", "rows worth" + " 1" * 21, "too many rows"),
        ("", "sideways on", "already"),
        ("play nine rows", "play one deck", "would need 2 decks"),
        ("play one deck", "play nine rows", "would need 2 decks"),
        ("play one deck; play six rows", "play ten cards", "would need 2 decks"),
        ("rows worth one two", "play three rows", "covers only 2 rows"),
        ("", "unknown rule", "don't have that rule"),
    ],
)
def test_an_impossible_rule_is_explained_and_changes_nothing(before, line, answer):
    table = Table()
    table.play(before)
    state = table.state
    assert answer in table.type(line)
    assert table.state is state


def test_a_value_that_does_not_suit_its_rule_is_refused():
    table = Table()
    for rule, value in [("bus", 1), ("bus", None), ("hand", True), ("hand", (1, 2)), ("decks", "doubling")]:
        table.host.obey((c.SetRule(rule, value),))
        assert table.said.endswith("can't be set to that.")
    assert table.host.night.history.last is None


@pytest.mark.parametrize("seed", range(4))
def test_any_rules_that_are_taken_could_begin_a_night(seed):
    chance, state = random.Random(seed), Table().state
    for _ in range(150):
        try:
            state, _ = step(
                state, any_command(chance, state, chance.choice([c.SetRule, c.SetRule, c.SetRows]))
            )
        except Refused:
            continue
        check_table(House(state.rulebook, state.care, water_minutes=state.water_minutes), 3)


def test_version_2_changes_no_rows_during_a_deal():
    table = Table()
    table.type("flip two")
    with pytest.raises(Refused, match=Reason.ALREADY_DEALT):
        step(table.state, c.SetRows(3), TABLES[2])


SPLIT = "split = true\nrow_worth = [4, 6]\nsideways = false"


@pytest.mark.parametrize(
    ("rules", "script", "sips"),
    [
        (SPLIT, "three to Alice and one to Carol; next card", [3, 0, 1]),
        (SPLIT, "Bob gives 1 to Alice and 3 to Carol; Alice calls bullshit; proved", [4, 0, 3]),
        (SPLIT, "Bob gives three to Alice and one to Carol; Alice calls bullshit; busted", [0, 6, 0]),
        (
            SPLIT,
            "Bob gives three to Alice and one to Carol; Carol accepts; change to king; next card",
            [3, 0, 1],
        ),
        (SPLIT, "Bob gives three to Alice and one to Carol; drop the give to Carol; next card", [4, 0, 0]),
        (SPLIT, "three to Alice and two to Carol; next card", [0, 0, 0]),
        (SPLIT, "four to Alice and zero to Carol; next card", [0, 0, 0]),
        (SPLIT, "Bob gives three to Alice; next card", [4, 0, 0]),
        ('game = "bullshit"', "Bob gives three to Alice and one to Carol; next card", [1, 0, 1]),
    ],
)
def test_uneven_splits(rules, script, sips):
    table = Table(rules)
    table.play(f"flip 7; {script}")
    assert table.sips == sips


def test_a_repair_asks_before_it_drops_shares_that_no_longer_add_up():
    table = Table(SPLIT)
    said = table.play("flip 7; flip 8; Bob gives three to Alice and one to Carol; missed a card")
    assert "would drop “Bob gives three to Alice and one to Carol”" in said


def test_undo_answers_that_question_with_no():
    table = Table(SPLIT)
    table.play("flip 7; flip 8; Bob gives three to Alice and one to Carol; missed a card; undo; next card")
    assert table.sips == [3, 0, 1]


def test_everyone_is_asked_about_and_adds_one_each():
    table = Table("everyone = true", ("Alice", "Bob", "Carol", "Dave"))
    assert "Yes or no" in table.play("flip 2; Dave sits out; Carol plays for points; everyone drinks")
    table.play("no; everyone drinks")
    assert table.sips == [0, 0, 0, 0]
    assert table.type("yes") == "Everyone drinks 1. Carol takes 1 point."
    table.play("Alice passes; change to three")
    assert (table.sips, table.points) == ([0, 1, 0, 0], [1, 0, 1, 0])
    table.type("drop move two")
    assert (table.sips, table.points) == ([0] * 4, [0] * 4)


def test_without_its_rule_everyone_says_how_to_get_it():
    table = Table()
    assert "everyone on" in table.play("flip 2; everyone drinks")
    assert "next deal" in table.play("everyone on; everyone drinks")
    assert (table.sips, table.state.phase) == ([0, 0, 0], Phase.CARD_UP)


BUILD = "Build {0} rows face down, starting with {0} at the bottom, every second card sideways."


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ("play five cards", "5 cards each."),
        ("play five cards; undo; redo", "Redone. 5 cards each."),
        ("play two decks", "2 decks."),
        ("play four rows", f"4 rows. {BUILD.format(4)}"),
        ("play nine rows", f"9 rows. You need 2 decks. {BUILD.format(9)}"),
        ("play eight rows; Dave joins", "Dave is in. You need 2 decks."),
    ],
)
def test_before_the_first_flip_only_what_changes_of_the_deal_is_said(script, answer):
    table = Table()
    assert table.play(script) == f"{answer} Flip the first card and name it."
    assert "as before" in table.play("flip 2; end game; deal again")


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ("bus on; bus off", "No bus."),
        ("end game; rows worth one two; deal again; flip 2; play two rows", "2 rows."),
    ],
)
def test_a_rule_that_this_deal_has_already_is_read_back_and_does_not_wait(script, answer):
    assert Table().play(f"flip 2; {script}") == answer


def test_the_standard_rules_leave_the_rows_and_the_limits_and_can_be_undone():
    table = Table(f"{ODD}\nlimit_per_penalty = 6")
    odd = table.state.rules
    table.play("standard rules")
    assert (table.state.rules, table.state.care.limit_per_penalty) == (House().with_rules(rows=3).rules, 6)
    table.play("undo")
    assert table.state.rules == odd
