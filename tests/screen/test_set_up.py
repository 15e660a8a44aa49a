"""Setting a night up, changing it, and finding it again."""

import pytest

from pyramid_host.errors import UserError
from pyramid_host.screen.table_view import table_view
from pyramid_host.storage.nights import played_nights
from pyramid_host.storage.saved_night import read_night
from pyramid_host.table.notices import Changed, Heard, Said
from tests.screen.watched import Watched, labelled, parts_of


def set_up_page():
    return Watched(names=(), saving=True)


def after_a_night(script):
    table = Watched(script, saving=True)
    table.lobby.close()
    return set_up_page()


def guests(page):
    return [guest["label"] for guest in page.now["guests"]]


def choose(page, **choices):
    for key, value in choices.items():
        page.send(do="Choose", key=key, value=value)


def test_names_are_split_checked_at_once_edited_and_reordered():
    page = set_up_page()
    page.send(do="AddGuests", text="Ann, Bob and Carol")
    page.send(do="AddGuests", text="Mary Jane")
    with pytest.raises(UserError, match="Two players are called Ann"):
        page.send(do="AddGuests", text="Dave, ann")
    page.send(**page.now["guests"][1]["form"] | {"name": "Rob"})
    page.send(**page.now["guests"][3]["up"])
    page.send(**page.now["guests"][0]["remove"])
    assert guests(page) == ["Rob", "Mary Jane", "Carol"]


def test_names_and_words_met_by_voice_show_on_the_page():
    page = set_up_page()
    page.lobby.players = ("Priya",)
    for notice in (Heard("act", "I am Priya", "hi I'm Priya"), Said("Hello, Priya."), Changed()):
        page.lobby.notices.send(notice)
    assert (guests(page), page.now["said"]) == (["Priya"], "Hello, Priya.")


def test_each_game_keeps_its_rules_and_the_rows_follow_until_chosen():
    page = set_up_page()
    choose(page, rows=3, hand=5, game="bullshit")
    assert page.lobby.house.rules.rows == 3
    choose(page, rows=4, pairs=False, game="pyramid")
    assert [(rules.rows, rules.hand) for rules in page.lobby.house.rulebook] == [(3, 5), (4, 4)]
    with pytest.raises(UserError):
        choose(page, rows=True)


def test_a_finished_game_is_offered_with_its_tally_limits_and_stakes():
    table = Watched("Carol plays for points; flip 7; Bob drinks; end game", saving=True)
    choose(table, limit_per_player=10)
    table.lobby.close()
    page = set_up_page()
    page.press(page.now, "Carry on")
    state = page.host.state
    assert (state.players[1].night.sips, state.care.limit_per_player, state.players[2].for_points) == (
        1,
        10,
        True,
    )


def test_a_night_begun_by_mistake_does_not_hide_the_real_one():
    page = after_a_night("flip 7; Bob drinks; cheers")
    for _ in range(3):
        page.send(do="Start")
        page.play("end game")
        page.lobby.close()
        page = set_up_page()
    real = page.sheet("?nights 0")["rows"][3]
    assert real["note"].endswith("1 of 3 cards flipped")
    page.send(**real["tap"])
    assert page.host.state.players[1].night.sips == 1


def test_the_real_night_is_reached_from_one_begun_by_mistake():
    page = after_a_night("flip 7; Bob drinks; cheers")
    page.send(do="Start")
    page.play("Carol plus two; end game")
    for totals in ([0, 1, 0, 0], [0, 0, 2, 0]):
        (other,) = page.sheet(labelled(page.sheet("?set-up"), "Earlier nights")["id"])["rows"]
        before = page.read({"do": "Undo"})
        page.send(**other["confirm"]["tap"])
        assert [player["total"] for player in table_view(page.now)["players"]] == totals
        with pytest.raises(UserError, match="Too late"):
            page.tap(before)


def test_carrying_on_asks_about_what_was_changed_on_the_page():
    page = after_a_night("flip 7; Bob drinks; cheers")
    choose(page, limit_per_player=10, rows=4, game="bullshit", family=True)
    page.send(do="AddGuests", text="Erin")
    page.send(do="RenameGuest", old="Bob", name="Rob")
    page.send(do="RemoveGuest", guest="Dave")
    offer = labelled(page.now, "Carry on")
    assert "tap" not in offer and "cannot take this now. Bluff." in offer["text"]
    page.press(offer, "Carry on with the changes")
    state = page.host.state
    assert [state.players[seat].name for seat in state.playing] == ["Alice", "Rob", "Carol", "Erin"]
    assert (state.care.family, state.care.limit_per_player, state.players[1].night.sips) == (True, 10, 1)


def test_family_mode_cleans_the_set_up_page():
    Watched("play bullshit; flip 2", saving=True).lobby.close()
    page = set_up_page()
    choose(page, family=True)
    shown = [part.get(key) for part in parts_of(page.now) for key in ("label", "note", "title", "text")]
    assert "Bluff with Alice" in str(shown) and "ullshit" not in str(shown)


def test_rules_change_during_the_night_and_the_tally_stays():
    table = Watched()
    choose(table, rows=4)
    assert len(table_view(table.now)["pyramid"]["rows"]) == 4
    table.play("flip 7; Bob drinks; cheers")
    choose(table, rows=1, family=True)
    view = table_view(table.now)
    assert (len(view["pyramid"]["rows"]), view["unit"], view["players"][1]["total"]) == (4, "Points", 1)
    table.play("end game; deal again")
    assert table.host.state.layout.rows == 1


def test_the_page_starts_from_how_the_night_stood_when_the_host_was_killed():
    table = Watched("family mode on; limit ten a night; rename Bob to Rob; Dave leaves", saving=True)
    page = set_up_page()  # with no closing before it
    assert (page.lobby.house.care, guests(page)) == (table.host.state.care, ["Alice", "Rob", "Carol"])
    assert "Alice, Rob, Carol and Dave" in labelled(page.now, "Carry on")["note"]


def test_a_night_with_other_limits_than_the_page_shows_is_asked_about():
    Watched("flip 7", saving=True).lobby.close()
    page = after_a_night("family mode on")
    drinking = page.now["recent"][1]
    assert "tap" not in drinking and "Family mode: on" in drinking["text"]
    page.press(page.now, "Carry on")
    assert "Family mode: off" in page.sheet("?nights 0")["rows"][0]["text"]


def test_the_night_that_was_gone_back_to_is_number_one():
    table = Watched("flip 7", saving=True)
    real = table.lobby.playing
    table.send(do="NewNight", text="Erin, Frank")
    table.play("flip 2")
    assert played_nights() == [table.lobby.playing, real]
    table.send(**table.sheet("?nights 0")["rows"][0]["confirm"]["tap"])
    assert played_nights()[0] == real


def test_a_new_night_that_cannot_be_played_leaves_this_one_on():
    table = Watched("flip 7", saving=True)
    with pytest.raises(UserError, match="2 to 20 players"):
        table.send(do="NewNight", text="Erin")
    table.play("flip 8")
    assert len(read_night(table.lobby.playing).history.state.flipped) == 2


@pytest.mark.parametrize(
    ("answer", "names"), [("One player", ["Al Bo Cy"]), ("Several players", ["Al", "Bo", "Cy"])]
)
def test_names_with_only_spaces_between_them_are_asked_about(answer, names):
    table = Watched()
    table.press(table.send(do="AddGuests", text="Al Bo Cy"), answer)
    assert [player.name for player in table.host.state.players[4:]] == names


def test_rows_chosen_during_the_night_hold_for_both_games():
    table = Watched()
    choose(table, rows=4)
    table.play("play bullshit")
    assert table.host.state.layout.rows == 4
    table.play("play three rows; play pyramid")
    assert table.host.state.layout.rows == 3
