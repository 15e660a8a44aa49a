import pytest

from pyramid_host.hearing.lines import Line
from pyramid_host.hearing.whisper.odds import against_noise
from pyramid_host.hearing.whisper.search import Found
from pyramid_host.reading.verdict import decide
from tests.table.seated import Table


def verdict(command, chance, transcripts):
    table = Table()
    table.play("flip two")
    found = Found({tuple(command.split()): chance}, transcripts)
    line = Line("", against_noise(found, 1.0, table.host.company().phrases), 0, 1)
    return decide(line, table.host.scene(), lambda: None).verdict


def test_a_command_gets_the_benefit_of_the_doubt_unless_more_words_follow_it():
    assert verdict("flip three of spades", 0.3, {"flip tree of spoons": 0.4}) == "act"
    assert verdict("bob drinks", 0.3, {"Bob drinks too much": 0.4}) == "ignore"


@pytest.mark.parametrize("other", ["Bob stinks", "Bob thinks"])
def test_a_clear_near_miss_is_no_command(other):
    assert verdict("bob drinks", 0.05, {other: 0.9}) == "ignore"


def test_a_name_that_is_no_players_is_not_rounded_to_one():
    assert verdict("bob drinks", 0.6, {"bob brings": 0.3}) == "act"
    assert verdict("bob drinks", 0.6, {"Rob drinks": 0.2}) == "ask"


@pytest.mark.parametrize(("name", "is_stranger"), [("Allison", False), ("Alicen", False), ("Alex", True)])
def test_a_name_that_sounds_like_a_player_and_the_next_word_is_no_stranger(name, is_stranger):
    found = Found({("alice", "and"): 0.4}, {name: 0.4})
    line = Line("", against_noise(found, 1.0, Table().host.company().phrases), 0, 1)
    assert line.likeliest == (name if is_stranger else "alice and")


def test_a_lone_um_is_not_rounded_to_a_card():
    found = Found({("um",): 0.4, ("five",): 0.3}, {})
    assert Line("", against_noise(found, 1.0, Table().host.company().phrases), 0, 1).likeliest == "um"


def test_length_alone_does_not_count_against_a_sentence():
    assert verdict("next card is the three of spades alice drinks", 0.001, {}) == "act"
    assert verdict("undo", 0.001, {}) == "ignore"
