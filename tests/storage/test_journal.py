from pathlib import Path

import pytest

from pyramid_host.errors import UserError
from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.game.refusals import Refused
from pyramid_host.storage.house import House
from pyramid_host.storage.journal import Journal
from pyramid_host.storage.nights import played_nights, saved_nights
from pyramid_host.storage.saved_night import Setup, command_line, header_line, parse_night, read_night
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices
from tests.game.wander import wander
from tests.storage.mangle import mangled

SETUP = Setup(("Zoë", "Bob"), House(), 1e9)
FLIP = c.Flip(Card(7))
TWO_FLIPS = header_line(SETUP) + command_line(FLIP, 1e9) * 2


@pytest.fixture
def path(tmp_path):
    return tmp_path / "night.jsonl"


@pytest.mark.parametrize("seed", range(20))
def test_a_night_reads_back_as_it_was_played(seed):
    lines = []
    for history, _, command, outcome in wander(seed):
        if not lines:
            opening = history.opening
            names = tuple(player.name for player in opening.players)
            lines.append(header_line(Setup(names, House(opening.rulebook, opening.care), 0.0)))
        if not isinstance(outcome, Refused):
            lines.append(command_line(command, 0.0))
    again = parse_night(b"".join(lines)).history
    assert (list(again.moves()), again.can_redo) == (list(history.moves()), history.can_redo)


@pytest.mark.parametrize(
    ("ending", "flips"),
    [(b'{"at":1,"do":"Fl', 3), (b"\0" * 40, 3), (b"\xc3", 3), (command_line(FLIP, 1)[:-1], 4)],
)
def test_a_torn_last_line_loses_only_itself(path, ending, flips):
    path.write_bytes(TWO_FLIPS + ending)
    journal = Journal(pytest.fail)
    journal.resume(path)
    journal.record(FLIP, 1e9)
    journal.close()
    assert len(read_night(path).history.state.flipped) == flips


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TWO_FLIPS.replace(b"Flip", b"Flop", 1), "line 2 is damaged"),
        (TWO_FLIPS.replace(b'"rank":7', b'"rank":70', 1), "line 2 is damaged .*card.rank"),
        (TWO_FLIPS + command_line(c.Proved(), 1), "line 4 is damaged .a move that the rules forbid"),
        (TWO_FLIPS + b"oops\n" + command_line(FLIP, 1), "line 4 is damaged"),
        (TWO_FLIPS.replace(b'"version":3', b'"version":4'), "update the host"),
        (TWO_FLIPS.replace(b'"v":3', b'"v":4'), "update the host"),
        (b"", "line 1 is damaged"),
    ],
    ids=range(7),
)
def test_other_damage_is_named_and_the_file_is_kept(path, data, message):
    path.write_bytes(data)
    with pytest.raises(UserError, match=message):
        Journal(pytest.fail).resume(path)
    assert path.read_bytes() == data


def test_a_night_mended_in_notepad_still_opens():
    assert (
        len(parse_night(b"\xef\xbb\xbf" + TWO_FLIPS.replace(b"\n", b"\r\n") + b"\r\n").history.state.flipped)
        == 2
    )


def test_nights_begun_in_the_same_second_get_their_own_files():
    for _ in range(3):
        journal = Journal(pytest.fail)
        journal.start(SETUP)
        journal.close()
    assert (len(saved_nights()), played_nights()) == (3, [])


def test_everything_is_written_once_the_disk_is_back(home):
    home.write_text("in the way")
    troubles = []
    journal = Journal(troubles.append)
    journal.start(SETUP)
    journal.record(FLIP, 1e9)
    home.unlink()
    journal.record(FLIP, 1e9)
    journal.close()
    assert [path.read_bytes() for path in (home / "nights").iterdir()] == [TWO_FLIPS]
    assert ["Cannot save" in troubles[0], "is saved" in troubles[1]] == [True] * len(troubles)


def test_a_night_whose_file_is_deleted_is_written_again(home):
    journal = Journal(pytest.fail)
    journal.start(SETUP)
    journal.record(FLIP, 1e9)
    try:
        journal.path.unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be deleted")
    journal.record(FLIP, 1e9)
    journal.close()
    assert [path.read_bytes() for path in saved_nights()] == [TWO_FLIPS]


def test_a_mangled_night_is_refused_in_one_line_or_plays_on():
    opened = 0
    for data in mangled((Path(__file__).with_name("version1") / "night.jsonl").read_bytes(), 800):
        try:
            night = parse_night(data)
        except UserError as error:
            assert len(str(error)) < 300 and "\n" not in str(error)
        else:
            opened += 1
            Host(night, Notices(), SettingsFile(pytest.fail)).greet()
    assert opened > 50


def test_a_repair_of_two_commands_is_still_one_move_after_a_resume():
    nine, four = c.Flip(Card(9)), c.Flip(Card(4))
    lines = [command_line(*one) for one in ((nine, 1), (c.Undo(), 2, 1), (four, 2, 2))]
    history = parse_night(header_line(SETUP) + b"".join(lines)).history
    assert history.state.flipped == (Card(4),)
    history.apply(c.Undo())
    assert history.state.flipped == (Card(9),)
