"""What a line means, given who says it and what came before. Typed, with the real network."""

import pytest

from tests.table.seated import Table

NAMES = ("Alice", "Bob", "Carol", "Dave", "Will")
TWO_GIVES = "flip nine;Bob gives Alice;Dave gives Carol"
TWO_CALLS = f"{TWO_GIVES};Alice calls bullshit;Carol calls bullshit"
CALLED = "flip nine;Bob gives Alice;bullshit"


def taken(script, names=NAMES):
    """For its last line."""
    table = Table(names=names)
    table.play(script)
    return table.taken()


@pytest.mark.parametrize(
    ("script", "meant"),
    [
        ("flip nine;Bob gives Alice;Dave gives Alice;Alice calls Bob", "Alice calls bullshit on Bob"),
        (f"{TWO_GIVES};Alice: I'll take it", "Alice accepts"),
        (f"{TWO_GIVES};Alice: yeah, alright then", "Alice accepts"),
        (f"{TWO_GIVES};Alice: I'm going to have to call bullshit", "Alice calls bullshit"),
        (f"{TWO_CALLS};Dave's got it", "Dave proved"),
        (f"{TWO_CALLS};Dave was lying, it's a six", "Dave busted"),
        (f"{CALLED};Bob was lying, it's a six", "Bob busted"),
        (f"{CALLED};Bob was lying, and the next card is a six", "Bob busted;flip six"),
        ("flip nine;Bob gives Alice;well I'm handing mine straight over to Carol then", "Carol drinks"),
        (f"{TWO_CALLS};Dave: okay, I was lying", "Dave busted"),
        (f"{CALLED};oh no, it's a six", "show six"),
        (f"{CALLED};Bob: oh no, it's a six", "show six"),
        ("flip nine;Bob gives Alice;Carol: me too", "Carol gives Alice"),
        ("flip nine;Bob gives Alice;Alice: right back at you, Bob, drink", "Alice gives Bob"),
        ("flip nine;Alice takes one, Carol takes one", "Alice drinks;Carol drinks"),
        (
            "splits on;flip two;flip three;flip four;flip five;flip six;flip king;"
            "Alice gets three, Bob gets one",
            "three to Alice and one to Bob",
        ),
        (f"{TWO_CALLS};Carol: busted", "Dave busted"),
        ("flip nine;Bob plus twenty five", "Bob plus 25"),
        ("flip nine;Bob plus five;make Bob's total three", "set Bob to three"),
        ("flip nine;flip two;missed a card;no, change it back", "undo"),
        (
            "flip nine;Bob gives Alice;Alice calls bullshit and Bob shows a nine",
            "Alice calls bullshit;Bob shows nine",
        ),
        ("flip nine;Bob gives Will, Will calls, Bob has it", "Bob gives Will;Will calls bullshit;Bob proved"),
        ("flip nine;Carol drinks, and what's the score?", "Carol drinks;score"),
    ],
)
def test_moves_have_their_actors(script, meant):
    assert taken(script) == meant.split(";")


@pytest.mark.parametrize(
    "script",
    [
        "flip nine;Bob's girlfriend drinks",
        "flip nine;Bob and Dave have both got nines",
        "flip nine;Alice drinks;I will get you back",
        "flip nine;Bob gives Alice;Dave: fine, I'll drink my own then",
        f"{CALLED};We just got money!",
        f"{CALLED};On his arrival he was received by King Charles",
    ],
)
def test_talk_charges_nobody(script):
    assert taken(script) == []


def test_part_of_a_name_is_that_player():
    assert taken("flip nine;Tom gives Alice", ("Alice Moreno", "Big Tom")) == ["Big Tom gives Alice Moreno"]


def test_a_short_form_is_asked_about_once_and_then_remembered():
    table = Table(names=("Tom", "Bob", "Carol"))
    assert table.play("flip nine;Bob gives Tommy") == "Is Tommy Tom?"
    table.play("yes;flip two;Tommy drinks;cheers")
    assert table.sips == [3, 0, 0]


@pytest.mark.parametrize(
    ("line", "meant"), [("BOB : cheers", ["Bob accepts"]), ("Zed: flip two", ["flip two"])]
)
def test_a_name_and_a_colon_say_who_speaks(line, meant):
    assert taken(f"flip nine;Bob drinks;Alice drinks;{line}") == meant


@pytest.mark.parametrize(
    ("script", "meant"),
    [
        ("flip nine;Alice: K", "flip king"),
        (f"{CALLED};Bob: 7h", "show seven"),
        ("play one row;flip nine;next card;Alice: A 5 J 10", "ace five jack ten"),
        ("flip nine;Alice: Bobby is Bob", "call Bob Bobby"),
    ],
)
def test_shorthand_and_short_names_are_read_as_meant(script, meant):
    assert taken(script) == [meant]


def test_a_name_that_fits_two_players_is_asked_about():
    table = Table(names=("Big Tom", "Little Tom", "Jess"))
    assert "Big Tom or Little Tom?" in table.play("flip nine;Jess: Tom drinks")
    table.play("Little Tom;next card")
    assert table.sips == [0, 1, 0]


@pytest.mark.parametrize("line", ["you drink", "I give up", "everyone drinks two"])
def test_an_ordinary_word_is_not_called_a_stranger(line):
    assert "Nobody here" not in Table().play(f"flip nine;Alice: {line}")


def test_a_card_named_twice_in_a_breath_is_one_card():
    table = Table(names=NAMES)
    table.play("flip two;Alice: Second row. King, I mean jack, jack of diamonds.")
    assert [card.rank for card in table.state.flipped] == [2, 11]


@pytest.mark.parametrize("line", ["okay that's everyone then", "same as last time", "leave out the ice"])
def test_the_words_of_the_meeting_are_talk_once_the_game_is_on(line):
    table = Table(names=NAMES)
    assert "Not just now" not in table.play(f"flip nine;{line}")


IN_THE_RECALL = "play one row;flip nine;next card"


@pytest.mark.parametrize(
    ("line", "meant"), [("a king", "king"), ("Alice: and a five", "five"), ("a 5", "five")]
)
def test_an_article_is_no_ace(line, meant):
    assert taken(f"{IN_THE_RECALL};{line}") == [meant]


def test_a_hand_named_out_of_turn_is_its_speakers():
    table = Table(names=NAMES)
    table.play(f"{IN_THE_RECALL};Bob: four seven ten king;Bob: four seven king ten;Alice: one wrong")
    assert table.sips == [5, 10, 0, 0, 0]


@pytest.mark.parametrize("line", ["Bob: Alice says four seven ten king", "Bob: she says four seven ten king"])
def test_a_hand_passed_on_for_its_player_stays_theirs(line):
    assert taken(f"{IN_THE_RECALL};{line}") == ["four seven ten king"]


@pytest.mark.parametrize(
    ("line", "meant"),
    [("Bob: I take that back", "drop move 2"), ("Bob: actually make that Dave", "change move 2 to Dave")],
)
def test_second_thoughts_are_about_the_speakers_own_give(line, meant):
    assert taken(f"{TWO_GIVES};{line}") == [meant]


def test_whoever_is_called_by_name_need_not_be_asked_for():
    table = Table(names=NAMES)
    table.play("flip nine;Alice drinks;Alice calls bullshit on Bob;busted;change to ten")
    assert table.sips == [0, 2, 0, 0, 0]


def test_a_pair_is_not_halved_where_cards_may_be_split():
    table = Table(names=NAMES)
    table.play("play bullshit;splits on;flip two;Bob gives one to Alice and one to Carol;next card")
    assert table.sips == [1, 0, 1, 0, 0]


def test_nobody_is_asked_for_a_move_that_the_same_line_has_made():
    said = Table(names=NAMES).play("flip nine;Bob gives Alice;Alice calls bullshit and Bob shows a nine")
    assert "show your" not in said
    assert "Alice drinks 4" in said


@pytest.mark.parametrize(("answer", "cards", "sips"), [("yes", 1, 4), ("no", 2, 1)])
def test_a_giver_who_names_the_rank_again_is_asked_whether_they_were_called(answer, cards, sips):
    table = Table(names=NAMES)
    assert "Did Alice call?" in table.play("flip nine of clubs;Bob gives Alice;Bob: nine of hearts")
    table.play(answer)
    assert (len(table.state.flipped), table.sips[0]) == (cards, sips)


def test_a_long_run_of_typed_moves_loses_none():
    line = "flip 9, Bob gives Alice, Alice calls, busted, flip 4, Carol gives Will, Will calls, proved"
    table = Table(names=NAMES)
    table.play(line)
    assert table.sips == [0, 2, 0, 0, 8]


def test_counting_sets_no_rule():
    assert taken("one, two, three, four, five") == []


def test_a_rule_that_holds_already_does_not_stop_the_next():
    table = Table(names=NAMES)
    table.play("bluff times two and wrong call times three")
    assert table.state.rules.challenger_multiplier == 3


def test_taking_it_back_after_a_call_takes_back_the_call():
    assert taken(f"{TWO_GIVES};Carol gives Bob;Bob: bullshit;Bob: I take that back") == ["undo"]


@pytest.mark.parametrize("name", ["alice", "Ana de Souza"])
def test_a_name_in_small_letters_is_given_to_like_any_other(name):
    line = f"flip nine;Bob: Sorry {name}, that one's for you."
    assert taken(line, (name, "Bob", "Carol")) == [f"Bob gives {name}"]


def test_a_correction_in_a_pause_takes_nothing_back():
    table = Table(names=NAMES)
    table.play(f"{CALLED};proved;pause;No wait, he hasn't got it;yes")
    assert table.sips[0] == 4


@pytest.mark.parametrize("question", ["worth of the next", "which row"])
def test_no_cards_are_to_come_once_the_game_is_ended(question):
    said = Table().play(f"flip nine;end game;{question}")
    assert "to go" not in said
    assert "next card" not in said


@pytest.mark.parametrize(
    ("names", "script", "meant"),
    [
        (("Jo", "Dan", "Dani"), "Jo: Dan I'm giving you this one", "Jo gives Dan"),
        (("Player 1", "Player 2", "Player 3"), "player one gives player two", "Player 1 gives Player 2"),
    ],
)
def test_a_give_goes_to_the_player_who_was_named(names, script, meant):
    assert taken(f"flip nine;{script}", names) == [meant]


def test_a_jack_in_a_list_of_players_is_no_card():
    table = Table(names=("Jack", "Alice", "Bob"))
    table.play("flip nine;Bob: Jack and Alice, drink up")
    assert len(table.state.flipped) == 1


@pytest.mark.parametrize(
    ("rules", "word"), [('sip = "gulp"\nsips = "gulps"', "gulps"), ("family = true", "points")]
)
def test_the_houses_word_for_sips_is_understood(rules, word):
    table = Table(rules)
    table.play(f"flip nine;Bob should have 5 {word}")
    assert table.taken() == ["set Bob to five"]


def test_a_nickname_from_the_rules_stays_with_a_renamed_player():
    table = Table('[nicknames]\nAlice = ["Captain"]')
    table.play("rename Alice to Zoe;flip nine;Captain drinks")
    assert table.taken() == ["Zoe drinks"]


@pytest.mark.parametrize("line", ["I won't call bullshit", "I don't think you're lying"])
def test_a_denied_call_is_no_call(line):
    assert "Alice calls bullshit" not in taken(f"flip nine;Bob gives Alice;Alice: {line}")


@pytest.mark.parametrize(
    ("before", "cards"),
    [
        ("flip nine of clubs", 2),
        ("flip nine of clubs;Bob gives Alice;cheers", 2),
        ("flip nine;Bob gives Alice;cheers", 2),
        ("flip nine of hearts;Bob gives Alice;cheers", 1),
        ("flip nine", 1),
    ],
)
def test_the_same_rank_in_another_suit_is_the_next_card(before, cards):
    table = Table()
    table.play(before)
    table.say("nine of hearts", speaker=2)
    table.wait()
    assert len(table.state.flipped) == cards
