"""Calling a claim, and settling who pays for it."""

from .cards import Card
from .commands import Busted, Challenge, NameGiver, Proved, Show
from .events import CardsReplaced, Challenged, Emit, Settled, Voided
from .gives import answered_give
from .refusals import Reason, Refused
from .state import Debt, Highlight, OpenGive, State
from .tally import charge


def challenge(state: State, command: Challenge, emit: Emit) -> State:
    called = answered_give(state, command)
    queue = state.challenges if called.claim in state.challenges else (*state.challenges, called.claim)
    waiting = queue[0] != called.claim or state.debt is not None
    emit(Challenged(called.seat, state.claims[called.claim].giver, waiting))
    gives = tuple(give._replace(challenged=True) if give == called else give for give in state.gives)
    return state._replace(gives=gives, challenges=queue)


def show(state: State, command: Show, emit: Emit) -> State:
    claimed = state.claims[state.challenges[0]].cards
    matches = all(card.rank == state.flipped[-1].rank for card in command.cards)
    # One wrong card settles a pair; one right card does not.
    if len(command.cards) > claimed or (matches and len(command.cards) < claimed):
        raise Refused(Reason.SHOW_COUNT, count=claimed)
    return _settle(state, matches, command.cards, emit)


def report(state: State, command: Proved | Busted, emit: Emit) -> State:
    return _settle(state, isinstance(command, Proved), (), emit)


def name_giver(state: State, command: NameGiver, emit: Emit) -> State:
    debt = state.debt
    assert debt is not None
    claim = state.claims[debt.claim]
    if command.seat in claim.targets:
        raise Refused(Reason.SELF_GIVE)
    state = state.with_claim(debt.claim, claim._replace(giver=command.seat))
    return _collect(state._replace(debt=None), debt, command.seat, emit)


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
        state = _charge_targets(state, gives, called, claim.giver, emit)
    else:
        debt = Debt(index, sum(give.sips for give in called) * state.rules.giver_multiplier, challengers)
        state = state._replace(debt=debt) if claim.giver is None else _collect(state, debt, claim.giver, emit)
        for seat in dict.fromkeys(give.seat for give in gives if give.seat not in calls):
            emit(Voided(seat))
    return _replace_cards(state, len(shown) or claim.cards, emit)


def _charge_targets(
    state: State, gives: list[OpenGive], called: list[OpenGive], giver: int | None, emit: Emit
) -> State:
    for give in called:
        penalty = give.sips * state.rules.challenger_multiplier
        state = charge(state, give.seat, penalty, "wrong_call", emit)
        state = state._replace(worst_call=_dearer(state.worst_call, Highlight(penalty, give.seat, giver)))
    for give in gives:
        if give not in called:
            state = charge(state, give.seat, give.sips, "other_target", emit)
    return state


def _collect(state: State, debt: Debt, giver: int, emit: Emit) -> State:
    state = charge(state, giver, debt.amount, "caught", emit)
    catch = Highlight(debt.amount, debt.challengers[0], giver)
    return state._replace(best_catch=_dearer(state.best_catch, catch))


def _dearer(record: Highlight | None, new: Highlight) -> Highlight:
    return new if record is None or new.amount > record.amount else record


def _replace_cards(state: State, count: int, emit: Emit) -> State:
    spares, discards = state.spares - count, state.discards + count
    emit(CardsReplaced(count, shuffle_discards=spares <= 0))
    if spares <= 0:
        spares, discards = spares + discards, 0
    return state._replace(spares=spares, discards=discards)
