import pytest

from pyramid_host.storage.house import House
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.notices import Notices
from pyramid_host.terminal.set_up import SetUp


@pytest.fixture
def lobby():
    notices, settings = Notices(), SettingsFile(pytest.fail)
    lobby = Lobby(notices, settings, House(), lambda night, journal: Host(night, notices, settings, journal))
    yield lobby
    lobby.close()


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ([""], "you named 0"),
        (["Al " * 200], "too long"),
        (["Al"], "you named 1"),
        (["Al, , Bo"], "A name is empty"),
        (["Al Bo AL"], "Two players are called Al"),
        (["Al Bo", "snap"], "pyramid or bullshit"),
        (["Al Bo", "", "many"], "a number, or max"),
        (["Al Bo", "", "21"], "1 to 20"),
    ],
)
def test_a_bad_answer_is_explained_and_the_question_stays(lobby, answers, complaint):
    set_up = SetUp(lobby)
    for answer in answers:
        question = set_up.question
        set_up.answer(answer)
    assert complaint in set_up.complaint
    assert (set_up.question, lobby.host) == (question, None)


def test_one_remembered_deck_cannot_trap_a_large_table(lobby):
    lobby.house = House().with_rules(decks=1)
    set_up = SetUp(lobby)
    for answer in (" ".join("ABCDEFGHIJKL"), "", "yes", "", ""):
        set_up.answer(answer)
    assert lobby.host.state.layout.decks == 2


def test_answers_may_be_typed_as_they_would_be_said(lobby):
    set_up = SetUp(lobby)
    for answer in ("I'm Ann, that's Bob and this is Cat", "pyramid", "four"):
        set_up.answer(answer)
    state = lobby.host.state
    assert ([player.name for player in state.players], state.rules.rows) == (["Ann", "Bob", "Cat"], 4)
