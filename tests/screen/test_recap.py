"""The recap is true."""

from itertools import pairwise

from pyramid_host.language.reports import highlights
from pyramid_host.screen.recap import recap
from tests.screen.watched import Watched

PLAYED = "flip 2; Alice gives Bob; Carol gives Dave; flip 3; Bob gives Carol"
RECALLING = "flip 2; flip 3; flip 4; next card"


def recap_after(script, **options):
    table = Watched(script, **options)
    return recap(table.host.night.history, table.now.words)


def rows(page):
    return [" ".join(row.itertext()).split() for row in page.iterfind(".//tbody/tr")]


def awards(page):
    return {award[0].text: [part.text for part in award[1:]] for award in page.find("div")}


def test_nobody_wins_by_leaving_or_by_joining_at_the_end():
    page = recap_after(f"{PLAYED}; Alice leaves; flip 4; end game; Erin joins")
    assert rows(page) == [
        ["1", "Bob", "1"],
        ["1", "Dave", "1"],
        ["3", "Carol", "2"],
        ["–", "Alice", "missed", "part", "0"],
    ]


def test_awards_are_this_games():
    first = f"{RECALLING}; all correct; one wrong; one wrong; one wrong"
    assert awards(recap_after(first))["Perfect memory"][0] == "Alice"
    second = awards(
        recap_after(f"{first}; deal again; {RECALLING}; four wrong; all correct; one wrong; one wrong")
    )
    assert (second["Perfect memory"][0], second["Won this game"][0]) == ("Bob", "Bob")


def test_two_who_call_together_share_the_award_and_givers_are_told():
    calls = "Alice gives Bob and Carol; Bob calls bullshit; Carol calls bullshit; busted"
    found = awards(recap_after(f"play bullshit; flip 2; {calls}; flip 3; Alice gives Bob; end game"))
    assert found["Best bluff caught"][0] == "Bob and Carol"
    assert found["Gave most"] == ["Alice to Bob", "2 times"]
    assert found["Caught bluffing"][0] == "Alice × 1"


def test_the_screen_and_the_text_give_the_same_awards_with_their_ties():
    gives = "Alice gives Bob; Carol gives Dave"
    table = Watched(
        f"flip 2; end game; deal again; flip 2; {gives}; flip 3; {gives}; bullshit; busted; end game"
    )
    shown = awards(recap(table.host.night.history, table.now.words))
    assert {title: texts[0] for title, texts in shown.items()} == {
        "Won this game": "Alice",
        "Best bluff caught": "Dave",
        "Gave most": "Alice to Bob, Carol to Dave",
        "Caught bluffing": "Carol × 1",
    }
    assert highlights(table.host.script, table.host.state) == [
        "Alice won game 2.",
        "Best bluff caught: Dave caught Carol for 4.",
        "Alice picked on Bob twice.",
        "Carol picked on Dave twice.",
        "Caught bluffing: Carol once.",
    ]


def test_a_game_without_a_flip_has_no_winner_and_leaves_the_awards():
    assert {row[0] for row in rows(recap_after("end game"))} == {"–"}
    found = awards(
        recap_after(f"{RECALLING}; all correct; one wrong; one wrong; one wrong; deal again; end game")
    )
    assert {title: texts[0] for title, texts in found.items()} == {
        "Won game 1": "Alice",
        "Perfect memory": "Alice",
    }


def test_the_chart_steps():
    lines = list(recap_after(f"{PLAYED}; end game").iter("polyline"))
    for line in lines:
        points = [point.split(",") for point in line.get("points").split()]
        assert all(x == next_x or y == next_y for (x, y), (next_x, next_y) in pairwise(points))
    assert len({line.get("points") for line in lines}) > 1
