import random
import re
from itertools import islice

import pytest

from pyramid_host.game.occasions import Kind
from pyramid_host.language.grammar_files import shipped_remarks
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.banter import UNCLAIMED_SECONDS
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Celebrated, Said
from tests.kills import PLAYERS, endless_night
from tests.language.test_lines import GROWN_UP
from tests.table.seated import Table

REMARKS = shipped_remarks()["remarks"]
TEMPLATES = [template for templates in REMARKS.values() for template in templates]
DEAR = "row_worth = [5, 5, 5, 5, 5]\nsideways = false"
CALL = "flip 2; Bob gives Alice; bullshit"


def remarks(table):
    return [one.text for one in table.notices if isinstance(one, Said) and one.remark]


def flourishes(table):
    return [one.flourish for one in table.notices if isinstance(one, Celebrated)]


def times_said(template, text):
    return len(re.findall(r"[\w ,]+?".join(map(re.escape, re.split(r"\{\w+\}", template.lstrip()))), text))


def is_about(kind, text):
    return any(times_said(template, text) for template in REMARKS[kind])


def test_every_occasion_has_words_that_are_short_clean_and_its_own():
    assert set(REMARKS) == set(Kind) and len(set(TEMPLATES)) == len(TEMPLATES)
    for template in TEMPLATES:
        assert not GROWN_UP.search(template) and len(template.split()) <= 11, template
        assert set(re.findall(r"\{(\w+)\}", template)) <= {"name", "number", "rank"}, template


def test_a_remark_comes_last_and_is_not_repeated():
    table = Table(DEAR)
    said = table.play(f"{CALL}; proved")
    (remark,) = remarks(table)
    assert said.startswith("Alice drinks 20.") and said.endswith(remark) and is_about(Kind.HUGE_CALL, remark)
    assert flourishes(table) == ["thud"]
    assert f"{table.type('repeat')} {remark}" == said


@pytest.mark.parametrize(
    ("level", "said", "shown"), [("be brief", 0, 0), ("talk normally", 1, 2), ("be chatty", 3, 2)]
)
def test_each_level_has_its_share(level, said, shown):
    table = Table("row_worth = [5, 9, 9, 9, 9]\nsideways = false\ngiver_multiplier = 1")
    for line in f"{level}; {CALL}; proved; {CALL}; busted; {CALL}; proved".split(";"):
        table.host.type(line)
    assert (len(remarks(table)), len(flourishes(table))) == (said, shown)


def test_a_bigger_penalty_than_before_is_marked_too():
    table = Table("row_worth = [5, 5, 5, 5, 5]")
    for line in f"{CALL}; proved; {CALL}; proved".split(";"):
        table.host.type(line)
    assert [is_about(Kind.HUGE_CALL, remark) for remark in remarks(table)] == [True, True]


@pytest.mark.parametrize(
    "script",
    [
        "proved; undo",
        "proved; undo; redo",
        "busted; change move 4 to proved",
        "Alice gives Carol; bullshit; proved",  # another challenge is waiting
    ],
)
def test_no_remark_on_old_news_or_during_a_challenge(script):
    table = Table(DEAR)
    assert "Alice" in table.play(f"be chatty; {CALL}; {script}") or script.endswith("undo")
    assert not remarks(table)


def test_the_winner_is_named_before_the_standings_unless_the_host_is_brief():
    game = "flip 2; Bob plus one; Carol plus two; end game"
    table = Table()
    crowning = re.fullmatch(r"Game over\. (.+) Standings: .*", table.play(game))[1]
    assert is_about(Kind.CROWN, crowning) and "Alice" in crowning and flourishes(table) == ["fanfare"]
    assert Table().play(f"be brief; {game}").startswith("Game over. Standings")


@pytest.mark.parametrize(("after", "count"), [("", 1), ("Alice drinks", 0), ("pause", 0), ("undo", 0)])
def test_a_card_that_lies_unclaimed_gets_one_word(after, count):
    table = Table()
    table.play(f"flip 2; {after}")
    table.host.tick()
    assert not remarks(table)
    for _ in range(3):
        table.now += UNCLAIMED_SECONDS + 1
        table.host.tick()
    assert [is_about(Kind.UNCLAIMED, text) for text in remarks(table)] == [True] * count


@pytest.mark.parametrize("seed", range(2))
def test_no_remark_comes_twice_in_a_night_even_if_it_is_resumed(seed):
    table, night = Table(names=PLAYERS), endless_night(random.Random(seed))
    for _ in range(3):
        table.host = Host(table.host.night, table.sender, SettingsFile(print))
        for line in ("be chatty", *islice(night, 100)):
            table.host.type(line)
    said = remarks(table)
    assert len(said) > 30
    assert [one for one in TEMPLATES if sum(times_said(one, text) for text in said) > 1] == []


def test_who_is_off_the_hook_is_said_once_and_then_only_when_in_doubt():
    table = Table()
    assert ["Alice" in table.play(f"{CALL}; busted") for _ in range(2)] == [True, False]
    assert "Alice" in table.play(f"{CALL}; Alice gives Carol; busted")
