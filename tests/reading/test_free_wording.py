"""The real network, through a host."""

import pytest

from pyramid_host.table.notices import Heard
from tests.command import events
from tests.table.seated import Table

NAMES = ("Marvin", "Sheila", "Big Tom", "Zoë")
CARD = "flip nine"
GIVE = f"{CARD}; Marvin gives Sheila"
CALLED = f"{GIVE}; bullshit"
RECALL = "flip nine; next card"


def table_at(state, names=NAMES):
    table = Table("rows = 1" if state.startswith(RECALL) else "", names)
    table.play(state)
    return table


def typed(state, line):
    table = table_at(state)
    table.type(line)
    return [(notice.verdict, notice.command) for notice in table.notices if isinstance(notice, Heard)]


def heard(table, words, **more):
    table.notices.clear()
    table.say(words, **more)
    table.wait()
    return table.taken()


@pytest.mark.parametrize(
    ("state", "line", "meant"),
    [
        (CARD, "Sheila, take a sip", "Sheila drinks"),
        (CARD, "okay, next one's a queen", "flip queen"),
        (CARD, "go on Big Tom, this one's all yours", "Big Tom drinks"),
        (CARD, "Marvin, no wait, Zoe drinks", "Zoë drinks"),
        (CARD, "ha ha ha Sheila Sheila drinks", "Sheila drinks"),
        (CARD, "Zoë is handing hers to Marvin", "Zoë gives Marvin"),
        (CARD, "hang on, that's not a nine, it's a six", "change to six"),
        (CARD, "how much is this one worth?", "which card"),
        (GIVE, "I don't believe you", "bullshit"),
        (GIVE, "ugh, fine, I'll drink it", "Sheila accepts"),
        (GIVE, "sorry, I meant to say Zoë", "no Zoë"),
        (CALLED, "he's got it", "proved"),
        (CALLED, "okay okay, I made it up", "busted"),
        (CALLED, "that's a four, not a nine", "show four"),
        (RECALL, "a pair of jacks, a three and an ace I reckon", "jack jack three ace"),
        (RECALL, "two sevens then a king and a four", "seven seven king four"),
        (f"{RECALL}; two two six six", "three out of four", "one wrong"),
        (f"{RECALL}; two two six six", "he got three right", "one wrong"),
    ],
)
def test_moves_are_understood(state, line, meant):
    assert typed(state, line) == [("act", meant)]


@pytest.mark.parametrize("state", [CARD, GIVE, CALLED])
@pytest.mark.parametrize(
    "line",
    [
        "Sheila drinks far too much gin",
        "if I get a king, Marvin's drinking",
        "I had the seven of hearts last game",
        "do you reckon he's bluffing, Zoë?",
        "oh shit",
        "Marvin stinks",
        "Karen drinks",
        "who ordered the pizza",
        "Sheila, have a sandwich",
    ],
)
def test_talk_is_left_alone(state, line):
    assert typed(state, line) == [("ignore", None)]


def test_an_answer_is_talk_when_nobody_is_waiting_for_it():
    assert typed(CARD, "I don't believe you") == [("ignore", None)]


def test_go_is_no_yes_since_it_may_have_been_a_no():
    table = table_at(CARD)
    table.type("right, let's call it a night, end the game there")
    assert heard(table, "go") == []


def test_many_spellings_of_one_move_are_not_outvoted_by_those_left_unread():
    endings = ("sip", "swig", "gulp", "drink", "big sip", "little sip")
    assert heard(table_at(CARD), {f"go on Sheila have a {ending}": 5.0 for ending in endings}) == [
        "Sheila drinks"
    ]


def test_a_move_without_its_card_is_asked_back():
    assert "Which card?" in table_at(CARD).type("and the next card is a, um")


def test_ending_the_game_in_loose_words_is_confirmed():
    assert typed(CARD, "right, let's call it a night, end the game there") == [("ask", "end game")]


@pytest.mark.parametrize("line", ["John drinks", "go on John, have a sip"])
def test_names_that_sound_the_same_are_asked_about(line):
    table = table_at(CARD, ("Jon", "John", "Sara"))
    heard(table, line)
    assert table.said in ("Jon or John?", "John or Jon?")


def test_me_is_whoever_spoke():
    assert heard(table_at(CARD), "I'm sitting this one out", speaker=1) == ["Sheila sits out"]
    table = table_at(CARD)
    assert (heard(table, "I'm sitting this one out"), table.said) == ([], "Who?")


def test_in_host_mode_free_wording_needs_the_word_too():
    table = table_at(f"{CARD}; host mode")
    assert heard(table, "Sheila, have a sip on me") == []
    assert heard(table, "host, Sheila, have a sip on me") == ["Sheila drinks"]


def test_without_the_model_canonical_lines_play_and_a_free_one_says_why_not(tmp_path, monkeypatch, offline):
    monkeypatch.setenv("PYRAMID_HOST_MODELS", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", offline["HF_ENDPOINT"])

    def troubles(lines):
        played = events("play", "Alice", "Bob", "Carol", "--typed", "--mute", stdin=lines)
        return [event["text"] for event in played if event["event"] == "trouble"]

    assert troubles("flip two\nproved\nBob drinks\nbullshit\n") == []
    (trouble,) = troubles("flip two\nhave a sip, Bob\nbottoms up, Carol\n")
    assert "models download minilm" in trouble


@pytest.mark.parametrize(
    ("line", "log_odds", "meant"),
    [("Alice and", 9, []), ("Bob gives", 9, []), ("seven", 9, ["flip seven"]), ("seven", 4, [])],
)
def test_the_beginning_of_a_command_waits_unless_it_is_clearly_a_whole_move(line, log_odds, meant):
    table = table_at(CARD, ("Alice", "Bob", "Carol"))
    assert heard(table, {line: log_odds}) == meant


def test_a_canonical_form_is_explained_and_not_taken_for_something_else():
    assert heard(table_at(CALLED), "flip three") == ["flip three"]
    assert typed(CALLED, "flip three") == [("act", "flip three")]
