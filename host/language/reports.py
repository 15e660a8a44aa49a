"""The host's longer speeches: how to deal, the rules, the score and the recap."""

from ..game.layout import row_worth
from ..game.state import Presence, State, Tally
from ..game.tally import standings
from .script import Script


def owes(script: Script, name: str, sips: int, points: int) -> str:
    key = "takes_points" if not sips else "drinks_and_points" if points else "drinks"
    # "Alice drinks 4" is enough, unless the house has a word of its own for a sip.
    drunk = sips if script.in_house_words("sip") == "sip" else script.amount(sips, "sip")
    return script.line(key, name=name, sips=drunk, points=script.amount(points, "point"))


def deal_instructions(script: Script, state: State) -> str:
    rules, layout = state.rules, state.layout
    fewest, most = rules.usual_players
    parts = [
        script.line(
            "deal",
            game=script.in_house_words(rules.game).capitalize(),
            decks=script.amount(layout.decks, "deck"),
            hand=script.amount(rules.hand, "card"),
        ),
        script.line(
            "layout_inverted" if rules.inverted else "layout_upright",
            rows=script.amount(layout.rows, "row"),
            widest=layout.rows,
        ),
    ]
    if any(slot.sideways for slot in layout.slots):
        parts.append(script.line("layout_sideways"))
    if not fewest <= len(state.playing) <= most:
        parts.append(script.line("unusual_count", count=len(state.playing), fewest=fewest, most=most))
    return " ".join(parts)


def deal_reminder(script: Script, state: State) -> str:
    hand, rows = script.amount(state.rules.hand, "card"), script.amount(state.layout.rows, "row")
    return script.line("deal_as_before", hand=hand, rows=rows)


def rules_in_force(script: Script, state: State) -> str:
    rules, care = state.rules, state.care
    first, last = row_worth(rules, 1), row_worth(rules, state.layout.rows)
    applies = {
        "rules_basics": True,
        "rules_sideways": rules.sideways,
        "rules_challenge": True,
        "rules_pairs" if rules.pairs else "rules_one_each": True,
        "rules_split": rules.split,
        "rules_recall_suits" if rules.recall_suits else "rules_recall": rules.recall,
        "rules_deal_again": not rules.recall,
        "rules_limit_penalty": care.limit_per_penalty is not None and not care.family,
        "rules_limit_player": care.limit_per_player is not None and not care.family,
        "rules_fewest" if care.family else "rules_pass": True,
    }
    facts = {
        "first": script.amount(first, "sip"),
        "last": last,
        "giver": _times(script, rules.giver_multiplier),
        "challenger": _times(script, rules.challenger_multiplier),
        "penalty": rules.recall_penalty,
        "per_penalty": care.limit_per_penalty,
        "per_player": care.limit_per_player,
    }
    return " ".join(script.line(key, **facts) for key, holds in applies.items() if holds)


def score(script: Script, state: State) -> str:
    text = script.line("score", standings=_standings(script, state, night=False))
    if state.games_started > 1:
        text += " " + script.line("score_night", standings=_standings(script, state, night=True))
    return text


def recap(script: Script, state: State) -> str:
    return " ".join([score(script, state), *highlights(script, state).values()])


def highlights(script: Script, state: State) -> dict[str, str]:
    """Only what the table has told the host: `best_catch`, `worst_call` and `perfect_memory`, where known."""
    names = [player.name for player in state.players]
    found = {}
    for key, record in (("best_catch", state.best_catch), ("worst_call", state.worst_call)):
        if record:
            giver = "" if record.giver is None else names[record.giver]
            found[key] = script.line(key, name=names[record.challenger], giver=giver, amount=record.amount)
    if state.perfect_recalls:
        perfect = script.listed([names[seat] for seat in sorted(state.perfect_recalls)])
        found["perfect_memory"] = script.line("perfect_memory", names=perfect)
    return found


def _times(script: Script, multiplier: int) -> str:
    return script.line({1: "once", 2: "twice"}.get(multiplier, "times"), number=multiplier)


def _standings(script: Script, state: State, *, night: bool) -> str:
    # Someone who went home before this game began has no place in its standings.
    entries = [
        (seat, tally)
        for seat, tally in standings(state, night=night)
        if tally.total or state.players[seat].presence is Presence.PLAYING
    ]
    return ", ".join(f"{state.players[seat].name} {_tally(script, tally)}" for seat, tally in entries)


def _tally(script: Script, tally: Tally) -> str:
    points = script.amount(tally.points, "point")
    if tally.sips and tally.points:
        return script.listed([script.amount(tally.sips, "sip"), points])
    return points if tally.points else str(tally.sips)
