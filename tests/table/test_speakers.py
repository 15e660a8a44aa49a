import json
from itertools import count

import pytest

from pyramid_host.hearing.lines import Candidate, Line, Lull
from pyramid_host.storage import voiceprints
from pyramid_host.storage.house import House
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.notices import Heard, Notices
from tests.table.seated import Table
from tests.table.voiced import voice

NAMES = ("Alice", "Bob", "Carol", "Dave")
_SECONDS = count(0, 5)


def say(host, people, text):
    """`people` is whose voice it is, or several joined by a slash."""
    sound, start = voice(*people.split("/")), next(_SECONDS)
    speaker = host.speakers.known.who(sound)
    host.hear(Line(text, [Candidate(text, 7.0)], start, start + 1, speaker=speaker, voice=sound))
    host.hear(Lull(start + 5))


def played(script, table=None):
    """Lines are "Bob: Alice drinks", or else typed. Returns the table and the commands that it took."""
    if table is None:
        table = Table(names=NAMES)
        for name in NAMES:
            table.host.speakers.teach(name, [voice(name)])
    table.notices.clear()
    for line in script.split(";"):
        say(table.host, *line.split(": ")) if ": " in line else table.host.type(line)
    return table, [notice.command for notice in table.notices if isinstance(notice, Heard)]


@pytest.mark.parametrize(
    ("script", "last"),
    [
        ("Bob: Alice drinks", "Bob gives Alice"),
        ("Bob: Carol gives Alice", "Carol gives Alice"),
        ("Alice: Alice drinks", "Alice drinks"),
        ("stranger: Alice drinks", "Alice drinks"),
        ("Bob/Carol: Alice drinks", "Alice drinks"),
        ("Bob: Alice drinks;Bob: Carol drinks", "Carol drinks"),
        ("Dave sits out;Dave: Alice drinks", "Alice drinks"),
        ("Alice drinks;Carol drinks;Alice: bullshit", "Alice calls bullshit"),
        ("Alice drinks;Carol drinks;Alice: cheers", "Alice accepts"),
        ("Alice drinks;Carol drinks;Alice: I pass", "Alice passes"),
        ("Alice drinks;Dave: bullshit", "bullshit"),
        ("Dave: Bob gives Alice;Dave: flip three;Dave: Carol drinks", "Carol drinks"),
    ],
)
def test_the_voice_fills_in_what_the_words_leave_out(script, last):
    table, commands = played(f"flip two;{script}")
    assert commands[-1] == last
    assert not any(getattr(notice, "refusal", False) for notice in table.notices)


@pytest.mark.parametrize(("who", "challenged"), [("Alice", True), ("Carol", False), ("stranger", True)])
def test_no_way_is_a_challenge_unless_a_bystander_says_it(who, challenged):
    table, _ = played("flip two;Bob: Alice drinks")
    say(table.host, who, "no way")
    assert bool(table.state.challenges) == challenged


@pytest.mark.parametrize("flip", ["Dave: flip two", "flip two"])
def test_a_dealer_who_relays_every_move_is_not_charged(flip):
    table, _ = played(f"{flip};Dave: Alice drinks;Dave: bullshit;Dave: busted")
    assert "Who gave it?" in table.said
    _, commands = played("Dave: it was Bob;Dave: flip three;Dave: Carol drinks", table)
    assert (table.sips, commands[-1]) == ([0, 2, 0, 0], "Carol drinks")


@pytest.mark.parametrize("before", ["Dave: flip two", "Dave: flip two;Bob: Alice drinks"])
def test_the_dealer_gives_too(before):
    _, commands = played(f"{before};Dave: Carol drinks")
    assert commands[-1] == "Dave gives Carol"


def test_the_giver_is_named_and_a_correction_moves_the_penalty_and_the_lesson():
    table, _ = played("flip two;Bob: Alice drinks")
    assert "Bob" in table.said
    assert table.host.speakers.known.average(1).seconds == 2
    played("Alice: bullshit;busted;no, it was Carol", table)
    assert table.sips == [0, 0, 2, 0]
    assert [table.host.speakers.known.average(seat).seconds for seat in range(4)] == [2, 1, 1, 1]


def test_naming_the_giver_teaches_a_voice_that_was_in_doubt():
    table, _ = played("flip two;Bob/Carol: Alice drinks;bullshit;busted;Carol")
    assert [table.host.speakers.known.average(seat).seconds for seat in range(4)] == [1, 1, 2, 1]


def test_undo_unlearns_and_a_stranger_who_answers_for_a_player_is_not_learned():
    table, _ = played("flip two;Bob: Alice drinks;undo;Alice drinks;stranger: bullshit")
    assert [table.host.speakers.known.average(seat).seconds for seat in range(4)] == [1, 1, 1, 1]


def test_an_introduction_replaces_a_voice_that_was_not_that_players():
    table, _ = played("stranger: I am Bob")
    assert [table.host.speakers.known.who(voice(name)) for name in ("stranger", "Bob")] == [1, None]


def test_a_players_bare_introduction_counts():
    table = Table(names=NAMES)
    say(table.host, "Alice", "i am alice")
    assert table.host.speakers.known.who(voice("Alice")) == 0


def test_a_late_guest_is_asked_about_and_known_from_then_on():
    table, _ = played("flip two")
    say(table.host, "Priya", "Hi, I'm Priya, and I'm ready to play")
    assert len(table.state.players) == 4
    assert "Priya" in table.said
    assert "I am" not in table.said
    assert played("Priya: yes;Priya: Bob drinks", table)[1][-1] == "Priya gives Bob"
    played("undo;undo", table)
    assert table.host.speakers.known.who(voice("Priya")) is None


def a_night(*lines):
    notices, settings = Notices(), SettingsFile(print)
    lobby = Lobby(notices, settings, House(), lambda night, journal: Host(night, notices, settings, journal))
    lobby.start(NAMES, lobby.house)
    lobby.host.speakers.recall()
    for line in lines:
        say(lobby.host, "Bob", line)
    lobby.close()
    return lobby.host


def test_voices_are_stored_only_when_asked_and_until_they_are_to_be_forgotten(home):
    a_night("I am Bob", "flip two", "Alice drinks")
    assert not any("clarity" in path.read_text() for path in home.rglob("*") if path.is_file())
    assert a_night().speakers.known.who(voice("Bob")) is None
    a_night("I am Bob", "remember our voices")
    assert a_night().speakers.known.who(voice("Bob")) == 1
    assert a_night("forget our voices").speakers.known.who(voice("Bob")) is None
    assert not voiceprints.path().exists()


def test_version_1_of_the_stored_voices_opens(home):
    home.mkdir()
    bob = {"values": [0, 1, 0, 0, 0, 0], "seconds": 2.5, "clarity": 30, "commonness": 0.3, "head": "test"}
    voiceprints.path().write_text(json.dumps({"version": 1, "voices": {"bob": bob}}), "utf-8-sig")
    assert a_night().speakers.known.who(voice("Bob")) == 1


@pytest.mark.parametrize("stored", ["", "[]", '{"version": 2}', '{"version": 1, "voices": {"Bob": {}}}'])
def test_a_damaged_file_is_named_and_kept(home, stored):
    home.mkdir()
    voiceprints.path().write_text(stored)
    with pytest.raises(voiceprints.UserError, match="forget our voices"):
        voiceprints.add({"Bob": voice("Bob")})
    assert voiceprints.path().read_text() == stored
