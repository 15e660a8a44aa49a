"""A move is put right from the screen, and later moves stay."""

import pytest

from pyramid_host.screen.repair_sheets import PAGE
from pyramid_host.screen.table_view import table_view
from pyramid_host.storage.house import House
from tests.screen.watched import Watched, labelled

GAME = "flip 7; Alice gives Bob; bullshit; show 8; flip 9; Carol gives Dave; cheers"


def sips(table):
    return [player.night.sips for player in table.host.state.players]


def sheet_of(table, move):
    return table.sheet(labelled(table.sheet("?moves 0"), move)["id"])


@pytest.mark.parametrize(
    ("move", "group", "label", "as_it_should_have_gone"),
    [
        ("Carol gives Dave", "It was for", "Bob", GAME.replace("gives Dave", "gives Bob")),
        ("Alice gives Bob", "It was from", "Dave", GAME.replace("Alice gives", "Dave gives")),
        ("Show eight", None, "It was proved", GAME.replace("show 8", "proved")),
        ("Flip nine", None, "A card was missed before it", GAME.replace("flip 9", "flip 2; flip 9")),
        ("Alice gives Bob", None, "It never happened", "flip 7; flip 9; Carol gives Dave; cheers"),
    ],
)
def test_a_tap_mends_one_move(move, group, label, as_it_should_have_gone):
    table = Watched(GAME, House().with_rules(rows=3))
    sheet = sheet_of(table, move)
    table.press(next(one for one in sheet["groups"] if one["title"] == group) if group else sheet, label)
    assert sips(table) == sips(Watched(as_it_should_have_gone, House().with_rules(rows=3))) != [2, 0, 0, 2]


def test_the_list_says_who_called():
    rows = Watched(GAME).sheet("?moves 0")["rows"]
    assert [(row["label"], row["note"]) for row in rows[3:5]] == [
        ("Show eight", "Alice drinks 2"),
        ("Bob calls bullshit", ""),
    ]


def test_the_list_says_whose_each_move_was():
    table = Watched("flip 7; Bob drinks; bullshit; busted; Dave; flip 2; flip 3; next card; all correct")
    labels = [row["label"] for row in table.sheet("?moves 0")["rows"]]
    assert (labels[0], labels[3], labels[6]) == (
        "Alice’s recall: all correct",
        "Dave gave it",
        "Someone gives Bob",
    )


@pytest.mark.parametrize("pause", ["", "; pause"])
def test_a_missed_flip_is_offered_on_a_give_and_on_the_face_down_card(pause):
    script = f"flip 7; Alice gives Bob; cheers; Carol gives Dave; cheers{pause}"
    table = Watched(script)
    table.press(sheet_of(table, "Carol gives Dave"), "A card was missed before it")
    assert sips(table) == [0, 1, 0, 2]
    table = Watched(script)
    face_down = table_view(table.now)["pyramid"]["rows"][0][1]
    table.press(table.sheet(face_down["id"]), "A card was missed before “Carol gives Dave”")
    assert sips(table) == [0, 1, 0, 2]


@pytest.mark.parametrize("from_the_list", [True, False])
def test_the_first_name_of_a_pair_is_corrected(from_the_list):
    table = Watched("play bullshit; flip 7; Alice gives Bob and Carol; cheers; cheers")
    sheet = sheet_of(table, "Alice gives Bob and Carol") if from_the_list else table.sheet("?wrong-player")
    table.press(next(one for one in sheet["groups"] if one["title"] == "Instead of Bob"), "Dave")
    assert sips(table) == [0, 0, 1, 1]


def test_a_repair_that_touches_another_move_is_asked_about_also_in_a_pause():
    table = Watched("flip 7; Alice gives Bob; Carol gives Dave; bullshit; busted; pause")
    givers = next(
        one for one in sheet_of(table, "Alice gives Bob")["groups"] if one["title"] == "It was from"
    )
    table.press(givers, "Carol")
    view = table_view(table.now)
    assert ("“Alice gives Dave”" in view["moment"]["headline"], sips(table)) == (True, [0, 0, 2, 0])
    table.press(view["dock"], "Yes")
    assert sips(table) == [2, 0, 0, 0]


def test_a_pyramid_card_opens_its_flip():
    table = Watched(GAME)
    pad = labelled(table.sheet("?card 0"), "It was another card")["pad"]
    table.send(**pad["tap"] | {"card": {"rank": 8}})
    assert sips(table) == [0, 4, 0, 2]


def test_a_tally_is_edited():
    table = Watched(GAME)
    table.press(table.sheet("?player 1"), "+3")
    table.press(table.sheet("?player 0"), "−2")
    assert sips(table) == [0, 3, 0, 2]


def test_a_sheet_closes_when_its_move_has_another_number():
    table = Watched(GAME, House().with_rules(rows=3))
    about = labelled(table.sheet("?moves 0"), "Carol gives Dave")["id"]
    table.play("missed a card")
    assert table.sheet(about) is None


def test_a_long_list_comes_in_parts():
    table = Watched("flip 7;" + "Bob plus one;" * PAGE)
    earlier = table.sheet(labelled(table.sheet("?moves 0"), "Earlier moves")["id"])
    assert [row["label"] for row in earlier["rows"]] == ["Flip seven"]
