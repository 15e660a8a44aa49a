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


@pytest.mark.parametrize(
    ("outcome", "line", "given"),
    [
        ("proved", "Alice: Carol drinks four", []),
        ("proved", "Alice: four for Carol", []),
        ("busted", "Alice: so Bob drinks two", []),
        ("busted", "Alice: drink up Bob", []),
        ("proved", "Alice: one for Carol", [2]),
        ("proved", "Alice: Carol, drink from me", [2]),
    ],
)
def test_a_bystander_who_repeats_the_penalty_gives_nothing(outcome, line, given):
    table = Table()
    table.play(f"{CALLED};{outcome};{line}")
    assert [give.seat for give in table.state.gives] == given


@pytest.mark.parametrize(("answer", "sips"), [("fine", 1), ("cheers mate", 1), ("yeah?", 0), ("what?", 0)])
def test_a_name_alone_was_a_give_if_that_player_drinks(answer, sips):
    table = Table()
    table.type("flip four", "Bob: Carol", f"Carol: {answer}", "flip two")
    assert table.sips == [0, 0, sips]


@pytest.mark.parametrize(
    ("lines", "shares"),
    [
        ("Carol: Alice takes three and Bob gets the rest", [3, 1]),
        ("Carol: Alice, take three;Carol: Bob, take one;yes", [3, 1]),
        ("Carol: four to Alice and four to Bob", []),
    ],
)
def test_shares_are_read_in_either_order_and_must_add_up(lines, shares):
    table = Table("split = true\nrow_worth = [4, 8]")
    table.play(f"flip four;{lines}")
    assert [give.sips for give in table.state.gives] == shares


def test_a_give_can_be_taken_back_once_someone_has_put_the_card_right():
    table = Table()
    table.play("Alice: flip six;Bob: Alice drinks;Alice: sorry it's a nine;Bob: oh then I take that back")
    assert (table.state.flipped[-1].rank, table.state.gives) == (9, ())


@pytest.mark.parametrize(
    ("script", "sips", "flips"),
    [
        ("Alice: he's got it;Bob: nah you got me", [0, 2, 0], 1),
        ("Alice: he hasn't got it;Bob: nine of hearts", [0, 0, 4], 1),
        ("Alice: he's got it;Bob: six of hearts", [0, 0, 4], 2),
        ("Bob: you got me;Bob: nine of hearts", [0, 2, 0], 2),
    ],
)
def test_the_givers_own_word_overrules_an_onlookers(script, sips, flips):
    table = Table()
    table.play(f"{CALLED};{script}")
    assert (table.sips, len(table.state.flipped)) == (sips, flips)


def test_a_shown_card_bears_out_a_call_that_came_after_an_okay():
    table = Table()
    table.play("flip nine;Bob gives Carol;Carol: okay;Carol: wait no, I call bullshit;Bob: nine of diamonds")
    assert (table.sips, len(table.state.flipped)) == ([0, 0, 4], 1)


@pytest.mark.parametrize("answer", ["yes", "Alice: yeah it's a four", "Alice: four of clubs"])
def test_naming_a_missed_card_keeps_the_give_that_showed_it_was_missed(answer):
    table = Table()
    table.play(f"flip nine;Carol: I've got a four, Bob drinks;{answer}")
    assert (table.state.flipped[-1].rank, [give.seat for give in table.state.gives]) == (4, [1])


def test_a_player_who_answers_to_a_short_name_has_confirmed_it():
    table = Table(names=("Alice", "Bob", "Daniel"))
    table.play("flip nine;Bob: Dan, you drink;Daniel: fine, I'll take it")
    assert table.sips == [0, 0, 1]
