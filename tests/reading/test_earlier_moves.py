"""Which earlier move a line is about, and when it replaces one. Typed, with the real network."""

import pytest

from tests.table.seated import Table

NAMES = ("Will", "Mark", "Jack", "May", "Bob")
GIVE = "flip seven;Will gives Mark"
TWO = f"{GIVE};Jack gives May"
BOTH = f"{GIVE};Jack gives Mark"
CALLS = f"{TWO};Mark calls bullshit;May calls bullshit"
PAIR = "play bullshit;flip seven;Will gives Mark and May"
NAMED = "play one row;flip seven;next card;six nine ten king"
SPLIT = "splits on;flip two;flip three;flip four;flip five;flip six;flip seven"


def sips_after(script, names=NAMES):
    table = Table(names=names)
    table.play(script)
    return {name: sips for name, sips in zip(names, table.sips, strict=True) if sips}


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        (f"{TWO};Will: not Mark, Bob;next card", {"May": 1, "Bob": 1}),
        (f"{TWO};Will: sorry, I meant Bob;next card", {"May": 1, "Bob": 1}),
        (f"{TWO};Will: no, Bob;next card", {"Mark": 1, "Bob": 1}),
        (f"{PAIR};Will: not Mark, Jack;next card", {"Jack": 1, "May": 1}),
        (f"{CALLS};Mark: never mind, I'll drink;Jack busted;next card", {"Mark": 1, "Jack": 2}),
        (f"{CALLS};Will: May was wrong, she drinks", {"May": 4}),
        (f"{GIVE};Jack gives Mark;Will: Mark is calling me;proved;next card", {"Mark": 5}),
        (f"{GIVE};Jack gives Mark;Will: Mark is calling me;busted", {"Will": 2}),
        (f"{TWO};Will: I take mine back;next card", {"May": 1}),
    ],
)
def test_a_name_or_the_speaker_picks_an_older_move(script, sips):
    assert sips_after(script) == sips


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        (f"{CALLS};Will: sorry May, I was bluffing", {"Will": 2}),
        (f"{CALLS};Will: told you May, it's a seven", {"Mark": 4}),
        (f"{TWO};Will: oh my god, undo that;next card", {"Mark": 1}),
        (f"{TWO};Jack: sorry Mark, I meant Bob;next card", {"Mark": 1, "Bob": 1}),
        (f"{SPLIT};Will: that one, three to Mark and the rest to May;next card", {"Mark": 3, "May": 1}),
        (f"{SPLIT};Will: one to Mark;Will: one to May;yes;next card", {"Mark": 4}),
        (f"{PAIR};Mark calls bullshit;Will: seven;Mark: and another seven", {"Mark": 2, "May": 1}),
    ],
)
def test_a_name_or_a_number_in_passing_points_to_nothing(script, sips):
    assert sips_after(script) == sips


def test_only_the_rider_stops_the_bus_unasked():
    table = Table(names=NAMES)
    table.play("play one row;recall off;bus on;flip two;Will gives Mark;next card")
    assert table.play("Will: that's enough") == "Stop the bus?"
    assert "Mark is off the bus" in table.play("Mark: I've had enough")


def test_a_move_in_place_of_another_gets_no_stale_prompt():
    assert "Who has" not in Table(names=NAMES).play(f"{GIVE};undo, Will gives May")


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        (f"{GIVE};Will: come on Mark, drink;next card", {"Mark": 1}),
        (f"{TWO};Will: I'll take it", {}),
        (f"{PAIR};Mark calls bullshit;Will: seven of hearts;Jack: seven of hearts", {}),
        (f"{NAMED};Will: two wrong;Will: two wrong", {"Will": 10}),
    ],
)
def test_saying_it_again_or_out_of_turn_charges_nobody(script, sips):
    assert sips_after(script) == sips


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        (f"{GIVE};bullshit;May: he's got it;May: no wait, he hasn't", {"Will": 2}),
        (f"{GIVE};bullshit;Will: got it;Will: just kidding, it's a four", {"Will": 2}),
        (f"{GIVE};bullshit;Will: I thought that was the seven", {"Will": 2}),
        (f"{NAMED};Will: no sorry, six, ten, nine, king;Will: six ten nine king", {}),
        (f"{NAMED};Will: one wrong;Will: no, two wrong", {"Will": 10}),
        (f"{NAMED};Mark: six nine ten king, are you sure?;Will: two wrong", {"Will": 10}),
        (f"{NAMED};Will: not a single one wrong", {}),
        (f"{SPLIT};Will: three to Mark and the rest to May;next card", {"Mark": 3, "May": 1}),
    ],
)
def test_second_thoughts_count(script, sips):
    assert sips_after(script) == sips


@pytest.mark.parametrize(
    ("script", "question", "sips"),
    [
        (f"{NAMED};Will: all correct;Will: I got two wrong", "Two wrong for Will instead?", {"Will": 10}),
        (f"{NAMED};Will: all correct;Will: two wrong", "Two wrong for Mark?", {"Mark": 10}),
        (f"{GIVE};Mark: I'll take it;Mark: bullshit", "Mark calls bullshit instead?", {}),
        (f"{SPLIT};Will: three to Mark;Will: one to May", "three to Mark and one to May instead?", {}),
    ],
)
def test_a_move_is_not_taken_back_unasked(script, question, sips):
    assert question in Table(names=NAMES).play(script)
    assert sips_after(f"{script};yes") == sips


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        (
            f"{TWO};Mark: what happens if I call?",
            "A wrong call costs Mark 4, and a caught bluff costs Will 2",
        ),
        (f"{SPLIT};Will gives three to Mark and one to May;Mark: what happens if I call?", "costs Mark 12"),
        (f"{TWO};May calls bullshit;busted;Mark accepts;Jack: why did I get two?", "bluff is double: 2"),
        (f"{TWO};May calls bullshit;busted;Mark accepts;Jack: how many do I drink?", "Jack drinks 2"),
        (f"{TWO};Mark accepts;May calls bullshit;proved;Mark: I don't get it, why four", "as much: 4"),
    ],
)
def test_an_answer_is_for_whoever_asked(script, answer):
    assert answer in Table(names=NAMES).play(script)


def test_undoing_an_arrival_leaves_no_move_for_that_player():
    table = Table(names=NAMES)
    table.play("flip seven;Zed joins;undo, Zed drinks;next card")
    assert not any(table.sips)


@pytest.mark.parametrize(
    ("line", "hand"),
    [
        ("no, the ace was an eight", [8, 2, 3, 4]),
        ("Alice: no, I said eight", [8, 2, 3, 4]),
        ("Alice: sorry, the third one was a king", [1, 2, 13, 4]),
    ],
)
def test_one_card_of_a_hand_that_was_read_back_can_be_put_right(line, hand):
    table = Table()
    table.play(f"play one row;flip ace;next card;ace two three four;{line}")
    assert [card.rank for card in table.state.remembered] == hand
    assert [card.rank for card in table.state.flipped] == [1]


def test_a_miss_is_forgiven_only_with_a_yes():
    table = Table()
    table.play("play one row;flip nine;next card;ace two three four;eight two three four")
    assert table.play("Alice: no, I said eight") == "All correct for Alice instead?"
    assert table.sips[0] == 5
    table.play("yes")
    assert table.sips[0] == 0


@pytest.mark.parametrize(
    ("script", "cards", "sips"),
    [
        ("flip nine;Bob gives Alice;cheers;that was on a king, you missed it", [9, 13], 2),
        ("flip nine;flip four;Bob gives Alice;cheers;there was a king before the four", [9, 13, 4], 1),
    ],
)
def test_a_missed_card_gets_its_place_and_its_name(script, cards, sips):
    table = Table()
    assert "no name" not in table.play(script)
    assert ([card.rank for card in table.state.flipped], table.sips[0]) == (cards, sips)


def test_a_card_that_has_no_clear_place_in_the_hand_is_not_put_in_the_pyramid():
    table = Table()
    table.play("play one row;flip nine;next card;two three four six;Alice: no, I said king")
    assert [card.rank for card in table.state.flipped] == [9]
    assert table.taken() == ["undo?"]


@pytest.mark.parametrize(("answer", "turn"), [("yes", 1), ("no", 0)])
def test_a_voice_alone_changes_the_recalls_order_only_with_a_yes(answer, turn):
    table = Table()
    table.play("play one row;flip nine;next card")
    table.say("four seven ten king", speaker=1)
    assert table.said.endswith("Was that Bob's own hand?")
    table.play(answer)
    assert (table.state.recall_queue[0], len(table.state.remembered)) == (turn, 4)


def test_a_card_is_put_right_in_the_middle_of_a_hand():
    table = Table()
    table.play("play one row;flip nine;next card;four seven;Alice: no, eight;ten;king")
    assert [card.rank for card in table.state.remembered] == [4, 8, 10, 13]


def test_what_may_put_a_card_right_is_not_charged_for_unasked():
    table = Table()
    table.play("play one row;flip nine;next card;two three five six;Alice: the last one was a nine")
    assert table.sips[0] == 0


@pytest.mark.parametrize(
    ("line", "ranks"),
    [
        ("the first card was really a four", [4, 9, 13]),
        ("the second card was a four", [5, 4, 13]),
        ("the third card was really a four", [5, 9, 4]),
        ("wait a second, that's a four, not a king", [5, 9, 4]),
    ],
)
def test_a_card_is_put_right_by_its_place(line, ranks):
    table = Table()
    table.type("flip five", "flip nine", "flip king", f"Alice: {line}")
    assert [card.rank for card in table.state.flipped] == ranks


@pytest.mark.parametrize(
    ("script", "sips"),
    [
        (f"{BOTH};Mark: I'm calling the first one;busted", {"Will": 2}),
        (f"{BOTH};Mark: I'll drink the first one;Mark: bullshit;busted", {"Mark": 1, "Jack": 2}),
        (f"{CALLS};the second one was a bluff;the first one was true", {"Mark": 4, "Jack": 2}),
        (f"{BOTH};Mark: bullshit;Mark: no, I meant Will;busted", {"Will": 2}),
        (f"{BOTH};Mark: bullshit;Mark: not you Jack, Will;proved;next card", {"Mark": 5}),
        (f"{GIVE};Mark calls bullshit;no it was May he gave it to;busted", {"Will": 2}),
        (f"{GIVE};you got that backwards, Mark gave it to Will;next card", {"Will": 1}),
        (f"{GIVE};Mark never called anything;next card", {"Mark": 1}),
        (f"{GIVE};Mark: bullshit;Bob: he's definitely got it;Will: it's a four", {"Will": 2}),
    ],
)
def test_a_give_is_picked_by_its_place_and_a_mix_up_is_put_right(script, sips):
    assert sips_after(script) == sips


def test_the_stakes_are_of_the_give_that_is_asked_about():
    assert "a caught bluff costs Will" in Table(names=NAMES).play(f"{BOTH};Mark: what if I call Will?")


@pytest.mark.parametrize(
    ("answer", "taken"), [("you're lying", ["Will gives Mark", "Mark calls bullshit"]), ("okay", [])]
)
def test_a_call_shows_that_a_name_and_a_mumble_were_a_give(answer, taken):
    table = Table(names=NAMES)
    table.play("flip seven")
    table.taken()
    table.say("Mark and Joy", speaker=0)
    table.say(answer, after=0.3, speaker=1)
    table.wait()
    assert table.taken() == taken


def test_the_card_that_is_shown_outranks_a_guess_that_was_asked_about():
    table = Table(names=NAMES)
    table.play(f"{GIVE};Mark calls bullshit")
    table.say({"proved": 0.3}, speaker=4)
    assert table.taken()[-1] == "proved?"
    table.say("it's a four", after=1.0, speaker=0)
    table.wait()
    assert table.taken() == ["show four"]
