"""What the pages are told, at any moment of any night."""

import json
import random
import re

import pytest

from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.game.history import History
from pyramid_host.game.rules import Care
from pyramid_host.game.step import TRANSITIONS
from pyramid_host.hearing.verdict import Hearing
from pyramid_host.language.requests import Pick
from pyramid_host.language.wording import Wording
from pyramid_host.screen.messages import read_message
from pyramid_host.screen.phone_view import phone_view, speaks_for
from pyramid_host.screen.table_view import table_view
from pyramid_host.storage.house import House
from tests.game.wander import any_command, any_house
from tests.screen.watched import Watched

GAME = """flip 7; Alice gives Bob; bullshit; busted; Carol drinks; bullshit; proved; Dave drinks; cheers;
flip 8; flip 9; next card; one wrong; all correct; help; end game; play bullshit; flip 2; Bob drinks"""


def parts_of(view):
    if isinstance(view, dict):
        yield view
    for inner in view.values() if isinstance(view, dict) else view if isinstance(view, list | tuple) else ():
        yield from parts_of(inner)


def taps_of(view):
    """Those that are complete as they stand."""
    messages = [part["tap"] for part in parts_of(view) if "label" in part and "tap" in part]
    return [read_message(json.dumps({"view": view["number"], **message})) for message in messages]


def texts_through_a_game(house):
    table, texts = Watched(house=house.with_rules(rows=2)), []
    for line in GAME.split(";"):
        table.play(line.strip())
        for part in parts_of([table_view(table.sight), phone_view(table.sight, 1)]):
            shown = [] if "do" in part else part.values()
            texts += [text for value in shown for text in (value if isinstance(value, tuple) else [value])]
    return " ".join(text for text in texts if isinstance(text, str))


def test_every_command_has_a_button_and_every_button_works():
    offered = set()
    for seed in range(8):
        chance = random.Random(seed)
        table = Watched(house=any_house(chance))
        for _ in range(120):
            table.host.obey((any_command(chance, table.host.state),))
            sight, seat = table.sight, chance.randrange(4)
            view = table_view(sight)
            offered |= {part["do"] for part in parts_of(view) if "do" in part}
            assert all(sight.allows(tap.command) for tap in taps_of(view))
            assert all(speaks_for(seat, tap.command, sight.state) for tap in taps_of(phone_view(sight, seat)))
            assert view["dock"] and view["moment"]["headline"]
    assert offered >= {kind.__name__ for kind in (*TRANSITIONS, c.Undo, c.Redo)}


def test_family_mode_shows_no_drinking_and_no_swearing():
    rude = re.compile(r"\b(?:drinks?|sips?|bullshit)\b", re.IGNORECASE)
    assert rude.search(texts_through_a_game(House()))
    assert rude.findall(texts_through_a_game(House(care=Care(family=True)))) == []


def test_the_house_word_for_a_sip_is_used():
    texts = texts_through_a_game(House(wording=Wording("{gulp}", "{gulps}")))
    assert "Give 2 {gulps} to…" in texts
    assert re.findall(r"\bsips?\b", texts, re.IGNORECASE) == []


def test_a_doubt_is_asked_on_the_screen_and_answered_by_a_tap():
    table = Watched()
    table.host.hear(Hearing("ask", "flip ate", ((c.Flip(Card(1)),), (c.Flip(Card(8)),))))
    view = table_view(table.sight)
    assert view["moment"]["headline"] == "Ace or eight?"
    assert view["heard"] == {"text": "flip ate", "meaning": "flip ace?", "verdict": "ask"}
    assert [button["label"] for button in view["dock"]] == ["Ace", "Eight", "No"]
    table.tap(next(tap for tap in taps_of(view) if tap.command == Pick(8)))
    assert table.host.state.flipped == (Card(8),)


def test_a_spoken_end_is_confirmed_by_a_tap():
    table = Watched("flip 7")
    table.host.hear(Hearing("act", "end game", ((c.EndGame(),),)))
    view = table_view(table.sight)
    assert [button["label"] for button in view["dock"]] == ["Yes", "No"]
    table.tap(next(tap for tap in taps_of(view) if tap.command == c.Yes()))
    assert table_view(table.sight)["stage"] == "recap"


def test_a_pause_leaves_one_button():
    table = Watched("flip 7; Bob drinks; pause")
    assert [button["label"] for button in table_view(table.sight)["dock"]] == ["Resume"]
    assert taps_of(phone_view(table.sight, 1)) == []


def test_only_the_recap_reads_the_whole_night(monkeypatch):
    table, readings = Watched(), []
    moves = History.moves
    monkeypatch.setattr(History, "moves", lambda history: readings.append(1) or moves(history))
    table.play("flip 7;" + "Bob drinks; cheers;" * 400 + "undo; score")
    assert not readings
    table.play("end game; score; help")
    assert len(readings) == 1
    assert len(table.sight.recap) < 15_000


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 5000,
        '{"do": ["Flip"]}',
        '{"do": "Command"}',
        '{"do": "Undo", "view": "1"}',
        '{"do": "Undo", "extra": 1}',
        '{"do": "Flip", "card": {"rank": 14}}',
        '{"do": "Show", "cards": []}',
        '{"do": "Give", "targets": []}',
        '{"do": "Give", "targets": [-1]}',
        '{"do": "Misses", "count": 1000}',
        '{"do": "NewGame", "game": "poker"}',
        '{"do": "Pick"}',
        '{"do": "Start", "names": ["Alice", "Bob"]}',
    ],
    ids=lambda text: text[:40],
)
def test_a_malformed_message_is_refused(text):
    with pytest.raises(ValueError):
        read_message(text)
