"""A hand that comes card by card, amid talk. With the real network."""

import pytest

from pyramid_host.game.commands import Undo
from pyramid_host.hearing.lines import Candidate
from pyramid_host.hearing.masking import in_noise
from tests.reading.test_reader import ALICE, BOB, RECALL, table_at

SEATS = {"Alice": ALICE, "Bob": BOB}


def after(script, how, table=None):
    table = table or table_at(RECALL)
    for line in script.split(";"):
        name, text = line.split(": ")
        if how == "typed":
            table.type(line)
        else:
            table.say(text, after=0.8, speaker=SEATS[name])
    table.wait()
    return table


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    "script",
    [
        "Alice: first one is a jack;Alice: next one is a three;"
        "Alice: then an eight;Alice: last one is an ace",
        "Alice: jack three eight;Bob: jack three eight one more;Alice: ace",
        "Alice: jack three;Alice: so jack three and then eight;Alice: and the last one's an ace",
        "Alice: I think it starts with a jack;Bob: she's sweating;Alice: then I had a three;Alice: eight ace",
        "Alice: jack three eight;Alice: fourth is an ace I'm fairly sure",
        "Alice: jack three nine ace;Bob: no the third was an eight",
    ],
)
def test_a_hand_is_named_in_any_parts(script, how):
    state = after(script, how).state
    assert (state.recall_queue[0], [card.rank for card in state.remembered]) == (ALICE, [11, 3, 8, 1])


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    "script",
    [
        "Alice: jack yes;Alice: come on three;Alice: three;"
        "Alice: damn a nine not an eight;Alice: and the ace",
        "Alice: yeah jack three eight ace final answer;Bob: turn them then;Alice: jack three nine ace",
        "Bob: that's a jack;Bob: that's a three;Bob: that's a nine;Alice: a nine;Bob: and an ace",
    ],
)
def test_only_the_cards_that_are_turned_over_count(script, how):
    table = after(f"Alice: jack three eight ace;{script}", how)
    assert (table.sips[ALICE], table.state.recall_queue[0], table.state.naming) == (5, BOB, ())


@pytest.mark.parametrize(
    ("script", "ranks"),
    [
        ("jack three;jack three", [11, 3, 11, 3]),
        ("seven;seven four;king", [7, 7, 4, 13]),
        ("Alice: seven;Alice: seven and a four;Alice: king", [7, 7, 4, 13]),
        ("jack;blank blank blank ace", [0, 0, 0, 1]),
    ],
)
def test_a_pair_and_cards_that_are_typed_to_the_host_are_not_taken_for_repeats(script, ranks):
    table = table_at(RECALL)
    table.play(script)
    assert [card.rank or 0 for card in table.state.remembered] == ranks


def test_a_friend_may_turn_over_the_last_card():
    script = (
        "Alice: jack three eight ace;Alice: jack three;Alice: there's the eight;Bob: and the last is a two"
    )
    table = after(script, "aloud")
    assert (table.sips[ALICE], table.state.recall_queue[0]) == (5, BOB)


def test_cards_are_not_lost_to_the_talk_that_follows_them():
    table = after("Alice: jack three;Alice: hang on let me think", "aloud")
    assert [card.rank for card in table.state.naming] == [11, 3]


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize("result", ["jack three nine ace", "one wrong"])
def test_a_hand_that_was_said_twice_and_then_turned_is_not_the_next_players(result, how):
    twice = "Alice: jack three eight ace;" * 2
    table = after(f"{twice}Alice: {result}", how)
    table.type("yes")
    assert (table.sips[:2], table.state.recall_queue[0], table.state.remembered) == ([5, 0], BOB, ())


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_the_next_player_may_have_much_the_same_hand(how):
    table = after("Alice: jack three eight ace;" * 2 + "Bob: jack three nine ace", how)
    assert (table.sips[ALICE], [card.rank for card in table.state.remembered]) == (0, [11, 3, 9, 1])


@pytest.mark.parametrize(("named", "is_asked"), [("ace", True), ("two", False)])
def test_in_noise_an_eight_may_be_the_ace_that_was_named(named, is_asked):
    table = table_at(RECALL)
    table.play(f"four seven ten {named}")
    table.say(dict(in_noise([Candidate("four seven ten eight", 9.0)], contrast=12)))
    table.wait()
    assert (table.taken()[-1].endswith("?"), table.sips[ALICE]) == (is_asked, 0 if is_asked else 5)


def test_in_a_quiet_room_an_eight_is_an_eight():
    heard = [Candidate("four seven ten eight", 9.0)]
    assert in_noise(heard, contrast=30) == heard


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize("between", [", ", ";Alice: "])
def test_a_count_that_sums_up_a_turned_hand_is_not_the_next_players(between, how):
    table = after(f"Alice: jack three eight ace;Alice: jack three nine ace{between}one wrong", how)
    assert (table.sips[:2], table.state.recall_queue[0]) == ([5, 0], BOB)


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_another_players_hand_is_not_charged_as_the_one_that_is_turned_over(how):
    assert after("Alice: jack three eight ace;Bob: mine are ten four two seven", how).sips[ALICE] == 0


def test_a_count_straight_after_naming_a_hand_is_no_slip():
    assert after("Alice: seven seven;Alice: then an ace and a five;Alice: ah one wrong", "aloud").sips[0] == 5


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_a_card_that_is_named_by_its_place_blanks_no_other(how):
    state = after("Alice: I know I start with a king because he looks like my dad", how).state
    assert ([card.rank for card in state.naming], state.remembered) == ([13], ())


@pytest.mark.parametrize(("pause", "turn"), [(0.4, ALICE), (4.0, BOB)])
def test_a_friend_who_says_a_hand_straight_back_has_not_turned_it_over(pause, turn):
    table = table_at(RECALL)
    table.say("jack three eight ace", speaker=ALICE)
    table.say("jack three eight ace", after=pause, speaker=BOB)
    table.wait()
    assert table.state.recall_queue[0] == turn


def test_a_whole_hand_is_not_given_up_unasked():
    assert after("Alice: I only know the outside ones", "aloud").state.remembered == ()


def test_a_blank_stays_when_another_card_is_put_right():
    table = after("Alice: jack blank nine ace;Alice: sorry, the nine is an eight", "typed")
    assert [card.rank or 0 for card in table.state.remembered] == [11, 0, 8, 1]


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    "script",
    [
        "Bob: three six nine ten",
        "Bob: king jack two three",
        "Bob: I don't remember any of them",
        "Alice: jack;Bob: four six nine ten",
    ],
)
def test_the_next_players_hand_is_not_charged_to_one_who_has_not_turned_over(script, how):
    table = after(f"Alice: jack three eight ace;{script}", how)
    assert (table.sips[ALICE], table.taken()[-1]) == (0, "Bob recalls?")


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_its_result_shows_whose_hand_it_was(how):
    table = after("Alice: jack three eight ace;Bob: four six nine ten;Bob: missed one", how)
    assert table.sips[:2] == [0, 5]
    assert "Alice's turn" in table.said


@pytest.mark.parametrize(("how", "answer"), [("typed", ""), ("aloud", "yes")])
def test_a_hand_that_was_said_twice_can_still_be_turned_card_by_card(how, answer):
    """Aloud the four come as one list, which would charge at once."""
    cards = ";".join(f"Alice: {card}" for card in ("jack", "three", "nine", "ace"))
    table = table_at(RECALL)
    table.play("jack three eight ace;jack three eight ace")
    after(cards, how, table).type(answer)
    assert table.sips[ALICE] == 5


def test_a_typed_ah_is_no_ace_of_hearts_among_words():
    assert after("Alice: two five king eight;Alice: two, five, king, ah, seven", "typed").sips[ALICE] == 5


@pytest.mark.parametrize("gap", [0.8, 4.0])
@pytest.mark.parametrize("cards", ["queen four nine queen", "five jack five five", "two two two two"])
def test_a_rank_that_comes_again_is_another_card(cards, gap):
    table = table_at(RECALL)
    for card in cards.split() * 2:
        table.say(card, after=gap, speaker=ALICE)
    table.wait()
    assert (table.state.recall_queue[0], table.state.record.perfect_recalls) == (BOB, {ALICE})


@pytest.mark.parametrize("remark", ["yeah", "keep going", "okay"])
def test_a_friends_word_between_two_cards_loses_neither(remark):
    state = after(f"Alice: king;Bob: {remark};Alice: five;Bob: {remark};Alice: nine and a two", "aloud").state
    assert [card.rank for card in state.remembered] == [13, 5, 9, 2]


@pytest.mark.parametrize(("more", "taken"), [("jack", "ace ten six jack?"), ("jack two", "ten six jack two")])
def test_a_doubtful_first_card_is_asked_about_if_the_hand_needs_it_even_after_a_silence(more, taken):
    table = table_at(RECALL)
    table.say({"ace": 4.0, "pay us": 4.5}, speaker=ALICE)
    table.wait()
    table.say("ten six", after=0.5, speaker=ALICE)
    table.say(more, after=1.0, speaker=ALICE)
    table.wait()
    assert table.taken() == [taken]


def test_cards_that_are_held_back_do_not_replace_those_that_the_game_has():
    table = table_at(RECALL)
    table.play("queen")
    after("Alice: two;Alice: seven five;Alice: queen", "aloud", table)
    assert [[card.rank for card in cards] for cards in (table.state.remembered, table.state.naming)] == [
        [12, 2, 7, 5],
        [12],
    ]


def test_a_table_that_turns_the_cards_over_answers_the_question_about_them():
    table = table_at(RECALL)
    table.say({"six ten ace four": 7.0, "six ten eight four": 6.8}, speaker=ALICE)
    assert table.taken() == ["six ten ace four?"]
    after("Bob: that's a six;Bob: that's a ten;Bob: there's the ace;Bob: and a two", "aloud", table)
    assert (table.sips[ALICE], table.state.recall_queue[0]) == (5, BOB)


def test_a_hand_that_is_undone_on_the_screen_leaves_no_draft():
    table = after("Alice: jack three;Alice: eight ace", "aloud")
    table.host.obey((Undo(),))
    after("Alice: two five;Alice: nine king", "aloud", table)
    assert ([card.rank for card in table.state.remembered], table.sips[ALICE]) == ([2, 5, 9, 13], 0)


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_a_slip_in_mid_hand_is_put_right_and_the_hand_goes_on(how):
    state = after("Alice: four seven ten;Alice: no wait nine and a king", how).state
    assert [card.rank for card in state.remembered] == [4, 7, 9, 13]


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    "talk", ["Bob: so seven eight king two", "Alice: seven eight king two yeah that's it"]
)
def test_a_hand_that_is_only_said_back_has_not_been_turned_over(talk, how):
    table = after("Alice: seven eight king two", how)
    assert after(talk, how, table).state.recall_queue[0] == ALICE


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_a_card_that_is_hoped_for_has_not_been_turned_over(how):
    script = (
        "Alice: queen four eight ace;Bob: queen four eight;Alice: ace for chips come on;Bob: it's a three"
    )
    assert after(script, how).sips[ALICE] == 5


def test_a_hand_with_a_blank_is_not_perfect_unasked():
    table = after("Alice: jack blank blank ten;Alice: all correct", "aloud")
    assert table.taken()[-1] == "all correct?"
