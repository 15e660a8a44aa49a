"""What the table should be looking at: the last move's outcome, or what the host waits for.

It is read from a state and its events alone, so undo and resume get it too.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..game import events as e
from ..game.awards import MOST_TIED
from ..game.cards import Card
from ..game.ranking import ranking
from ..game.state import Phase, State
from . import reports
from .arithmetic import Ruling, as_sums, rulings
from .happenings import off_the_hook, sentence, short_offer
from .script import Script
from .waiting import Prompt, waiting_for

Tone = Literal["calm", "flip", "given", "question", "challenge", "proved", "caught", "recall", "count"]


class Shown(NamedTuple):
    card: Card | None  # None lies face down
    said: Card | None = None  # in the recall, what was wrongly named for it


class Moment(NamedTuple):
    headline: str
    detail: str = ""
    tone: Tone = "calm"
    stamp: str = ""
    cards: tuple[Shown, ...] = ()
    steps: tuple[str, ...] = ()
    prompt: str = ""  # what the host waits for, when the headline is about something else
    notes: tuple[str, ...] = ()  # a penalty's arithmetic, and the card to replace


_MOST_IN_A_HEADLINE = 2
_PRESSING = ("yes_or_no", "giver", "show", "recall", "turn_over", "bus")


def moment(script: Script, state: State, events: Sequence[e.Event]) -> Moment:
    """Give it a brief script of its own, so that it uses up none of the voice's variants."""
    prompt = waiting_for(script, state)
    waiting = _pressing(script, state, prompt) or _at_rest(script, state, events, prompt)
    if not (outcome := _outcome(script, state, events)):
        return waiting
    notes = footnotes(script, state, events)
    if state.phase is Phase.GAME_OVER:
        return waiting._replace(detail=outcome.headline, cards=outcome.cards, notes=notes)
    if any(isinstance(event, e.BusStarted) for event in events):
        return waiting._replace(notes=(outcome.headline, *notes))
    notes += (script.line("bus_costs"),) * (state.phase is Phase.BUS)
    asks = prompt.awaited in _PRESSING and prompt.text != outcome.headline
    return outcome._replace(prompt=prompt.text if asks else "", notes=notes)


def footnotes(script: Script, state: State, events: Sequence[e.Event]) -> tuple[str, ...]:
    """A move's arithmetic, and who is to replace what was shown."""
    notes = as_sums(script, rulings(events, state), state)
    giver = next((event.giver for event in events if isinstance(event, e.Settled)), None)
    name = script.line("whoever_gave") if giver is None else state.players[giver].name
    counts = [event.count for event in events if isinstance(event, e.CardsReplaced)]
    return *notes, *(script.line("swap_by" if count == 1 else "swaps_by", name=name) for count in counts)


def _outcome(script: Script, state: State, events: Sequence[e.Event]) -> Moment | None:
    say = script.line
    paid = [_owes(script, state, event) for event in events if isinstance(event, e.Charged)]
    for event in events:
        match event:
            case e.Repaired():
                detail = sentence(script, event, state)
                return Moment(say("headline_fixed"), detail, cards=tuple(map(Shown, state.turned_up[-1:])))
            case e.Settled(True, shown=shown):
                detail = " · ".join(paid[1:])
                return Moment(paid[0], detail, "proved", say("stamp_proved"), tuple(map(Shown, shown)))
            case e.Settled(False, challengers=challengers, shown=shown):
                spared = (*challengers, *(other.seat for other in events if isinstance(other, e.Voided)))
                headline = paid[0] if paid else waiting_for(script, state).text
                detail = off_the_hook(script, spared, state)
                return Moment(headline, detail, "caught", say("stamp_caught"), tuple(map(Shown, shown)))
            case e.Charged(cause="caught"):
                return Moment(paid[0], say("was_a_bluff"), "caught", say("stamp_caught"))
            case e.EveryoneCharged():
                return Moment(sentence(script, event, state), tone="given")
            case e.BusFlipped(card) if paid:
                return Moment(paid[0], sentence(script, event, state), "caught", cards=(Shown(card),))
            case e.BusFlipped(card) if state.ride:
                headline = say("headline_bus_free", name=state.players[state.ride.rider].name)
                return Moment(headline, tone="proved", cards=(Shown(card),))
            case e.Recalled(misses=0, turned=turned):
                headline = sentence(script, event, state)
                return Moment(headline, "", "proved", say("stamp_perfect"), tuple(map(Shown, turned)))
            case e.Recalled(_, misses, remembered, turned, wrong):
                cards = (
                    Shown(card, remembered[at] if at in wrong else None) for at, card in enumerate(turned)
                )
                return Moment(paid[0], "", "caught", say("stamp_missed", count=misses), tuple(cards))
    return None


def _pressing(script: Script, state: State, prompt: Prompt) -> Moment | None:
    say = script.line
    if state.doubted:
        return Moment(prompt.text, say("seen_already"), "question", cards=(Shown(state.doubted),))
    if state.debt:
        sums = as_sums(script, [Ruling("caught", state.debt.amount, state.debt.slot)], state)
        cost = say("bluff_costs", count=state.debt.amount)
        return Moment(prompt.text, cost, "caught", say("stamp_caught"), notes=tuple(sums))
    if claim := state.called_claim:
        names = script.listed([state.players[seat].name for seat in state.challengers])
        call = say("headline_call" if len(state.challengers) == 1 else "headline_calls", names=names)
        giver = "" if claim.giver is None else state.players[claim.giver].name
        headline = say("headline_on" if giver else "headline_alone", call=call, giver=giver)
        return Moment(headline, prompt.text, "challenge", cards=tuple(map(Shown, claim.turned)))
    if state.phase is Phase.RECALL:
        known = state.naming or state.remembered
        cards = (*map(Shown, known), *[Shown(None)] * (state.rules.hand - len(known)))
        name = state.players[state.recall_queue[0]].name
        headline = (
            say("headline_turn_over", name=name) if state.remembered and not state.naming else prompt.text
        )
        return Moment(headline, prompt.how, "recall", cards=cards)
    if state.phase is Phase.BUS and state.ride:
        headline = say("headline_bus", name=state.players[state.ride.rider].name)
        return Moment(headline, say("bus_costs"), "recall", prompt=prompt.text)
    return None


def _at_rest(script: Script, state: State, events: Sequence[e.Event], prompt: Prompt) -> Moment:
    say = script.line
    if state.phase is Phase.DEALING:
        return Moment(say("headline_deal"), steps=(*reports.deal_steps(script, state), prompt.text))
    if state.phase is Phase.BETWEEN_CARDS:
        worth = script.amount(state.layout.slots[len(state.flipped)].worth, "sip")
        return Moment(prompt.text, say("next_worth", worth=worth), cards=(Shown(None),))
    if state.phase is Phase.GAME_OVER:
        return Moment(_who_won(script, state), prompt.text, "flip")
    if state.phase is not Phase.CARD_UP:
        return Moment(say("deal_ended"), prompt.text)
    card = (Shown(state.flipped[-1]),)
    if offers := [_offer(script, state, event) for event in events if isinstance(event, e.Given)]:
        if len(offers) > _MOST_IN_A_HEADLINE:
            return Moment(offers[0], " ".join(offers[1:]), "given", cards=card)
        return Moment("\n".join(offers), say("take_or_call"), "given", cards=card)
    match events:
        case (e.Passed() | e.TakenOff() | e.Charged(cause="corrected") | e.PenaltyDropped() as event,):
            return Moment(sentence(script, event, state), prompt.text, cards=card)
        case (e.Charged() as charge,):
            return Moment(_owes(script, state, charge), say("settled"), "given", cards=card)
    notes = [say("is_sideways")] * state.slot.sideways + [say("is_last")] * (not state.cards_left)
    return Moment(script.amount(state.slot.worth, "sip"), " ".join([*notes, prompt.text]), "flip", cards=card)


def _who_won(script: Script, state: State) -> str:
    if not (first := [state.players[one.seat].name for one in ranking(state) if one.place == 1]):
        return script.line("game_ended")
    names = script.listed(first) if len(first) <= MOST_TIED else script.amount(len(first), "player")
    if state.games_started > 1:  # the standings beside it are the night's
        return script.line("winners", names=names, game=state.games_started)
    return script.line("headline_wins" if len(first) == 1 else "headline_win", names=names)


def _offer(script: Script, state: State, offer: e.Given) -> str:
    return short_offer(script, offer, state) or sentence(script, offer, state)


def _owes(script: Script, state: State, charge: e.Charged) -> str:
    return reports.owes(script, state.players[charge.seat].name, charge.sips, charge.points)
