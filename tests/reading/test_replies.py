"""A short line means what a friend's question makes it mean. With the real network."""

import pytest

from tests.table.seated import Table

NAMES = ("Alice", "Bob", "Carol")
GIVEN = "flip nine;Bob gives Alice"
CALLED = f"{GIVEN};bullshit"
RECALL = "flip nine;next card"


def taken(state, script, how, gap=0.4):
    table = Table("rows = 1" if RECALL in state else "", NAMES)
    table.play(state)
    table.taken()
    for line in script.split(";"):
        name, text = line.split(": ")
        if how == "typed":
            table.type(line)
        else:
            table.say(text.strip("?"), after=gap, speaker=NAMES.index(name))
    table.wait()
    return table.taken()


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    ("state", "script"),
    [
        ("flip five", "Bob: what time's the standup tomorrow?;Carol: ten"),
        ("flip five", "Bob: what was it?;Carol: it's a five Bob"),
        ("flip five", "Bob: Alice can you hand me a beer?;Alice: here you go Bob"),
        (GIVEN, "Carol: is that your coat on the floor?;Alice: no way"),
        (GIVEN, "Carol: do you want the last dumpling?;Alice: I'll take it"),
        (CALLED, "Carol: how old is your nephew now?;Bob: six"),
        (CALLED, "Carol: did you bring the corkscrew?;Bob: I've got it"),
        (RECALL, "Bob: how many chairs do we need?;Alice: seven"),
    ],
)
def test_an_answer_to_something_else_is_no_move(state, script, how):
    assert taken(state, script, how) == []


@pytest.mark.parametrize("how", ["typed", "aloud"])
@pytest.mark.parametrize(
    ("state", "script", "move"),
    [
        ("flip five", "Bob: what's next?;Carol: ten", "flip ten"),
        ("flip five", "Alice: who's that going to?;Bob: Carol", "Bob gives Carol"),
        (GIVEN, "Carol: are you going to call that?;Alice: nah", "Alice accepts"),
        (GIVEN, "Carol: do you actually believe him?;Alice: nah", "Alice calls bullshit"),
        (CALLED, "Carol: what did you turn over?;Bob: six", "show six"),
        (f"{RECALL};two five six king", "Bob: how many did you get wrong?;Alice: two", "two wrong"),
        (GIVEN, "Carol: how many beers are left?;Alice: liar", "Alice calls bullshit"),
        ("flip five", "Bob: what time is it?;Carol: ten of hearts", "flip ten of hearts"),
    ],
)
def test_an_answer_about_the_game_is_a_move_and_so_is_one_that_ignores_the_question(state, script, move, how):
    assert taken(state, script, how) == [move]


def test_a_question_that_has_gone_unanswered_for_a_while_holds_nothing_up():
    assert taken(CALLED, "Carol: how old is your nephew now?;Bob: six", "aloud", gap=6) == ["show six"]


def test_nor_does_one_in_a_voice_that_is_not_known():
    table = Table(names=NAMES)
    table.play(CALLED)
    table.say("how old is your nephew now")
    table.say("six", after=6)
    table.wait()
    assert table.taken()[-1] == "show six"


@pytest.mark.parametrize("how", ["typed", "aloud"])
def test_a_name_alone_answers_the_flip(how):
    assert taken("flip two", "Alice: jack of clubs;Bob: Carol", how)[-1:] == ["Bob gives Carol"]
