"""The recap of a night, as HTML for both the live screen and a saved page."""

from collections.abc import Iterable, Iterator
from math import ceil
from xml.etree.ElementTree import Element

from ..game.awards import awards
from ..game.history import History
from ..game.ranking import Standing, ranking
from ..game.state import State, Tally
from .chart import chart
from .colours import colour
from .markup import tag
from .short_names import short_names
from .words import Words

ROOMY_PLAYERS = 8
AWARDS_IN_A_ROW = 3
LONG_LIST = 30  # characters


def recap(history: History, words: Words) -> Element:
    """The one part of a view that reads the whole night."""
    state = history.state
    names = short_names([player.name for player in state.players])
    roomy = len(state.players) <= ROOMY_PLAYERS
    title = words("totals_over_time" if _has_points(state, words) else "sips_over_time")
    prizes = [_award(*parts) for parts in _awards(state, names, words)]
    lines = chart(history, names, title, wide=roomy or len(prizes) > AWARDS_IN_A_ROW)
    return tag(
        "div.recap" if roomy else "div.recap.crowded",
        tag("section.standings.panel", _standings(state, names, words)),
        tag("section.course.panel", tag("h2", title), lines),
        tag("div.awards", *prizes),
    )


def _standings(state: State, names: list[str], words: Words) -> Element:
    several = state.games_started > 1
    standings = ranking(state, night=True)
    in_game = {one.seat: one.tally for one in ranking(state)}

    def row(one: Standing) -> Element:
        medal = tag(
            "svg",
            tag("circle", cx=10, cy=10, r=9.4, fill=colour(one.seat)),
            tag("text", str(one.place or "–"), x=10, y=14.3, text_anchor="middle"),
            viewBox="0 0 20 20",
        )
        notes = [words("missed_part") * one.missed_part, words.points_in(one.tally, "of_them_")]
        name = tag("th", _fitted(names[one.seat]), tag("small", " · ".join(filter(None, notes))), scope="row")
        totals = map(_total, [in_game.get(one.seat), one.tally] if several else [one.tally])
        return tag("tr.first" if one.place == 1 else "tr", tag("td.place", medal), name, *totals)

    one_column = "total_column" if _has_points(state, words) else "sips"
    columns = (
        tag("th.total", words(key)) for key in (("game_column", "night_column") if several else (one_column,))
    )
    head = tag("tr", tag("th", words("night_standings" if several else "standings"), colspan=2), *columns)
    return tag("table", tag("thead", head), tag("tbody", *map(row, standings)))


def _has_points(state: State, words: Words) -> bool:
    return any(words.points_in(player.night) for player in state.players)


def _total(tally: Tally | None) -> Element:
    return tag("td.total", tag("b", "–" if tally is None else str(tally.total)))


def _fitted(text: str) -> Element:
    """Sized by a class, since a saved page has no script, and the live one allows no style in its markup."""
    return tag(f"bdi.fitted.letters-{min(24, 4 * ceil(len(text) / 4))}", text)


def _awards(state: State, names: list[str], words: Words) -> Iterator[tuple[str, str, str, str]]:
    """A kind, a title, who, and the story."""
    won = awards(state)

    def named(seats: Iterable[int]) -> str:
        return words.script.listed([names[seat] for seat in seats])

    if won.winners:
        title = words("winner" if won.game == state.games_started else "earlier_winner", number=won.game)
        story = words("winner_story", total=won.winners[0].tally.total)
        yield "winner", title, named(one.seat for one in won.winners), story
    if (catch := won.best_catch) and catch.giver is not None:
        story = words("catch_story", giver=names[catch.giver], amount=catch.amount)
        yield "catch", words("catch"), named(catch.challengers), story
    if call := won.worst_call:
        doubted = words("true_claim") if call.giver is None else names[call.giver]
        story = words("call_story", giver=doubted, amount=call.amount)
        yield "call", words("call_award"), named(call.challengers), story
    if won.perfect_recalls:
        yield "memory", words("memory"), named(won.perfect_recalls), words("memory_story")
    if most := won.most_given:
        pairs = [words("rivals_who", giver=names[one.giver], name=names[one.seat]) for one in most]
        yield "rivals", words("rivals"), ", ".join(pairs), words("rivals_story", times=most[0].times)
    if won.caught:
        counts = [words("bluffer_count", name=names[seat], times=times) for seat, times in won.caught]
        yield "bluffer", words("bluffer"), counts[0], ", ".join(counts[1:])


def _award(kind: str, title: str, who: str, story: str) -> Element:
    longest = max(map(len, who.split()))
    size = "many" if len(who) > LONG_LIST or longest > 16 else "long" if longest > 10 else "short"
    return tag(f"section.award.{kind}", tag("h2", title), tag(f"p.who.{size}", who), tag("p.story", story))
