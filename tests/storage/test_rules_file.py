import re
from importlib.resources import files
from pathlib import Path

import pytest

from pyramid_host.errors import UserError
from pyramid_host.storage.house import House, differences
from pyramid_host.storage.rules_file import KEYS, parse_rules
from tests.storage.mangle import mangled
from tests.table.seated import Table

STARTER = files("pyramid_host.storage").joinpath("examples", "starter.toml").read_text("utf-8")
CLEAN = 'game = "bullshit"\nrows = 3\nrecall = true\n[nicknames]\n"Zoë" = ["Zo", "O\'Z"]\n'


def test_the_starter_is_the_standard_game_and_shows_every_key():
    assert parse_rules(STARTER.encode()) == House()
    switched_on = re.sub(r"(?m)^# (?=\w+ = )", "", STARTER)
    assert parse_rules(switched_on.encode()).wording.sip == "gulp"
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    assert [key for key in KEYS if not re.search(rf"(?m)^\[?{key}\b", switched_on) or key not in manual] == []


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        re.sub(r'"(.*?)"', r"“\1”", CLEAN).encode(),
        CLEAN.replace('"bullshit"', "‘Bullshit’").replace("true", "True").replace(" ", "\u00a0").encode(),
        CLEAN.replace("3", '"3"').replace("true", '"true"').encode(),
    ],
    ids=range(7),
)
def test_files_as_editors_save_them(data):
    assert parse_rules(data) == parse_rules(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rwos = 3", "unknown key 'rwos'. Did you mean rows?"),
        ("rows = 0", "rows is 0: use a number from 1 to 20"),
        ("rows = true", 'rows is True: use "max" or a number from 1 to 20'),
        ('row_worth = "dubling"', "Did you mean doubling?"),
        ("row_worth = [1, 2]\nrows = 3", "lists 2 rows, for a pyramid of 3"),
        ('sideways = "yes"', "true or false"),
        ("game = pyramid", "line 1"),
        ('sip = ""', "sip"),
        ("version = 2", "update the host"),
        ("[nicknames]\nrows = 3", "belongs above"),
        ('[phrases]\nchalenge = "no way"', "Did you mean challenge?"),
        ('[phrases]\ngive = "bottoms up"', "{player} once"),
        ('[phrases]\nchallenge = "!!!"', "needs a word"),
        ('[nicknames]\nAl = "Ace"\nBo = "ace"', "two players"),
        ("{\\rtf1 rows = 3}", "plain text"),
        pytest.param("#" * 70_000, "at most 64 kB", id="huge"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        parse_rules(text.encode())


def test_differences_from_the_standard_game_can_be_shown():
    house = parse_rules(b"family = true\nlimit_per_player = 30\nrecall = false\nrows = 3")
    assert differences(house) == ["family mode", "limit per player = 30", "no recall"]


def test_a_mangled_file_is_refused_in_one_line_or_plays():
    played = 0
    for data in mangled((Path(__file__).with_name("version1") / "rules.toml").read_bytes(), 300):
        try:
            table = Table(house=parse_rules(data))
        except UserError as error:
            assert "\n" not in str(error)
        else:
            played += 1
            assert "Alice" in table.play("rules; flip two; Alice drinks")
    assert played > 20
