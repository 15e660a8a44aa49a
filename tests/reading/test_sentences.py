"""A sentence that a pause has cut in two comes to what it would have whole. With the real network."""

import pytest

from tests.reading.test_reader import RECALL, table_at, talk
from tests.table.seated import Table

GIVE, CALLED = "flip queen;Bob gives Alice", "flip queen;Bob gives Alice;bullshit"


def outcome(table):
    state = table.state
    gives = [(state.claims[give.claim].giver, give.seat, give.challenged) for give in state.gives]
    return [card.rank for card in state.flipped], table.sips, gives, state.remembered, state.recall_queue


@pytest.mark.parametrize(
    ("state", "head", "rest", "meant"),
    [
        ("flip queen", "it's a six no sorry upside down", "it's a nine", "flip nine"),
        ("flip queen", "that's a three", "wait no it's an eight my thumb was on it", "flip eight"),
        ("flip queen", "it's Carol to Bob no sorry", "Carol to Alice", "Carol gives Alice"),
        ("flip queen", "Carol's piling in", "she's giving Dave one", "Carol gives Dave"),
        ("flip queen", "seven of hearts", "off with their heads", "flip seven"),
        (GIVE, "I was gonna drink but no sod it", "I'm calling you", "bullshit"),
        (GIVE, "scratch Alice", "make it Carol", "no Carol"),
        (CALLED, "not a jack look again", "that's a queen baby", "proved"),
        (RECALL, "I can't remember a single one", "just give me the full penalty", "four wrong"),
        (RECALL, "four", "queen jack five or I'll eat my hat", "four queen jack five"),
        # These are two sentences.
        ("flip queen", "nine of clubs", "four of hearts", "flip nine;flip four"),
        ("flip queen", "Bob drinks", "Carol drinks", "Bob drinks;Carol drinks"),
        ("flip queen", "survey says five", "sucks to be you Dave drink up", "flip five;Dave drinks"),
        ("flip queen", "Carol never drinks gin", "the next card is a nine", "flip nine"),
    ],
)
def test_a_pause_changes_nothing(state, head, rest, meant):
    table, typed = table_at(state), table_at(state)
    talk(table, head, 0.5, rest)
    typed.play(meant)
    assert outcome(table) == outcome(typed)


def test_a_move_made_in_the_pause_is_not_taken_back():
    table = table_at()
    table.say("it's a six no sorry upside down")
    table.host.obey(table.host.phrasebook.every(table.state).parse("Bob drinks"))
    table.say("it's a nine", after=0.5)
    table.wait()
    assert "undo" not in table.taken()


def heard(state, lines):
    """Each line is `Name: words`, 0.6 s after the last."""
    table = table_at(RECALL if state.startswith(RECALL) else "flip queen")
    table.play(state.removeprefix(RECALL).removeprefix("flip queen"))
    names = [player.name for player in table.state.players]
    for line in lines.split(" | "):
        name, words = line.split(": ")
        table.say(words, after=0.6, speaker=names.index(name))
    table.wait()
    return table


TWO_CALLS = f"{CALLED};Carol gives Dave;Dave calls bullshit"
NAMED = f"{RECALL};four seven ten king"


@pytest.mark.parametrize(
    ("state", "lines", "meant"),
    [
        # A sentence in three parts, or with someone else's word in it.
        (CALLED, "Bob: it's a queen | Bob: oh no | Bob: it's a nine", "busted"),
        ("flip queen", "Dave: king of hearts | Dave: sorry | Dave: jack of hearts", "flip jack"),
        ("flip queen", "Bob: Alice drinks | Bob: go on | Bob: don't be shy", "Bob gives Alice"),
        ("flip queen", "Bob: Alice | Alice: what | Bob: drink", "Bob gives Alice"),
        (GIVE, "Alice: no way | Alice: you've got | Alice: a queen", "bullshit"),
        # One that breaks off.
        (CALLED, "Bob: I don't | Bob: remember which one", ""),
        (CALLED, "Carol: he's got | Carol: a five", "busted"),
        # A ruling that is said back.
        (TWO_CALLS, "Bob: nine | Bob: nine", "busted"),
        (TWO_CALLS, "Bob: I was bluffing | Alice: ha | Bob: I don't have it", "busted"),
        (CALLED, "Bob: it's a four | Alice: what is it | Bob: it's a four", "busted"),
        (NAMED, "Alice: four seven nine queen | Bob: ha that's two wrong", "two wrong"),
        ("flip queen", "Dave: Bob plus two | Carol: Bob plus two", "Bob plus two"),
        (CALLED, "Carol: undo | Alice: yeah undo that", "undo"),
        # Friends join in while a hand is turned over.
        (NAMED, "Alice: four | Bob: correct | Alice: seven nine | Alice: king", "one wrong"),
        (NAMED, "Alice: four seven nine | Carol: ooh a nine | Alice: king", "one wrong"),
    ],
)
def test_lines_in_real_time(state, lines, meant):
    typed = heard(state, "Dave: nice weather")
    typed.play(meant)
    assert outcome(heard(state, lines)) == outcome(typed)


def test_a_claim_to_a_card_that_is_not_up_is_asked_about_across_a_pause():
    table = heard("flip queen", "Bob: I've got a four | Bob: so Dave drinks")
    assert table.taken()[-1] == "holding four?"


def test_cards_on_the_bus_may_come_quickly():
    table = Table("rows = 1\nbus = true", ("Alice", "Bob", "Carol", "Dave"))
    table.play("flip two;Alice plus two;next card" + ";all correct" * 4)
    table.notices.clear()
    assert talk(table, "four", 0.5, "seven", 0.5, "jack") == ["flip four", "flip seven", "flip jack"]
