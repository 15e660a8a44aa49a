"""What was said two or three lines ago still counts, and nothing older than half a minute does."""

import pytest

from pyramid_host.hearing.lines import Candidate, Line
from pyramid_host.reading.memory import MEMORY_SECONDS, Memory
from pyramid_host.reading.mentions import pieces_of
from pyramid_host.reading.prompt import MOST_BEFORE, MOST_LINES, Mark, prompt
from pyramid_host.reading.verdict import Reading
from tests.table.seated import Table


def line(text, speaker, start):
    return Line(text, [Candidate(text, 7.0)], start, start + 1, speaker=speaker)


def scene_after(lines, last):
    scene, memory = Table().host.scene(), Memory()
    for one in lines:
        memory.note(Reading("ignore", one), memory.added_to(scene, one), scene.state)
    return memory.added_to(scene, last)


def test_the_last_lines_come_in_order_with_their_speakers():
    scene = scene_after([line("one", 0, 0), line("two", 1, 2), line("three", 2, 4)], line("four", 0, 6))
    assert [one[:2] for one in scene.last_lines] == [("one", 0), ("two", 1), ("three", 2)]
    assert scene.before.text == "three"


def test_talk_before_a_silence_is_remembered_but_not_answered():
    scene = scene_after([line("old", 0, 0), line("how many", 1, 20)], line("two", 2, MEMORY_SECONDS + 5))
    assert (scene.before, [one.text for one in scene.earlier]) == (None, ["how many"])


def test_a_sentence_that_runs_on_is_shown_once():
    lines = [line("crisps", 1, 0), line("so I", 0, 4), line("was thinking", 0, 5.5)]
    scene = scene_after(lines, line("of pizza", 0, 7))
    assert [one.text for one in scene.last_lines] == ["crisps", "so I was thinking"]


@pytest.mark.parametrize("words", [1, 5, 200])
def test_however_much_was_said_the_network_is_shown_little(words):
    lines = [line("well " * words, at % 3, 2 * at) for at in range(9)]
    shown = prompt(pieces_of("ten", ()), 0, scene_after(lines, line("ten", 0, 18)), by_ear=True)
    earlier = [word for word in shown if Mark.EARLIER in word.marks]
    assert 0 < sum(Mark.LABEL in word.marks for word in earlier) <= MOST_LINES
    assert len(earlier) <= MOST_LINES * MOST_BEFORE
    assert not any(word.values for word in earlier if Mark.PLAYER not in word.marks)


@pytest.mark.parametrize(
    ("script", "moves"),
    [
        (
            "Carol: Alice, are you drinking that or calling?;Bob: tick tock;Alice: go on then, I'll have it",
            ["Alice accepts"],
        ),
        ("Alice: why always me? pick Carol", []),
        ("Alice: bullshit;Bob: it's a six;Carol: ha;Carol: two, Bob", ["Alice calls bullshit", "show six"]),
    ],
)
def test_a_line_is_read_after_the_last_few(script, moves):
    table = Table()
    table.play("flip nine;Bob gives Alice")
    table.taken()
    taken = []
    for one in script.split(";"):
        table.type(one)
        taken += table.taken()
    assert taken == moves


def test_a_name_that_fits_nobody_is_not_taken_for_one_in_the_lines_before():
    table = Table()
    table.play("Bob: nine of clubs;Bob: Carol, pass the crisps;Alice: mine go to Ted")
    assert table.state.gives == ()


def test_a_player_called_jack_can_be_given_it_instead():
    table = Table(names=("Alice", "Bob", "Jack"))
    table.play("flip two;Alice drinks")
    table.say("no jack")
    table.wait()
    assert ([give.seat for give in table.state.gives], table.state.flipped[-1].rank) == ([2], 2)
