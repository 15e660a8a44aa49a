import contextlib
import random

import pytest

from pyramid_host.errors import UserError
from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.game.refusals import Refused
from pyramid_host.game.step import expected
from pyramid_host.language import requests as r
from pyramid_host.language.canonical import canonical
from pyramid_host.language.grammar_files import shipped_commands
from pyramid_host.language.intents import INTENTS
from pyramid_host.language.names import clean_names, split_names
from pyramid_host.language.phrasebook import Phrasebook
from pyramid_host.language.wording import Wording
from tests.game.wander import NAMES, wander
from tests.table.seated import Table

GIVEN = "flip seven; Bob gives Alice"
CALLED = GIVEN + "; bullshit"
RECALL = "flip 2; flip 3; flip 4; next card"


def parse(table, line):
    return table.host.phrasebook.typed(table.state, table.host.expected()).parse(line)


@pytest.mark.parametrize(
    ("before", "form", "others"),
    [
        ("", "flip seven", ["next card is a seven", "it's a seven", "7", "  FLIP   Seven!! "]),
        ("", "flip seven of hearts", ["seven of hearts", "7h", "7♥"]),
        ("", "flip king", ["K"]),
        (
            "flip 7",
            "Alice drinks",
            ["drink, Alice", "Alice, take two", "alice drinks 3", "Alice takes 12 points"],
        ),
        ("flip 7", "Bob gives Alice", ["Bob says Alice drinks", "Alice drinks from Bob"]),
        ("flip 7", "Alice and Carol drink", []),
        ("flip 7", "Bob gives Alice and Carol", []),
        ("flip 7", "next card", ["moving on"]),
        (GIVEN, "Alice accepts", ["Alice takes it", "cheers"]),
        (GIVEN, "bullshit", ["I call bullshit", "liar", "prove it", "bluff!"]),
        (GIVEN, "Alice calls bullshit", []),
        (CALLED, "show nine", ["it's a nine", "it’s a nine", "nine", "nine of clubs"]),
        (CALLED, "show seven and seven", []),
        (CALLED, "proved", ["got it"]),
        (CALLED, "busted", ["wrong card", "I was bluffing"]),
        ("flip 7; Alice drinks; bullshit; busted", "Bob", ["it was Bob"]),
        (RECALL, "four seven ten king", ["I have four of clubs, seven, ten and king", "4 7 10 K"]),
        (RECALL, "all correct", ["nailed it"]),
        (RECALL, "two wrong", ["2 wrong"]),
        ("", "undo", ["undo that", "scratch that"]),
        ("", "score", ["what's the score"]),
        ("", "repeat", ["say again"]),
        ("", "help", ["what can I say"]),
    ],
)
def test_ways_to_say_a_command(before, form, others):
    table = Table("rows = 2")
    table.play(before)
    for line in (form, *others):
        assert [canonical(command, table.state) for command in parse(table, line)] == [form], line


@pytest.mark.parametrize("seed", range(8))
def test_the_canonical_form_parses_back_to_its_command(seed):
    book = Phrasebook(Wording())
    for _, before, command, outcome in wander(seed, steps=150):
        if not isinstance(outcome, Refused) and not isinstance(command, c.Undo | c.Redo | c.SetRules):
            (parsed,) = book.typed(before, expected(before)).parse(canonical(command, before))
            assert canonical(parsed, before) == canonical(command, before)
            if not isinstance(command, c.Recall | c.Accept):  # their forms drop suits, or add the name
                assert parsed == command


def test_every_command_has_words_and_a_canonical_form():
    written = {
        INTENTS[name].kind for name, entry in shipped_commands()["commands"].items() if entry["canonical"]
    }
    assert written == set(c.KINDS.values())


@pytest.mark.parametrize(
    "request_",
    [
        *map(r.Tell, ("score", "repeat", "help", "rules", "recap", "card", "row", "turn", "cards")),
        r.Tell("score", 1),
        r.Introduce("Bob"),
        r.Introduce("Big Tom"),
        r.RememberVoices(),
        r.ForgetVoices(),
        c.SetRules(),
        c.SetRows(),
        *map(r.AdjustVoice, ("louder", "quieter", "slower", "faster")),
        *map(r.SetVerbosity, ("brief", "normal", "chatty")),
        *map(r.SetListening, ("open", "host", "push")),
        r.Pause(),
        r.Resume(),
        c.Redo(),
    ],
)
def test_the_canonical_form_of_a_request_parses_back(request_):
    table = Table()
    assert parse(table, canonical(request_, table.state)) == (request_,)


@pytest.mark.parametrize(
    ("seat", "line"),
    [
        *enumerate(["zoe", "mary jane", "dj", "big tom", "Jack", "ace", "O’Neil", "李明", "ольга"]),
        (1, "maryjane"),
    ],
)
def test_any_name_can_drink(line, seat):
    table = Table(names=NAMES)
    table.type("flip two")
    assert parse(table, f"{line} drinks") == (c.Give((seat,)),)


@pytest.mark.parametrize(
    ("names", "line", "command"),
    [
        ("Alice,Bob,Bob 2", "Alice gives Bob 2", c.Give((2,), 0)),
        ("Alice,Bob,Bob 2", "Alice gives Bob 2 3", c.Give((2,), 0)),
        ("Alice,Big,Big Man", "Alice gives Big Man", c.Give((2,), 0)),
        ("Alice,Bob,So Bob", "So Bob drinks", c.Give((2,))),
        ("Alice,Bob,Host", "Host and Alice drink", c.Give((2, 0))),
        ("Alice,Bob,Host", "host, Alice drinks", c.Give((0,))),
        ("Mary,Jane,Mary Jane,Bob", "Mary Jane and Bob drink", c.Give((2, 3))),
        ("Player,Player #2,Bob", "Bob gives Player #2  # a comment", c.Give((1,), 2)),
        ("Alice,Bob,Carol", "Bob gives Alice #2 of the night", c.Give((0,), 1)),
        ("Alice,Bob,Carol", "Player #2 joins", c.Join("Player #2")),
        ("Alice,Bob,Carol", "So Yeon joins", c.Join("So Yeon")),
        ("Alice,Bob,Carol", "so, Dave joins", c.Join("Dave")),
        ("Alice,Bob,Carol", "dave joins", c.Join("dave")),
        ("Alice,Bob,Carol", "add Big Man please", c.Join("Big Man")),
        ("Alice,Bob,Carol", "Bob 2 joins", c.Join("Bob 2")),
        ("Alice,Bob,Carol", "Alice drinks and Dave joins", c.Join("Dave")),
        ("Alice,Bob,Carol", "rename Bob to Big Man", c.Rename(1, "Big Man")),
        ("Alice,Bob,Carol", "add 2 to Bob", c.Plus(1, 2)),
    ],
)
def test_a_whole_name_wins_over_any_other_reading(names, line, command):
    table = Table('game = "bullshit"', names.split(","))
    table.type("flip seven", line)
    assert table.host.night.history.last.command == command


@pytest.mark.parametrize(
    "line",
    [
        "Bob is now drinking",
        "Bob is now Rob",
        "I hope Dave joins",
        "add a card",
        "join us",
        "nobody joins",
        "add two sips",
    ],
)
def test_a_loosely_worded_line_makes_no_player_without_a_question(line):
    table = Table()
    table.type(line)
    assert [player.name for player in table.state.players] == ["Alice", "Bob", "Carol"]


def test_the_table_may_say_yes_to_a_doubtful_name():
    table = Table()
    assert table.type("Bob is now Rob") == "Rename Bob to Rob? Yes or no."
    table.type("yes", "Tom the Great joins", "yes")
    assert [player.name for player in table.state.players] == ["Alice", "Rob", "Carol", "Tom the Great"]


def test_jack_is_a_card_or_a_player_as_the_moment_needs():
    table = Table(names=("Jack", "Ace", "Bob"))
    assert parse(table, "jack") == (c.Flip(Card(11)),)
    table.play("jack; Ace drinks; bullshit")
    assert parse(table, "ace") == (c.Show((Card(1),)),)
    table.play("ace; jack")
    assert table.sips == [2, 0, 0]


def test_a_house_adds_nicknames_and_phrases():
    table = Table(
        '[nicknames]\nalice = ["Captain"]\n[phrases]\ngive = "bottoms up {player}"\nchallenge = "no way"'
    )
    table.play("flip two; bottoms up, captain; no way!; proved")
    assert table.sips == [4, 0, 0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Al Bo Cy", ("Al", "Bo", "Cy")),
        ("Al Bo and Cy", ("Al", "Bo", "Cy")),
        ("Big Tom, Zoë and Andy", ("Big Tom", "Zoë", "Andy")),
        ("Al, Bo, and Cy", ("Al", "Bo", "Cy")),
        ("Mary Jane and Bob", ("Mary Jane", "Bob")),
        ("Al,Bo,", ("Al", "Bo")),
        ("李明，王芳", ("李明", "王芳")),
    ],
)
def test_a_list_of_names(text, names):
    assert clean_names(split_names(text)) == names


def test_fuzzed_lines_get_an_answer_and_never_crash():
    chance = random.Random(0)
    words = (
        "flip seven 7h of hearts Alice Bob and drinks gives bullshit show joins rename to no undo next card"
    )
    pieces = [
        *words.split(),
        "{player}",
        "\0",
        "\u0301",
        "♠",
        "’",
        "*",
        "\udc80",
        "ǅ",
        "²",
        "½",
        "💥",
        "\u202e",
    ]
    table = Table()
    for _ in range(800):
        line = "x" * (chance.random() < 0.1) + " ".join(
            chance.choices(pieces, k=chance.choice([1, 2, 3, 80]))
        )
        assert table.type(line), line
        with contextlib.suppress(UserError):
            assert isinstance(parse(table, line), tuple)
