import threading
from types import SimpleNamespace

from pyramid_host.table.foresight import Foresight
from pyramid_host.voice.rehearsal import Rehearsal
from tests.table.seated import Table

GAME = "flip 7;Bob gives Alice;bullshit;show 7;flip 2;Carol drinks;cheers;Bob drinks;bullshit;busted;Alice"


def test_the_usual_replies_are_foreseen_and_foreseeing_changes_nothing():
    table, unwatched = Table(), Table()
    for line in GAME.split(";"):
        foresight = Foresight(table.host.night.history, table.host.narrator)
        foreseen = tuple(foresight.replies())
        assert table.type(line).startswith(foreseen), line
        assert table.said == unwatched.type(line)


def test_a_new_plan_replaces_what_is_left_of_the_old():
    rendered, done = [], threading.Event()

    def render(sentence, speed):
        rendered.append(sentence)
        if sentence == "first":
            rehearsal.plan(["new", "last"], speed)
        if sentence == "last":
            done.set()

    rehearsal = Rehearsal(SimpleNamespace(render=render))
    rehearsal.plan(["first", "outdated"], 1.0)
    assert done.wait(30) and rendered == ["first", "new", "last"]
    rehearsal.close()
