from pyramid_host.table.countdown import DEALING_SECONDS
from pyramid_host.table.notices import Counted
from tests.table.seated import Table


def wait(table, seconds):
    table.notices.clear()
    for _ in range(int(seconds * 4)):
        table.now += 0.25
        table.host.tick()
    return table.said


def test_a_count_is_shown_every_second_and_said_at_the_tens_and_the_end():
    table = Table()
    assert table.play("flip 2; count twelve seconds") == "12 seconds. Go."
    assert wait(table, 20) == "10. 5. 4. 3. 2. 1. Time."
    assert [one.seconds_left for one in table.notices if isinstance(one, Counted)] == list(range(11, -1, -1))


def test_a_move_or_a_pause_ends_it():
    for line in ("flip 2", "pause"):
        table = Table()
        table.type("count ten seconds", line)
        assert Counted(0) in table.notices
        assert not wait(table, 15)


def test_the_rule_counts_once_at_each_deal():
    table = Table("look_seconds = 2")
    table.host.greet()
    assert "Wait for my count" in table.said
    assert wait(table, DEALING_SECONDS + 60) == "2 seconds. Look now. 1. Time. Cards face down."
    table.play("flip 2; undo")
    assert not wait(table, 60)
    table.play("end game; deal again")
    assert "Look now" in wait(table, DEALING_SECONDS)


def test_counting_sooner_or_flipping_takes_the_place_of_the_deals_count():
    for line in ("count one second", "flip 2", "no time limit"):
        table = Table()
        table.type("look for ten seconds", line)
        assert "Look now" not in wait(table, 60)


def test_a_count_has_limits():
    table = Table()
    assert "the least is 1" in table.type("count zero seconds")
    assert "the most is 120" in table.type("count 500 seconds")
