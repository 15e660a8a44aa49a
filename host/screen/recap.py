"""The recap of a night, as HTML for both the live screen and a saved page."""

from xml.etree.ElementTree import Element

from ..game.history import History
from ..game.state import State, Tally
from ..game.tally import standings
from .chart import chart
from .colours import colour
from .markup import tag
from .words import Words

ROOMY_PLAYERS = 8


def recap(history: History, words: Words) -> Element:
    """The one part of a view that reads the whole night."""
    state = history.state

    roomy = len(state.players) <= ROOMY_PLAYERS
    title = words("Sips and points over time" if _has_points(state, words) else "Sips over time")
    return tag(
        "div.recap" if roomy else "div.recap.crowded",
        tag("section.standings.panel", _standings(state, words)),
        tag("section.course.panel", tag("h2", title), chart(history, title, wide=roomy)),
        tag("div.awards", *_awards(state, words)),
    )


def _standings(state: State, words: Words) -> Element:
    several = state.games_started > 1
    entries = standings(state, night=True)
    rows = []
    for seat, night in entries:
        player = state.players[seat]
        place = 1 + sum(other.total < night.total for _, other in entries)
        medal = tag(
            "svg",
            tag("circle", cx=10, cy=10, r=9.4, fill=colour(seat)),
            tag("text", str(place), x=10, y=14.3, text_anchor="middle"),
            viewBox="0 0 20 20",
        )
        totals = [_total(tally, words) for tally in ([player.game, night] if several else [night])]
        name = tag(
            "th.name.long" if len(player.name) > 12 else "th.name", player.name, scope="row", dir="auto"
        )
        rows.append(tag("tr.first" if place == 1 else "tr", tag("td.place", medal), name, *totals))
    units = ["Game", "Night"] if several else ["Total" if _has_points(state, words) else words("Sips")]
    head = tag("tr", tag("th", "Standings", colspan=2), *(tag("th.total", unit) for unit in units))
    return tag("table", tag("thead", head), tag("tbody", *rows))


def _has_points(state: State, words: Words) -> bool:
    return any(words.points_in(player.night) for player in state.players)


def _total(tally: Tally, words: Words) -> Element:
    return tag("td.total", tag("small", words.points_in(tally)), tag("b", str(tally.total)))


def _awards(state: State, words: Words) -> list[Element]:
    """Only what the table has told the host."""
    names = [player.name for player in state.players]
    awards = []
    if (catch := state.best_catch) and catch.giver is not None:
        story = f"caught {names[catch.giver]} for {catch.amount}"
        awards.append(("catch", "Best bluff caught", names[catch.challenger], story))
    if call := state.worst_call:
        doubted = "a true claim" if call.giver is None else names[call.giver]
        awards.append(("call", "Worst call", names[call.challenger], f"doubted {doubted}, for {call.amount}"))
    if perfect := [names[seat] for seat in sorted(state.perfect_recalls)]:
        awards.append(("memory", "Perfect memory", words.script.listed(perfect), "not one card wrong"))
    return [
        tag(
            f"section.award.{kind}",
            tag("h2", title),
            tag("p.who.many" if len(who) > 48 else "p.who.long" if len(who) > 12 else "p.who", who),
            tag("p.story", story),
        )
        for kind, title, who, story in awards
    ]
