"""A sentence that a pause has cut in two comes to what it would have whole. With the real network."""

import pytest

from tests.reading.test_reader import RECALL, table_at, talk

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
