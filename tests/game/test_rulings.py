"""The worked numbers, and each ruling where the printed rules are silent."""

import pytest

from tests.table.seated import Table

BULLSHIT = 'game = "bullshit"'
FOUR = ("Alice", "Bob", "Carol", "Dave")


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        ("Bob gives Alice; cheers", [2, 0, 0]),
        ("Bob gives Alice; bullshit; show nine", [0, 4, 0]),
        ("Bob gives Alice; bullshit; show seven of clubs", [8, 0, 0]),
        ("Bob gives Alice; bullshit; proved", [8, 0, 0]),
        ("Alice drinks; bullshit; busted; it was Carol", [0, 0, 4]),
        ("Alice drinks", [0, 0, 0]),
        ("Alice drinks; Alice drinks; Bob drinks; flip two", [4, 2, 0]),
        ("Alice drinks; next card", [2, 0, 0]),
        ("Alice, take five; end game", [2, 0, 0]),
        ("Alice drinks; Bob drinks; bullshit; proved", [0, 8, 0]),
        ("Alice drinks; Bob drinks; Alice calls bullshit; proved", [8, 0, 0]),
        ("Alice drinks; Bob drinks; Alice calls bullshit; Bob calls bullshit; proved", [8, 0, 0]),
        ("Alice drinks; bullshit; Carol gives Bob; bullshit; proved; busted", [8, 0, 4]),
        ("Alice drinks; no, Bob; cheers", [0, 2, 0]),
        ("Bob gives Alice; bullshit; end game", [0, 0, 0]),
    ],
)
def test_a_two_sip_card_in_pyramid(script, sips):
    table = Table()
    table.play("flip ace; flip seven of hearts;" + script)
    assert table.sips == sips


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        ("Dave gives Alice; bullshit; proved", [2, 0, 0, 0]),
        ("Dave gives Alice and Bob; bullshit; show six and six", [1, 2, 0, 0]),
        ("Dave gives Alice and Bob; bullshit; show six and two; next card", [0, 0, 0, 2]),
        ("Dave gives Alice and Bob; bullshit; show two", [0, 0, 0, 2]),
        ("Dave gives Alice and Bob; bullshit; bullshit; busted", [0, 0, 0, 4]),
        ("Dave gives Alice and Bob; Alice accepts; bullshit; busted", [1, 0, 0, 2]),
        ("Dave gives Alice, Bob and Carol; bullshit; show 6 6 6", [1, 1, 2, 0]),
        ("Dave gives Alice; Dave gives Bob; bullshit; busted; next card", [0, 0, 0, 2]),
        ("Dave gives Alice; bullshit; proved; Dave gives Bob; bullshit; show six", [2, 2, 0, 0]),
        ("Alice and Bob drink; bullshit; bullshit; busted; Carol", [0, 0, 4, 0]),
        ("Dave gives Alice and Alice; bullshit; bullshit; busted", [0, 0, 0, 2]),
        ("Dave gives Alice and Alice; bullshit; bullshit; proved", [3, 0, 0, 0]),
    ],
)
def test_pairs_in_bullshit(script, sips):
    table = Table(BULLSHIT, FOUR)
    table.play("flip six;" + script)
    assert table.sips == sips


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        ("four seven king ten; four seven ten king", 10),
        ("4h 7h Kh 10h; 4s 7s Ks 10s", 0),
        ("two wrong", 10),
        ("four seven king ten; one wrong", 5),
        ("all wrong", 20),
    ],
)
def test_the_recall(script, sips):
    table = Table("rows = 1")
    assert "Bob" in table.play("flip two; next card;" + script)
    assert table.sips == [sips, 0, 0]


@pytest.mark.parametrize(
    ("rules", "before", "line", "explanation"),
    [
        ("", "", "Alice drinks", "No card is up"),
        ("", "flip two; next card", "Alice drinks", "No card is up"),
        ("", "flip two", "Alice gives Alice", "Nobody gives to themselves"),
        ("", "flip two", "Alice gives Bob and Carol", "one give each"),
        ("", "flip two; Alice gives Bob", "Alice gives Carol", "one give each"),
        ("", "flip two; Bob drinks; cheers", "bullshit", "no open give"),
        ("", "flip two; Bob drinks", "Alice calls bullshit", "Alice has no open give"),
        ("", "flip two; Bob drinks; bullshit", "flip three", "Bob's challenge"),
        ("", "flip two; Alice drinks; Bob drinks; bullshit; bullshit", "next card", "Bob's challenge"),
        ("", "flip two; Bob drinks; bullshit; busted", "next card", "who gave it"),
        ("", "flip two; Bob drinks; bullshit; busted", "Bob", "Nobody gives to themselves"),
        ("", "flip two", "show two", "Nobody has called"),
        ("", "flip two", "deal again", "14 cards to go"),
        ("", "flip two; Bob sits out", "Bob drinks", "Bob isn't playing"),
        ("", "Bob leaves", "Carol leaves", "one player"),
        ("", "", "bob joins", "Bob is already playing"),
        ("", "", "rename Bob to ALÍCE", "already a player called Alice"),
        ("", "", "undo", "nothing to undo"),
        ("", "flip two; undo; flip three", "redo", "nothing to redo"),
        ("family = true", "", "Bob plays for sips", "everyone plays for points"),
        ("rows = 1", "flip two", "flip three", "Say next card"),
        ("rows = 1", "flip two; next card", "flip three", "Alice"),
        ("rows = 1", "flip two; next card", "four seven ten king two", "A hand is 4 cards"),
        ("rows = 1", "flip two; next card", "five wrong", "only 4 cards"),
        ("rows = 1\nrecall_suits = true", "flip two; next card", "4 7 10 K", "Suits count"),
        ("split = true", "flip two", "Alice gives Bob and Carol", "only worth 1 sip"),
        (BULLSHIT, "flip two; Alice gives Bob and Carol; bullshit", "show two two two", "2 cards"),
        (BULLSHIT, "flip two", "Alice, Bob and Carol drink", "Nobody gives to themselves"),
    ],
)
def test_a_forbidden_command_is_explained_and_changes_nothing(rules, before, line, explanation):
    table = Table(rules)
    table.play(before)
    state = table.state
    assert explanation in table.type(line)
    assert table.state == state


def test_the_giver_is_asked_for_only_when_unnamed_and_failed():
    table = Table()
    assert "Who gave it?" not in table.play("flip two; Alice drinks; bullshit; proved")
    assert "Who gave it?" not in table.play("flip 3; Bob gives Alice; bullshit; busted")
    assert table.play("Alice drinks; bullshit; busted").endswith("Who gave it?")


@pytest.mark.parametrize(("answer", "flipped"), [("yes", 5), ("no", 4), ("flip eight", 5)])
def test_a_fifth_seven_is_asked_about(answer, flipped):
    table = Table()
    assert "Yes or no" in table.type(*["flip seven"] * 5)
    table.type(answer)
    assert (len(table.state.flipped), table.state.doubted) == (flipped, None)


def test_two_decks_hold_a_fifth_seven():
    table = Table("decks = 2")
    table.type(*["flip seven"] * 5)
    assert len(table.state.flipped) == 5


def test_the_discards_are_shuffled_when_the_last_spare_is_drawn():
    table = Table('rows = "max"')  # 52 - 12 - 36 leaves 4
    table.type("flip two")
    answers = [table.play(f"flip {rank}; Alice drinks; bullshit; proved") for rank in range(3, 8)]
    assert ["shuffle the discards" in answer for answer in answers] == [False, False, False, True, False]


def test_a_split_card_is_one_card_shared_out():
    table = Table("split = true\nrow_worth = [5]")
    table.play("flip two; Alice gives Bob and Carol; bullshit; show two")
    assert table.sips == [0, 3, 8]
