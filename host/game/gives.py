"""Handing out a card's sips, and taking them."""

from .commands import Accept, Give, Pass, Redirect, Response
from .events import Emit, Given, Passed
from .refusals import Reason, Refused
from .state import Claim, OpenGive, State
from .tally import add, charge, quote


def give(state: State, command: Give, emit: Emit) -> State:
    shares = _shares(state, len(command.targets))
    _check_players(state, command.giver, command.targets)
    index, claim = _claim_to_join(state, command.giver)
    cards = claim.cards + (1 if state.rules.split else len(command.targets))
    if cards > 1 and not state.rules.pairs:
        raise Refused(Reason.ONE_GIVE_EACH)
    if cards > state.rules.hand:
        raise Refused(Reason.MORE_THAN_A_HAND)
    state = state.with_claim(index, Claim(command.giver, cards, claim.targets + command.targets))
    for seat, sips in zip(command.targets, shares, strict=True):
        opened = OpenGive(state.gives_made, index, seat, sips)
        emit(Given(command.giver, seat, *quote(state, opened)))
        state = state._replace(gives=(*state.gives, opened), gives_made=state.gives_made + 1)
    return state


def redirect(state: State, command: Redirect, emit: Emit) -> State:
    last = state.gives[-1]
    if command.seat == last.seat:
        raise Refused(Reason.ALREADY_SO)
    claim = state.claims[last.claim]
    targets = (*claim.targets[:-1], command.seat)
    _check_players(state, claim.giver, targets)
    moved = last._replace(seat=command.seat)
    emit(Given(claim.giver, command.seat, *quote(state, moved)))
    state = state.with_claim(last.claim, claim._replace(targets=targets))
    return state._replace(gives=(*state.gives[:-1], moved))


def accept(state: State, command: Accept, emit: Emit) -> State:
    taken = answered_give(state, command)
    return charge(state.without_give(taken), taken.seat, taken.sips, "accepted", emit)


def accept_all(state: State, emit: Emit) -> State:
    """Moving on counts as accepting."""
    for taken in state.unanswered:
        state = charge(state, taken.seat, taken.sips, "moved_on", emit)
    return state._replace(claims=(), gives=(), challenges=(), debt=None)


def pass_up(state: State, command: Pass, emit: Emit) -> State:
    seat = state.last_charged if command.seat is None else command.seat
    if seat is None or command.give is not None or _matching(state, command):
        passed = answered_give(state, command)
        emit(Passed(passed.seat, passed.sips))
        return add(state.without_give(passed), passed.seat, 0, passed.sips)
    sips = state.players[seat].last_sips
    if not sips:
        raise Refused(Reason.NOTHING_TO_PASS, seat=seat)
    emit(Passed(seat, sips))
    return add(state, seat, -sips, sips)


def answered_give(state: State, response: Response) -> OpenGive:
    if matching := _matching(state, response):
        return matching[-1]
    if any(give.challenged and response.seat in (None, give.seat) for give in state.gives):
        raise Refused(Reason.ALREADY_CHALLENGED)
    if response.seat is None:
        raise Refused(Reason.NO_OPEN_GIVE)
    raise Refused(Reason.NO_GIVE_FOR_PLAYER, seat=response.seat)


def _matching(state: State, response: Response) -> list[OpenGive]:
    return [g for g in state.unanswered if response.seat in (None, g.seat) and response.give in (None, g.id)]


def _shares(state: State, targets: int) -> list[int]:
    worth = state.slot.worth
    if not state.rules.split:
        return [worth] * targets
    if targets > worth:
        raise Refused(Reason.TOO_LITTLE_TO_SPLIT, count=worth)
    return [worth // targets + (position < worth % targets) for position in range(targets)]


def _claim_to_join(state: State, giver: int | None) -> tuple[int, Claim]:
    for index, claim in enumerate(state.claims):
        if giver is not None and claim.giver == giver:
            if not state.rules.pairs:
                raise Refused(Reason.ONE_GIVE_EACH)
            if not claim.shown:
                return index, claim
    return len(state.claims), Claim(giver, 0, ())


def _check_players(state: State, giver: int | None, targets: tuple[int, ...]) -> None:
    playing = state.playing
    for seat in (giver, *targets):
        if seat is not None and seat not in playing:
            raise Refused(Reason.NOT_PLAYING, seat=seat)
    # When everybody is a target, the unnamed giver is one of them.
    if giver in targets or set(playing) <= set(targets):
        raise Refused(Reason.SELF_GIVE)
