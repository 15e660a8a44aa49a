"""What is said after a ruling, and when the last card is done with. With the real network."""

import pytest

from tests.table.seated import Table

BULLSHIT = 'game = "bullshit"\nrows = 1'
CALLED = "flip nine;Bob gives Carol;bullshit"


@pytest.mark.parametrize(
    ("outcome", "line"),
    [
        ("busted", "Carol: drink Bob!"),
        ("busted", "Carol: Bob drinks"),
        ("proved", "Bob: drink up Carol"),
    ],
)
@pytest.mark.parametrize("rules", ["", BULLSHIT])
def test_telling_the_loser_to_drink_is_no_new_give(rules, outcome, line):
    table = Table(rules)
    table.play(f"{CALLED};{outcome};{line}")
    assert table.state.gives == ()


@pytest.mark.parametrize("line", ["Carol: and I've got a nine, so Bob drinks", "Alice: Bob drinks"])
def test_the_loser_may_still_be_given_the_card(line):
    table = Table()
    table.play(f"{CALLED};busted;{line}")
    assert [give.seat for give in table.state.gives] == [1]


@pytest.mark.parametrize(("first", "given"), [("Bob: I have an eight", [2]), ("Bob: lovely crisps", [])])
def test_a_name_alone_gives_only_after_its_speakers_claim(first, given):
    table = Table()
    table.type("flip eight", first, "Bob: Carol")
    assert [give.seat for give in table.state.gives] == given
    assert "Not just now" not in table.said


@pytest.mark.parametrize("answer", ["okay", "ok", "OK"])
def test_every_spelling_of_okay_accepts(answer):
    table = Table()
    table.play(f"flip nine;Bob gives Carol;Carol: {answer}")
    assert table.sips == [0, 0, 1]


@pytest.mark.parametrize("then", ["yes", "Bob: Carol drinks"])
def test_a_card_after_the_last_may_begin_a_new_deal(then):
    table = Table(BULLSHIT)
    assert "new deal" in table.play("flip queen;Alice: four of clubs")
    table.type(then)
    assert [card.rank for card in table.state.flipped] == [4]


def test_a_flip_that_is_typed_after_the_last_card_is_explained():
    table = Table(BULLSHIT)
    assert "finished" in table.play("flip queen;flip four")
    assert table.host.attention.question is None


def test_a_flip_bears_out_a_doubtful_deal_again():
    table = Table(BULLSHIT)
    table.play("flip queen")
    table.say({"deal again": 0.3})
    table.say("four of clubs")
    table.wait()
    assert table.taken()[-3:] == ["deal again?", "deal again", "flip four of clubs"]


def test_a_whole_hand_after_the_last_card_begins_the_recall():
    table = Table("rows = 1")
    table.play("flip queen;Alice: I think I have ace, four, jack, jack;Alice: ace, four, jack, queen")
    assert table.sips == [5, 0, 0]


def test_a_card_of_the_rank_that_is_up_is_new_once_that_has_sunk_in():
    table = Table()
    table.say("flip nine")
    table.say("nine of hearts", after=10)
    table.wait()
    assert len(table.state.flipped) == 2


@pytest.mark.parametrize(("first", "sips"), [("Bob: Carol", [0, 2, 0]), ("Bob: Alice", [0, 0, 0])])
def test_a_name_alone_was_a_give_if_that_player_calls(first, sips):
    table = Table()
    table.type("flip four", first, "Carol: bullshit", "Bob: I was lying")
    assert table.sips == sips


def test_a_newcomers_hello_is_a_yes_to_adding_them():
    table = Table()
    table.type("Alice: deal Zoe in", "hi I'm Zoe")
    assert table.state.players[-1].name == "Zoe"


@pytest.mark.parametrize(
    ("rules", "lines", "gives"),
    [
        ("", "flip two;flip seven;Alice: both to Bob", [(1, 2)]),
        ('game = "bullshit"', "flip ten;Alice: Bob and Carol drink", [(1, 1), (2, 1)]),
    ],
)
def test_a_house_that_splits_cards_may_still_give_them_whole(rules, lines, gives):
    table = Table(rules)
    table.play(f"splits on;{lines}")
    assert [(give.seat, give.sips) for give in table.state.gives] == gives
