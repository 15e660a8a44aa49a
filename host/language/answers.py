"""Answers to "why?", "what happens if I call?" and "who drinks?"."""

from ..game import events as e
from ..game.challenges import cost_of_bluff, cost_of_wrong_call
from ..game.moves import Move, course
from ..game.state import Phase, State
from . import reports
from .arithmetic import Ruling, in_words, rulings
from .happenings import open_give
from .requests import Subject
from .rule_book import explained, read_back
from .script import Script

_AT_STAKE: dict[Phase, Subject] = {Phase.RECALL: "recall", Phase.BUS: "bus"}


def why(script: Script, last: Move | None, seat: int | None) -> str:
    """The last ruling, or this player's. Just after a flip, that card's worth, and then a penalty before."""
    said: list[str] = []
    moves = course(last)[::-1]
    about = seat if any(_is_about(seat, event) for move in moves for event in move.events) else None
    for move in moves:
        events = [event for event in move.events if about is None or _is_about(about, event)]
        if ride := next((event for event in events if isinstance(event, e.BusStarted)), None):
            totals = [move.state.players[one].game.total for one in move.state.playing]
            key = "why_rides_tied" if totals.count(max(totals)) > 1 else "why_rides"
            return script.line(key, name=move.state.players[ride.seat].name, amount=max(totals))
        if move.has(e.Flipped) and about is None:
            if said:
                break
            slot = move.state.slot
            said.append(in_words(script, Ruling("accepted", slot.worth, slot), move.state))
        elif found := rulings(events, move.state):
            reason = " ".join([in_words(script, found[0], move.state), *_turned_to_points(script, move)])
            if not said:
                return reason
            if found[0].cause != "accepted":
                said.append(script.line("why_earlier", reason=reason[0].lower() + reason[1:]))
            break
    return " ".join(said) or script.line("why_nothing")


def stakes(script: Script, state: State, seat: int | None = None) -> str:
    """Of this player's give or challenge, or else the next to be shown, the newest give or the card."""
    if state.phase is not Phase.CARD_UP:
        return explained(script, state, _AT_STAKE.get(state.phase, "calling"))
    theirs = [give for give in state.gives if give.seat == seat] or [
        give for give in state.gives if seat is not None and state.claims[give.claim].giver == seat
    ]
    state = state.settling(None, theirs[-1].id) if theirs else state
    is_called = theirs[-1].challenged if theirs else bool(state.challenges)
    gives = state.called_gives if is_called else (theirs or state.unanswered)[-1:]
    if not gives:
        worth = state.slot.worth
        call, bluff = cost_of_wrong_call(state, worth), cost_of_bluff(state, [worth])
        return script.line("stakes_of_card", call=call, bluff=bluff)
    calls = {give.seat: give.sips for give in gives}
    giver = state.claims[gives[0].claim].giver
    losers = [
        script.line("costs", name=state.players[seat].name, amount=cost_of_wrong_call(state, sips))
        for seat, sips in calls.items()
    ]
    bluff, limit = cost_of_bluff(state, calls.values()), state.care.limit_per_penalty
    most = max(bluff, cost_of_wrong_call(state, max(calls.values())))
    said = script.line(
        "stakes_called" if is_called else "stakes",
        sips=gives[0].sips,
        losers=script.listed(losers),
        giver=script.line("the_giver") if giver is None else state.players[giver].name,
        bluff=bluff,
    )
    is_over = limit is not None and most > limit and not state.care.family
    return f"{said} {read_back(script, ['limit_per_penalty'], state)}" if is_over else said


def who_drinks(script: Script, state: State, last: Move | None, seat: int | None) -> str:
    """What is open, or else the last drink. For a player with no give, it is their own last."""
    is_owed = state.debt or state.challenges or any(give.seat == seat for give in state.gives)
    if seat is not None and not is_owed and (drink := _last_drink(script, state, last, seat)):
        return script.line("who_last_own", name=state.players[seat].name, owes=drink)
    said = [script.line("who_owes_debt", amount=state.debt.amount)] if state.debt else []
    if state.challenges:
        said.append(stakes(script, state))
    theirs = [give for give in state.unanswered if give.seat == seat]
    said += (open_give(script, give, state) for give in theirs or state.unanswered)
    if not said and (drink := _last_drink(script, state, last, None)):
        return script.line("who_last", owes=drink)
    return " ".join(said) or script.line("who_nobody")


def _is_about(seat: int | None, event: e.Event) -> bool:
    return isinstance(event, e.Charged | e.Given | e.BusStarted) and event.seat == seat


def _last_drink(script: Script, state: State, last: Move | None, whose: int | None) -> str:
    for move in reversed(course(last)):
        charges = (one for one in move.events if isinstance(one, e.Charged) and one.cause != "corrected")
        paid = [(one.seat, one.sips, one.points) for one in charges]
        paid += [(one.seat, 0, one.points) for one in move.events if isinstance(one, e.Passed)]
        if paid := [one for one in paid if whose in (None, one[0])]:
            owed = [reports.owes(script, state.players[seat].name, *amounts) for seat, *amounts in paid]
            return script.listed(owed)
    return ""


def _turned_to_points(script: Script, move: Move) -> list[str]:
    for event in move.events:
        if isinstance(event, e.Charged | e.Given) and event.points and not move.state.care.family:
            player = move.state.players[event.seat]
            return [script.line("player_for_points" if player.for_points else "why_limit", name=player.name)]
    return []
