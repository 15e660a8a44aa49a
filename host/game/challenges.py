"""Calling a claim, and settling who pays for it."""

from collections.abc import Iterable

from . import record
from .cards import BLANK, Card
from .commands import Busted, Challenge, NameGiver, NobodyKnows, Outcome, Proved, Show
from .events import CardsReplaced, Challenged, Emit, PartNamed, PenaltyDropped, Settled, Voided
from .gives import answered_give
from .refusals import Reason, Refused
from .state import Claim, Debt, Highlight, OpenGive, Presence, State
from .tally import charge


def challenge(state: State, command: Challenge, emit: Emit) -> State:
    giver = state.claims[answered_give(state, command).claim].giver
    if giver is not None and state.players[giver].presence is Presence.LEFT:
        raise Refused(Reason.GIVER_GONE, seat=giver)
    return call(state, command, emit)


def call(state: State, command: Challenge, emit: Emit) -> State:
    called = answered_give(state, command)
    if command.giver is not None:  # naming whom one calls also says who gave it
        state = state.with_claim(called.claim, state.claims[called.claim]._replace(giver=command.giver))
    queue = state.challenges if called.claim in state.challenges else (*state.challenges, called.claim)
    waiting = queue[0] != called.claim or state.debt is not None
    emit(Challenged(called.seat, state.claims[called.claim].giver, waiting))
    gives = tuple(give._replace(challenged=True) if give == called else give for give in state.gives)
    return state._replace(gives=gives, challenges=queue)


def show(state: State, command: Show, emit: Emit) -> State:
    if state.flipped[-1] == BLANK:
        raise Refused(Reason.CARD_UNNAMED)
    return compare(_with_claim_of(command, state), command, emit)


def compare(state: State, command: Show, emit: Emit) -> State:
    index = state.challenges[0]
    claim = state.claims[index]
    cards = command.cards if len(command.cards) == claim.cards else claim.turned + command.cards
    if len(cards) > claim.cards:
        raise Refused(Reason.SHOW_COUNT, count=claim.cards)
    matches = all(card.rank == state.flipped[-1].rank for card in cards)
    # One wrong card settles a pair; one right card does not.
    if matches and len(cards) < claim.cards:
        emit(PartNamed(command.cards, claim.cards - len(cards)))
        return state.with_claim(index, claim._replace(turned=cards))
    return _settle(state, matches, cards, emit)


def report(state: State, command: Proved | Busted, emit: Emit) -> State:
    if not state.challenges:
        return state  # of a challenge that was left unsettled, which is for `repairs` to mend
    return _settle(_with_claim_of(command, state), isinstance(command, Proved), (), emit)


def name_giver(state: State, command: NameGiver, emit: Emit) -> State:
    debt = state.debts[0]
    if command.seat in debt.claim.targets:
        raise Refused(Reason.SELF_GIVE)
    claims = tuple(c._replace(giver=command.seat) if c.id == debt.claim.id else c for c in state.claims)
    return _collect(state._replace(claims=claims, debts=state.debts[1:]), debt, command.seat, emit)


def waive(state: State, _: NobodyKnows, emit: Emit) -> State:
    emit(PenaltyDropped(state.debts[0].amount))
    return state._replace(debts=state.debts[1:])


def cost_of_wrong_call(state: State, sips: int) -> int:
    return sips * state.rules.challenger_multiplier


def cost_of_bluff(state: State, called: Iterable[int]) -> int:
    """`called` are the sips of each challenger's give."""
    return sum(called) * state.rules.giver_multiplier


def _with_claim_of(outcome: Outcome, state: State) -> State:
    """As the next to be shown. Naming who shows it also says who gave it."""
    if (giver := outcome.giver) is None:
        if outcome.give not in (None, *(give.id for give in state.gives if give.challenged)):
            raise Refused(Reason.NO_CHALLENGE)
        return state.settling(None, outcome.give)
    if not state.claims_by(giver, state.challenges):
        raise Refused(Reason.NOT_CALLED, seat=giver)
    state = state.settling(giver)
    return state.with_claim(state.challenges[0], state.claims[state.challenges[0]]._replace(giver=giver))


def _settle(state: State, proved: bool, shown: tuple[Card, ...], emit: Emit) -> State:
    index = state.challenges[0]
    claim = state.claims[index]
    gives = [give for give in state.gives if give.claim == index]
    # Someone who was given both cards of a pair is still one challenger.
    calls = {give.seat: give for give in gives if give.challenged}
    called, challengers = list(calls.values()), tuple(calls)
    emit(Settled(proved, claim.giver, challengers, shown))
    state = state.with_claim(index, claim._replace(shown=True))._replace(
        gives=tuple(give for give in state.gives if give.claim != index), challenges=state.challenges[1:]
    )
    if proved:
        state = _charge_targets(state, gives, called, claim, emit)
    else:
        amount = cost_of_bluff(state, (give.sips for give in called))
        debt = Debt(claim, amount, challengers, state.flipped[-1], state.slot)
        state = (
            state._replace(debts=(debt,)) if claim.giver is None else _collect(state, debt, claim.giver, emit)
        )
        for seat in dict.fromkeys(give.seat for give in gives if give.seat not in calls):
            emit(Voided(seat))
    return _replace_cards(state, len(shown) or claim.cards, emit)


def _charge_targets(
    state: State, gives: list[OpenGive], called: list[OpenGive], claim: Claim, emit: Emit
) -> State:
    for give in called:
        penalty = cost_of_wrong_call(state, give.sips)
        state = charge(state, give.seat, penalty, "wrong_call", give.id, emit, state.slot)
    dearest = max(give.sips for give in called)
    losers = tuple(give.seat for give in called if give.sips == dearest)
    wrong_call = Highlight(cost_of_wrong_call(state, dearest), losers, claim.giver)
    state = state._replace(record=record.note_wrong_call(state.record, claim, wrong_call))
    for give in gives:
        if give not in called:
            state = charge(state, give.seat, give.sips, "other_target", give.id, emit, state.slot)
    return state


def _collect(state: State, debt: Debt, giver: int, emit: Emit) -> State:
    state = charge(state, giver, debt.amount, "caught", debt.claim.id, emit, debt.slot)
    catch = Highlight(debt.amount, debt.challengers, giver)
    return state._replace(record=record.note_catch(state.record, debt.claim, catch))


def _replace_cards(state: State, count: int, emit: Emit) -> State:
    spares, discards = state.spares - count, state.discards + count
    emit(CardsReplaced(count, shuffle_discards=spares <= 0))
    if spares <= 0:
        spares, discards = spares + discards, 0
    return state._replace(spares=spares, discards=discards)
