"""Each repair, and each question, as a table would type it."""

import pytest

from pyramid_host.game.cards import BLANK, Card
from tests.table.seated import Table

FOUR = ("Marvin", "Sheila", "Priya", "Gordon")
BULLSHIT = 'game = "bullshit"'


def played(script, rules=""):
    table = Table(rules, FOUR)
    table.play(script)
    return table


def ranks(table):
    return [card.rank for card in table.state.flipped]


@pytest.mark.parametrize(
    ("script", "flipped", "sips"),
    [
        ("flip 8; no, it's a queen", [12], [0, 0, 0, 0]),
        ("flip 8; flip 8; flip 2; the eight was a three", [8, 3, 2], [0, 0, 0, 0]),
        ("flip 8; Gordon gives Priya; bullshit; 3; flip 2; change eight to three", [3, 2], [0, 0, 4, 0]),
        ("flip 8; Gordon gives Priya; bullshit; busted; change to three", [3], [0, 0, 0, 2]),
        ("flip 8; Priya drinks; bullshit; 8; flip 2; change eight to three; Gordon", [3, 2], [0, 0, 0, 2]),
        ("flip 8; Priya drinks; bullshit; 8; flip 2; change 8 to 3; nobody knows", [3, 2], [0, 0, 0, 0]),
        (
            "flip 8; Priya drinks; bullshit; 8; flip 2; change 8 to 3; change 2 to 4; Gordon",
            [3, 4],
            [0, 0, 0, 2],
        ),
        (
            "flip 8; Priya drinks; bullshit; 8; flip 2; change 8 to 3; Gordon; missed a card before the 3",
            [0, 3, 2],
            [0, 0, 0, 4],
        ),
        ("flip 7; flip 8; Priya drinks; cheers; missed a card", [7, 0, 8], [0, 0, 1, 0]),
        ("flip 8; Priya drinks; flip 2; flip 3; missed a card before the eight", [0, 8, 2, 3], [0, 0, 2, 0]),
        ("flip 7; flip 8; Priya drinks; flip 2; drop the eight", [7, 2], [0, 0, 1, 0]),
        ("flip 7; next card; flip 8; Priya drinks; cheers; there was no eight", [7], [0, 0, 1, 0]),
        ("flip 7; Priya drinks; flip 8; drop the eight; bullshit; proved", [7], [0, 0, 4, 0]),
        ("flip 7; Priya drinks; Priya accepts; no Marvin", [7], [1, 0, 0, 0]),
        ("flip 7; Priya drinks; flip 8; not Priya, Marvin", [7, 8], [1, 0, 0, 0]),
        ("flip 7; Priya drinks; bullshit; proved; no Marvin", [7], [4, 0, 0, 0]),
        (
            "flip 7; Marvin drinks; Priya drinks; bullshit; no, Marvin called it; 7; flip 2",
            [7, 2],
            [4, 0, 1, 0],
        ),
        ("flip 7; Sheila gives Marvin; Gordon gives Priya; bullshit; busted; no Marvin", [7], [0, 2, 0, 0]),
        ("flip 7; Marvin drinks; Priya drinks; bullshit; busted; Gordon; no Sheila", [7], [0, 2, 0, 0]),
        ("flip 7; Gordon gives Priya; bullshit; busted; no, it was Sheila", [7], [0, 2, 0, 0]),
        ("flip 7; Priya drinks; no, it was Sheila; cheers", [7], [0, 1, 0, 0]),
        ("flip 7; Priya drinks; bullshit; never mind, I'll drink; cheers", [7], [0, 0, 1, 0]),
        ("flip 7; Priya drinks; bullshit; busted; no idea; flip 2", [7, 2], [0, 0, 0, 0]),
        (
            "flip 5; Gordon gives Marvin; bullshit; king of clubs; no, that's the next card",
            [5, 13],
            [1, 0, 0, 0],
        ),
        (
            "flip 5; Marvin drinks; bullshit; K; that's the next card; Priya drinks; cheers; proved",
            [5, 13],
            [4, 0, 2, 0],
        ),
        ("Gordon plus two; Priya plus 30; Priya minus one; Gordon minus five", [], [0, 0, 29, 0]),
        ("flip 7; Priya drinks; cheers; flip 8; Marvin drinks; cheers; drop move 2", [7, 8], [2, 0, 0, 0]),
        (
            "flip 7; Gordon gives Priya; bullshit; proved; flip 8; change move 4 to busted",
            [7, 8],
            [0, 0, 0, 2],
        ),
        ("flip 7; flip 7; flip 7; flip 7; flip 7; yes; change move 5 to two", [7, 7, 7, 7, 2], [0, 0, 0, 0]),
        ("7h; seven of hearts; flip seven of hearts", [7], [0, 0, 0, 0]),
        ("7h; 2c; 7h; no", [7, 2], [0, 0, 0, 0]),
        ("7h; 2c; 7h; yes", [7, 2, 7], [0, 0, 0, 0]),
        ("flip king; king, Priya drinks; cheers", [13], [0, 0, 1, 0]),
        ("flip king; next card is a king, Priya drinks; cheers", [13, 13], [0, 0, 2, 0]),
        ("flip king; queen, Priya drinks; cheers", [13, 12], [0, 0, 2, 0]),
        ("flip king;" + "Priya drinks;" * 6 + "next card", [13], [0, 0, 3, 0]),
        ("flip king; Priya drinks; Priya drinks;" + "Marvin drinks;" * 3 + "next card", [13], [2, 0, 2, 0]),
        ("flip 7; Priya drinks; bullshit; Priya sits out; Priya joins; flip 8; proved", [7], [0, 0, 4, 0]),
        ("flip 7; Gordon gives Priya; Gordon leaves; bullshit; busted; flip 8", [7, 8], [0, 0, 1, 0]),
        ("flip 7; Gordon gives Priya; Gordon sits out; bullshit; busted", [7], [0, 0, 0, 2]),
    ],
)
def test_the_game_goes_on_as_the_table_has_it(script, flipped, sips):
    table = played(script)
    assert (ranks(table), table.sips) == (flipped, sips)


def test_a_repair_says_whose_tally_changed_and_one_undo_takes_it_back():
    table = played("flip 8; Gordon gives Priya; bullshit; 3; flip 2; Sheila drinks")
    before = table.state
    assert table.type("change eight to three").endswith("Tally: Priya up 4, Gordon down 2.")
    mended = table.state
    table.type("undo")
    assert table.state == before
    table.type("redo")
    assert table.state == mended


TWO_DRINKS = "flip 7; Priya drinks; cheers; flip 2; Priya drinks; cheers"
PROVED = "flip 7; Gordon gives Priya; bullshit; proved"


@pytest.mark.parametrize(
    ("script", "sips", "points"),
    [
        (f"{TWO_DRINKS}; Priya passes; no Marvin", [2, 0, 1, 0], [0, 0, 0, 0]),
        (f"{TWO_DRINKS}; I pass; no Marvin", [0, 0, 1, 0], [2, 0, 0, 0]),
        (f"{TWO_DRINKS}; Priya passes; drop move 5", [0, 0, 1, 0], [0, 0, 0, 0]),
        (f"{TWO_DRINKS}; Priya passes; missed a card; change move 1 to 3", [0, 0, 1, 0], [0, 0, 1, 0]),
        (f"{PROVED}; I pass; change move 4 to busted", [0, 0, 0, 2], [0, 0, 0, 0]),
        (f"{PROVED}; I pass; missed a card", [0, 0, 0, 0], [0, 0, 8, 0]),
        ("Priya plus 1; Priya plus 2; Priya passes; drop move 2", [0, 0, 1, 0], [0, 0, 0, 0]),
        ("Priya plus 1; Marvin plus 2; Priya passes; change move 2 to Priya", [0, 0, 2, 0], [0, 0, 1, 0]),
        ("flip 7; Priya drinks; flip 8; Priya passes; drop the 8", [0, 0, 0, 0], [0, 0, 1, 0]),
    ],
)
def test_a_pass_belongs_to_its_drink(script, sips, points):
    table = played(script)
    assert (table.sips, table.points) == (sips, points)


def test_a_flip_that_was_missed_goes_in_before_its_gives_also_in_a_pause():
    table = played("flip 7; Priya drinks; Gordon gives Marvin; bullshit; show king; pause")
    assert "no name yet" in table.type("missed a card before move 3")
    assert (ranks(table), table.sips) == ([7, 0], [0, 0, 1, 4])
    table.play("resume; Sheila gives Priya; bullshit")
    assert "no name yet" in table.type("show king")
    table.play("change to king; show king")
    assert (ranks(table), table.sips) == ([7, 13], [8, 0, 9, 0])


def test_two_answers_change_places():
    table = played("flip 7; Gordon gives Priya; Sheila gives Marvin; Priya accepts; bullshit; busted")
    assert "“Marvin calls bullshit” is now “Priya calls bullshit”" in table.type("change move 4 to Marvin")
    assert table.sips == [1, 0, 0, 2]


def test_the_bluffer_who_was_named_goes_with_the_call():
    script = "flip 7; Priya drinks; Marvin drinks; Priya accepts; bullshit; busted; Sheila"
    assert played(f"{script}; change move 4 to Marvin").sips == [1, 2, 0, 0]


def test_either_name_of_a_pair_is_corrected():
    table = played(
        "flip 6; Gordon gives Sheila and Priya; flip 7; change move 2 from Sheila to Marvin", BULLSHIT
    )
    assert table.sips == [1, 0, 1, 0]


TWO_GIVERS = "flip 7; Gordon gives Priya; Sheila gives Marvin; bullshit; busted; flip 8"


@pytest.mark.parametrize(
    ("script", "repair", "other_move", "sips"),
    [
        (
            "flip 7; Gordon gives Priya; flip 8; Gordon gives Marvin; cheers",
            "drop the 8",
            "Gordon gives Marvin",
            [0] * 4,
        ),
        (TWO_GIVERS, "Sheila gave move 2", "to “Gordon gives Marvin”", [0, 0, 1, 2]),
        (f"{TWO_GIVERS}; pause", "Gordon gave move 3", "to “Sheila gives Priya”", [0, 0, 1, 2]),
        (
            "flip 7; Priya drinks; Marvin drinks; Priya calls bullshit; proved",
            "missed a card before move 3",
            "Priya calls",
            [0, 0, 1, 0],
        ),
    ],
)
def test_a_repair_that_touches_another_move_says_which_and_asks_first(script, repair, other_move, sips):
    table = played(script)
    before = table.state
    assert other_move in table.type(repair)
    table.type("no")
    assert table.state == before
    table.type(repair)
    assert other_move in table.type("yes").replace("is now", "to")
    assert table.sips == sips


def test_an_edit_of_the_tally_keeps_the_night_the_sum_of_its_games():
    table = played("Priya plus 9; flip 2; end game; deal again; Priya plus 1; Priya minus 5; Priya plus 5")
    assert (table.state.players[2].game.sips, table.sips[2]) == (5, 14)


@pytest.mark.parametrize(
    ("script", "line", "explanation"),
    [
        ("", "change to queen", "No card has been flipped"),
        ("flip 7", "drop the eight", "no eight"),
        ("flip 7", "change to seven", "how it is already"),
        ("flip 7", "no Marvin", "Nobody has given"),
        ("flip 7; Gordon gives Priya; cheers", "no Gordon", "themselves"),
        ("flip 7; Priya drinks", "drop the challenge", "Nobody has called"),
        ("flip 7; Priya drinks", "that's the next card", "name the next card"),
        ("flip 7; Priya drinks", "Marvin and Gordon drink", "one give each"),
        ("flip 7; Priya plus one; Erin joins", "change move 2 to Erin", "hadn't joined"),
        ("flip 7; Priya drinks; bullshit; busted; Gordon; Erin joins", "no Erin", "hadn't joined"),
        ("flip 7", "drop move 2", "no such move"),
        ("flip 7", "change move 1 to proved", "can't be changed"),
        ("flip 7", "Priya minus one", "nothing to take"),
        ("flip 7; flip 8; flip 9", "missed a card", "no room"),
        ("flip 7; flip 8; flip 9; next card; two wrong", "drop the eight", "unfinished"),
        ("flip 7; flip 8; flip 9; next card; two wrong", "pass", "Sheila, say blank"),
        ("flip 7; flip 8; flip 9; next card; two wrong", "Marvin recalls", "no turn left"),
        ("flip 7; end game; deal again", "drop the seven", "No card has been flipped"),
    ],
)
def test_a_repair_that_cannot_be_made_is_explained(script, line, explanation):
    table = played(script, "rows = 2")
    state = table.state
    assert explanation in table.type(line)
    assert table.state == state


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        ("four; seven; ten; king; four seven; king; ten", [10, 0, 0, 0]),
        ("four seven; four seven ten king; 4 7 10 K", [0, 0, 0, 0]),
        ("four blank ten king; four seven ten king", [5, 0, 0, 0]),
        ("four, no idea, ten, king; four blank ten king", [5, 0, 0, 0]),
        ("Sheila goes first; one wrong; two wrong", [10, 5, 0, 0]),
        ("4 7 10 K; Marvin sits out; one wrong; Marvin joins; 4 7 10 Q", [5, 5, 0, 0]),
        ("all correct; all correct; all correct; Gordon sits out; Gordon joins; two wrong", [0, 0, 0, 10]),
        ("two wrong; Marvin passes", [0, 0, 0, 0]),
        ("two wrong; one wrong; change move 2 to three wrong", [15, 5, 0, 0]),
        ("two wrong; one wrong; drop move 2; all correct", [0, 5, 0, 0]),
    ],
)
def test_the_recall(script, sips):
    assert played("flip 2; next card;" + script, "rows = 1").sips == sips


def test_sitting_out_before_the_recall_does_not_skip_it():
    table = played("flip 2; Gordon sits out; next card; all correct; Gordon joins", "rows = 1")
    assert table.state.recall_queue == (1, 2, 3)


@pytest.mark.parametrize(("cards", "sips"), [("six; six", [0, 1, 2, 0]), ("six; two", [0, 0, 0, 2])])
def test_a_pair_comes_one_card_at_a_time(cards, sips):
    assert played("flip six; Gordon gives Sheila and Priya; bullshit;" + cards, BULLSHIT).sips == sips


def test_a_missed_card_can_be_named_later():
    table = played("flip 7; missed a card")
    assert table.state.flipped == (BLANK, Card(7))
    table.type("change move 1 to four of clubs")
    assert table.state.flipped == (Card(4, "c"), Card(7))


def test_an_edit_of_the_tally_keeps_to_the_limit_and_can_be_taken_off_again():
    table = played("Gordon plus 9; Gordon plus 3", "limit_per_player = 10")
    assert (table.sips[3], table.points[3]) == (10, 2)
    table.type("Gordon minus 3")
    assert (table.sips[3], table.points[3]) == (9, 0)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Priya drinks; bullshit; busted; end game", "penalty of 2 sips is waived"),
        ("Priya drinks; bullshit; end game", "Priya's challenge is dropped"),
        ("Priya drinks; Marvin drinks; bullshit; bullshit; proved", "Whoever gave Priya"),
        ("Priya drinks; Marvin drinks; bullshit; bullshit; busted", "Who gave Marvin"),
        ("Priya drinks; Priya drinks; bullshit", "gave Priya the second one"),
        ("Gordon gives Priya; bullshit; busted", "Priya is off the hook"),
    ],
)
def test_the_host_says_what_the_table_could_not_know(script, words):
    assert words in played("flip 7;" + script).said


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's it worth?", "The queen is up, for 4 sips."),
        ("which row", "Row 2 of 3, worth 2 sips. Card 1 of 2. 2 cards to go."),
        ("who are we waiting for?", "Waiting on Priya: take it, or call bullshit."),
        ("cards so far", "Seven, blank, two, queen. That's 4 of 6."),
        ("score for Gordon", "Gordon has 3."),
    ],
)
def test_a_question_gets_one_short_answer_and_changes_nothing(question, answer):
    table = played("flip 7; flip 2; missed a card; flip Q; Priya drinks; Gordon plus 3", "rows = 3")
    state = table.state
    assert (table.type(question), table.state) == (answer, state)
