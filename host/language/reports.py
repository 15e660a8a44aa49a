"""The host's speeches and answers: how to deal, the cards, the score and the recap."""

from collections.abc import Iterable

from ..game.awards import awards
from ..game.cards import BLANK
from ..game.layout import row_worth
from ..game.ranking import Standing, ranking
from ..game.state import Phase, State, Tally
from .canonical import rank_word
from .script import Script


def owes(script: Script, name: str, sips: int, points: int) -> str:
    key = "takes_points" if not sips else "drinks_and_points" if points else "drinks"
    return script.line(key, name=name, sips=sips_drunk(script, sips), points=script.amount(points, "point"))


def sips_drunk(script: Script, sips: int) -> str:
    """ "Alice drinks 4" is enough, unless the house has a word of its own for a sip."""
    return str(sips) if script.in_house_words("sip") == "sip" else script.amount(sips, "sip")


def deal_steps(script: Script, state: State) -> list[str]:
    rules, layout, say, amount = state.rules, state.layout, script.line, script.amount
    game = script.in_house_words(rules.game).capitalize()
    rows = say("layout_inverted" if rules.inverted else "layout_upright", widest=layout.rows)
    sideways = any(slot.sideways for slot in layout.slots)
    return [
        say("deal", game=game, decks=amount(layout.decks, "deck"), hand=amount(rules.hand, "card")),
        say("look_on_my_count", seconds=amount(rules.look_seconds, "second"))
        if rules.look_seconds
        else say("look_once"),
        say("layout_sideways" if sideways else "layout", rows=amount(layout.rows, "row"), shape=rows),
    ]


def deal_instructions(script: Script, state: State) -> str:
    parts, (fewest, most) = deal_steps(script, state), state.rules.usual_players
    if not fewest <= len(state.playing) <= most:
        parts.append(script.line("unusual_count", count=len(state.playing), fewest=fewest, most=most))
    return " ".join(parts)


def deal_reminder(script: Script, state: State) -> str:
    hand, rows = script.amount(state.rules.hand, "card"), script.amount(state.layout.rows, "row")
    return script.line("deal_as_before", hand=hand, rows=rows)


def card_up(script: Script, state: State) -> str:
    if not state.flipped:
        return script.line("refused_nothing_flipped")
    if state.ride and state.ride.cards:
        return script.line("bus_card_was", card=rank_word(state.ride.cards[-1].rank))
    if state.flipped[-1] == BLANK:
        return script.line("card_unnamed", worth=script.amount(state.slot.worth, "sip"))
    key = "card_is" if state.phase is Phase.CARD_UP else "card_was"
    return script.line(
        key, card=rank_word(state.flipped[-1].rank), worth=script.amount(state.slot.worth, "sip")
    )


def next_worth(script: Script, state: State) -> str:
    if state.phase is Phase.GAME_OVER or not state.cards_left:
        return script.line("refused_in_recall")
    slot = state.layout.slots[len(state.flipped)]
    key = "next_is_sideways" if slot.sideways else "next_is"
    return script.line(key, worth=script.amount(slot.worth, "sip"))


def row(script: Script, state: State) -> str:
    if not state.flipped:
        return script.line("refused_nothing_flipped")
    if state.phase is Phase.BUS and state.ride:
        return script.line("bus_place", place=len(state.ride.cards), count=state.ride.length)
    number = state.slot.row
    in_row = [at for at, slot in enumerate(state.layout.slots) if slot.row == number]
    goes_on = state.cards_left and state.phase is not Phase.GAME_OVER
    left = script.line("cards_to_go", left=script.amount(state.cards_left, "card")) if goes_on else ""
    place = script.line(
        "row_is",
        row=number,
        rows=state.layout.rows,
        worth=script.amount(row_worth(state.rules, number), "sip"),
        place=len(state.flipped) - in_row[0],
        count=len(in_row),
    )
    return f"{place} {left}".strip()


def cards_so_far(script: Script, state: State) -> str:
    if not state.flipped:
        return script.line("refused_nothing_flipped")
    flipped, total = state.flipped, len(state.layout.slots)
    if state.ride and state.ride.cards:
        flipped, total = state.ride.cards, state.ride.length
    cards = ", ".join(rank_word(card.rank) for card in flipped).capitalize()
    return script.line("cards_so_far", cards=cards, count=len(flipped), total=total)


def score(script: Script, state: State) -> str:
    text = _standings(script, state, "score", ranking(state))
    if state.games_started > 1:
        text += " " + _standings(script, state, "score_night", ranking(state, night=True))
    return text


def score_of(script: Script, state: State, seat: int) -> str:
    player = state.players[seat]
    key = "score_of" if player.game == player.night else "score_of_night"
    return script.line(
        key, name=player.name, game=_tally(script, player.game), night=_tally(script, player.night)
    )


def closing(script: Script, state: State) -> str:
    """The awards wait for the word "recap", unless the host is chatty. The winner has just been crowned."""
    more = highlights(script, state, winners=False) if script.verbosity == "chatty" else []
    return " ".join([score(script, state), *more])


def recap(script: Script, state: State) -> str:
    return " ".join([score(script, state), *highlights(script, state)])


def highlights(script: Script, state: State, *, winners: bool = True) -> list[str]:
    """The awards, a sentence each."""
    names, won, say = [player.name for player in state.players], awards(state), script.line

    def named(seats: Iterable[int]) -> str:
        return script.listed([names[seat] for seat in seats])

    found = []
    if winners and won.winners:
        found.append(say("winners", names=named(one.seat for one in won.winners), game=won.game))
    for key, best in (("best_catch", won.best_catch), ("worst_call", won.worst_call)):
        if best:
            giver = "" if best.giver is None else names[best.giver]
            found.append(say(key, name=named(best.challengers), giver=giver, amount=best.amount))
    if won.perfect_recalls:
        found.append(say("perfect_memory", names=named(won.perfect_recalls)))
    for most in won.most_given:
        count = how_often(script, most.times)
        found.append(say("most_given", giver=names[most.giver], name=names[most.seat], count=count))
    if won.caught:
        counts = [f"{names[seat]} {how_often(script, times)}" for seat, times in won.caught]
        found.append(say("caught_bluffing", counts=", ".join(counts)))
    return found


def how_often(script: Script, count: int) -> str:
    return script.line("two_occasions") if count == 2 else script.amount(count, "occasion")


def times(script: Script, multiplier: int) -> str:
    return script.line({1: "once", 2: "twice"}.get(multiplier, "times"), number=multiplier)


def _standings(script: Script, state: State, key: str, standings: list[Standing]) -> str:
    groups: dict[str, list[str]] = {}
    for seat, tally, place in standings:
        entry = f"{state.players[seat].name} {_tally(script, tally)}"
        groups.setdefault("score_missed_part" if place is None else key, []).append(entry)
    return " ".join(script.line(key, standings=", ".join(entries)) for key, entries in groups.items())


def _tally(script: Script, tally: Tally) -> str:
    if script.family:  # sips from before it was switched on read as points too
        tally = Tally(points=tally.total)
    points = script.amount(tally.points, "point")
    if tally.sips and tally.points:
        return script.listed([script.amount(tally.sips, "sip"), points])
    return points if tally.points else str(tally.sips)
