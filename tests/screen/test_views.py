"""What the pages are told, at any moment of any night."""

import random
import re
from pathlib import Path

import pytest

import pyramid_host.screen
from pyramid_host.errors import UserError
from pyramid_host.game import commands as c
from pyramid_host.game.cards import Card
from pyramid_host.game.history import History
from pyramid_host.game.rules import Care
from pyramid_host.game.step import TRANSITIONS
from pyramid_host.language.grammar_files import parse_file
from pyramid_host.language.requests import Pick
from pyramid_host.language.wording import Wording
from pyramid_host.screen.messages import BadMessage, Tap, open_envelope
from pyramid_host.screen.phone_view import phone_view, speaks_for
from pyramid_host.screen.short_names import short_names
from pyramid_host.screen.table_view import table_view
from pyramid_host.screen.words import ScreenFile, check_screen_file, screen_words
from pyramid_host.storage.house import House
from tests.game.wander import any_command, any_house
from tests.screen.watched import Watched, labelled, parts_of
from tests.table.seated import reading

GAME = """flip 7; Alice gives Bob; bullshit; busted; Carol drinks; bullshit; proved; Dave drinks; cheers;
flip 8; flip 9; next card; one wrong; all correct; help; end game; play bullshit; flip 2; Bob drinks"""
RECALLING = "flip 2; flip 3; flip 4; next card"


def taps_of(table, view):
    """Those that are complete as they stand."""
    buttons = [part for part in parts_of(view) if "label" in part and "tap" in part]
    taps = [table.read(button["tap"]) for button in buttons if not button.get("disabled")]
    return [tap for tap in taps if isinstance(tap, Tap)]


def all_that_opens(table):
    """The table's view, and every sheet that can be reached from it."""
    found, seen = [table_view(table.now)], set()
    for view in found:
        for name in [part.get("id") for part in parts_of(view)]:
            if name and name.startswith("?") and name not in seen:
                seen.add(name)
                found.append(table.sheet(name))
    return found


def texts_through_a_game(house):
    table, texts = Watched(house=house.with_rules(rows=2)), []
    for line in map(str.strip, GAME.split(";")):
        table.play(line)
        views = all_that_opens(table) if line in ("help", "Bob drinks") else table_view(table.now)
        for part in parts_of([views, phone_view(table.now, 1)]):
            shown = [] if "do" in part or "game" in part.get("tap", ()) else part.values()
            texts += [text for value in shown for text in (value if isinstance(value, tuple) else [value])]
    return " ".join(text for text in texts if isinstance(text, str))


def test_every_command_has_a_button_and_every_button_works():
    offered = set()
    for seed in range(5):
        chance = random.Random(seed)
        table = Watched(house=any_house(chance))
        for turn in range(120):
            table.host.obey((any_command(chance, table.host.state),))
            now, seat = table.now, chance.randrange(4)
            views = all_that_opens(table) if turn % 40 == 39 else [table_view(now)]
            offered |= {part["do"] for part in parts_of(views) if "do" in part}
            assert all(now.allows(tap.command) for tap in taps_of(table, views))
            assert all(
                speaks_for(seat, tap.command, now.state) for tap in taps_of(table, phone_view(now, seat))
            )
            assert views[0]["dock"] and views[0]["moment"]["headline"]
    for script in (
        "flip 5; Alice gives Bob; bullshit",
        "flip 5; Alice gives Bob; bullshit; show king",
        "everyone on; flip 5; Bob drinks; bullshit; busted",
        RECALLING,
        "bus on; recall off; play one row; flip 5; next card",
    ):
        offered |= {part["do"] for part in parts_of(all_that_opens(Watched(script))) if "do" in part}
    # On the screen, ChangeMove, DropMove, AddGuests and the set-up sheet do the work of these.
    assert "AddGuests" in offered
    spoken = {
        c.Join,
        c.ChangeCard,
        c.DropCard,
        c.SetRows,
        c.SetFamily,
        c.SetPenaltyLimit,
        c.SetNightLimit,
        c.SetRule,
        c.SetRules,
        c.StandardRules,
    }
    assert {kind.__name__ for kind in {*TRANSITIONS, c.Undo, c.Redo} - spoken} - offered == set()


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
    table.host.answer(reading("ask", "flip ate", ((c.Flip(Card(1)),), (c.Flip(Card(8)),))))
    view = table_view(table.now)
    assert view["moment"]["headline"] == "Ace or eight?"
    assert view["heard"] == {"meaning": "flip ace?", "verdict": "ask", "speaker": None}
    assert view["lines"] == [{"speaker": None, "text": "flip ate", "talk": False}]
    assert [button["label"] for button in view["dock"]] == ["Ace", "Eight", "No"]
    table.tap(next(tap for tap in taps_of(table, view) if tap.command == Pick(8)))
    assert table.host.state.flipped == (Card(8),)


def test_the_captions_tell_who_spoke_and_what_was_not_caught():
    table = Watched()
    table.host.answer(reading("ignore", "next one's a mumble", unclear="card", speaker=1))
    heard = table_view(table.now)["heard"]
    assert (heard["speaker"], heard["verdict"], "card" in heard["meaning"]) == ("Bob", "unclear", True)


def test_talk_is_shown_beside_the_last_refusal_and_is_not_stored(home, caplog):
    caplog.set_level("DEBUG")
    table = Watched("flip 7; Alice gives Bob; Alice gives Carol", saving=True)
    refused = table_view(table.now)
    for number in range(4):
        table.host.answer(reading("ignore", f"secret {number}", speaker=number))
    view = table_view(table.now)
    assert [(line["speaker"], line["text"]) for line in view["lines"]] == [
        ("Bob", "secret 1"),
        ("Carol", "secret 2"),
        ("Dave", "secret 3"),
    ]
    assert (view["heard"], view["said"]) == (refused["heard"], refused["said"])
    assert view["heard"]["verdict"] == "refused"
    table.host.answer(reading("act", "secret eight, Bob drinks", ((c.Flip(Card(8)), c.Give((1,))),)))
    assert [line["text"] for line in table_view(table.now)["lines"]][1:] == [
        "secret 3",
        "secret eight, Bob drinks",
    ]
    table.lobby.close()
    assert "secret" not in caplog.text + "".join(path.read_text() for path in home.rglob("*.*"))


def test_a_spoken_end_is_confirmed_by_a_tap():
    table = Watched("flip 7")
    table.host.type("end game", as_if_spoken=True)
    view = table_view(table.now)
    assert [button["label"] for button in view["dock"]] == ["Yes", "No"]
    table.tap(next(tap for tap in taps_of(table, view) if tap.command == c.Yes()))
    assert table_view(table.now)["stage"] == "recap"


def test_a_pause_stops_the_game_and_lets_people_come_and_go():
    table = Watched("flip 7; Bob drinks; pause")
    assert [button["label"] for button in table_view(table.now)["dock"]] == ["Resume"]
    assert {type(tap.command) for tap in taps_of(table, phone_view(table.now, 1))} == {c.ForPoints, c.SitOut}
    table.press(labelled(table.sheet("?player 3"), "Leave")["confirm"], "Leave")
    table.send(**table_view(table.now)["join"][0]["form"] | {"text": "dave"})
    assert table.host.state.playing == (0, 1, 2, 3)


def test_points_are_not_counted_as_sips():
    house = House(care=Care(limit_per_player=1))
    table = Watched("Carol plays for points; flip 7; Carol drinks; flip 8; Bob drinks; cheers", house)
    shown = [(player["total"], player["notes"]) for player in table_view(table.now)["players"]]
    assert shown == [(0, ""), (1, "+1 pt"), (0, "for points · +1 pt"), (0, "")]
    assert [phone_view(table.now, seat)["me"]["unit"] for seat in (1, 2)] == ["Sip", "Sips"]


def test_the_night_counts_points_too():
    table = Watched("Bob plus 3; Bob passes; Bob plus 2; flip 2; end game; deal again")
    bob = table_view(table.now)["players"][1]
    assert (bob["night"], bob["night_points"]) == (2, "+3 pts")
    assert phone_view(table.now, 1)["me"]["notes"] == "2 +3 pts tonight"


def test_gives_to_one_player_can_be_told_apart():
    table = Watched("flip 7; Carol drinks; Alice gives Carol; Carol drinks")
    assert [give["from"] for give in table_view(table.now)["gives"]] == ["give 1", "from Alice", "give 2"]
    assert [give["text"] for give in phone_view(table.now, 0)["given"]] == ["You gave Carol 1"]


def test_a_giver_who_would_be_refused_is_not_offered():
    table = Watched("flip 7; Alice gives Bob")
    picker = labelled(table_view(table.now)["dock"], "Give")["give"]
    assert [giver["most"] for giver in picker["givers"]] == [0, 1, 1, 1]
    assert phone_view(table.now, 0)["give"] == []
    table = Watched("flip 7; Alice drinks; Alice drinks; Alice drinks")
    picker = labelled(table_view(table.now)["dock"], "Give")["give"]
    assert [player["disabled"] for player in picker["players"]] == [True, False, False, False]


@pytest.mark.parametrize(
    ("script", "sheet", "label", "losses"),
    [
        (
            "flip 7; Bob drinks; bullshit; Carol drinks",
            "?more",
            "End game",
            ["by Bob", "for Carol", "2 cards"],
        ),
        ("flip 7; Bob drinks; bullshit; busted", "?more", "End game", ["penalty of 2"]),
        ("flip 7; Bob drinks; bullshit", "?player 1", "Sit out", ["challenge by Bob is cancelled"]),
        (
            f"{RECALLING}; all correct; all correct; all correct",
            "?player 3",
            "Leave",
            ["recall", "ends the game"],
        ),
    ],
)
def test_a_costly_button_says_what_it_cancels(script, sheet, label, losses):
    button = labelled(Watched(script).sheet(sheet), label)
    assert "tap" not in button
    assert [loss for loss in losses if loss not in button["text"]] == []


def test_an_undo_is_shown_as_such_and_not_as_the_move_before():
    table = Watched("flip 7; Alice gives Bob; bullshit; busted; Carol drinks; undo")
    moment = table_view(table.now)["moment"]
    assert ("Carol drinks" in moment["again"], moment["stamp"]) == (True, "")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Christopher Williams", "Christopher Walker"], ["C. Williams", "C. Walker"]),
        (
            ["Christopher Williams", "Christopher Lee", "Alexandria Jones"],
            ["Christopher W.", "Christopher L.", "Alexandria"],
        ),
        (
            ["Christopher Williams", "Christopher", "Mary Jane"],
            ["Christopher W.", "Christopher", "Mary Jane"],
        ),
        (["Christopher A Smith", "Christopher B Smith"], None),
        (["Wolfeschlegelsteinhausen", "Al"], None),
    ],
)
def test_short_names_stay_distinct_and_keep_their_words_whole(names, short):
    assert short_names(names) == (short or names)


def test_every_label_is_defined_and_used():
    source = screen_words()
    screen = Path(pyramid_host.screen.__file__).parent
    python, scripts = (
        "".join(path.read_text("utf-8") for path in screen.rglob(kind)) for kind in ("*.py", "*.js")
    )
    assert set(re.findall(r'(?:words|plain)\("(\w+)"', python)) <= set(source["views"])
    assert set(re.findall(r'word\("(\w+)"', scripts)) <= set(source["page"])
    assert [key for key in source["page"] if f'"{key}"' not in scripts] == []
    assert not re.search(r"\b(?:drinks?|sips?|bullshit)\b", " ".join(source["page"].values()), re.IGNORECASE)


def test_a_slip_in_the_labels_is_named():
    with pytest.raises(UserError, match=r"screen.toml: views.undo has a stray brace"):
        parse_file(
            'version = 1\n[views]\nundo = "{Undo"\n[page]', ScreenFile, "screen.toml", check_screen_file
        )


def test_only_the_recap_reads_the_whole_night(monkeypatch):
    table, readings = Watched(), []
    moves = History.moves
    monkeypatch.setattr(History, "moves", lambda history: readings.append(1) or moves(history))
    table.play("flip 7;" + "Bob plus one;" * 400 + "undo; score")
    assert not readings
    table.play("end game; score; help")
    assert len(readings) == 1
    assert len(table.now.recap) < 15_000


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 5000,
        '{"do": ["Flip"]}',
        '{"do": "Command"}',
        '{"do": "Undo", "extra": 1}',
        '{"do": "Flip", "card": {"rank": 14}}',
        '{"do": "Show", "cards": []}',
        '{"do": "Give", "targets": []}',
        '{"do": "Give", "targets": [-1]}',
        '{"do": "Misses", "count": -1}',
        '{"do": "NewGame", "game": "poker"}',
        '{"do": "Pick", "rank": 14}',
        '{"do": "Start", "names": ["Alice", "Bob"]}',
    ],
    ids=lambda text: text[:40],
)
def test_a_malformed_message_is_refused(text):
    with pytest.raises(BadMessage):
        open_envelope(f'{{"id": 1, "view": 1, "beat": 0, "message": {text}}}').read()
