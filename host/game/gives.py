"""Handing out a card's sips, and taking them."""

from .commands import Accept, Give, Pass, Response
from .events import ChallengeDropped, Emit, Given, Passed, PenaltyDropped
from .ranking import note_absent
from .record import count_gives
from .refusals import Reason, Refused
from .state import Claim, Drink, OpenGive, Phase, State
from .tally import add, charge, quote


def give(state: State, command: Give, emit: Emit) -> State:
    state = open_gives(state, command, emit)
    _check_someone_could_give(state, command.targets)
    return state


def open_gives(state: State, command: Give, emit: Emit) -> State:
    shares = _shares(state, command)
    check_players(state, command.giver, command.targets)
    index, claim = _claim_to_join(state, command.giver)
    cards = claim.cards + (1 if state.rules.split else len(command.targets))
    if cards > 1 and not state.rules.pairs:
        raise Refused(Reason.ONE_GIVE_EACH)
    if cards > state.rules.hand:
        raise Refused(Reason.MORE_THAN_A_HAND)
    state = state.with_claim(index, claim._replace(cards=cards, targets=claim.targets + command.targets))
    for seat, sips in zip(command.targets, shares, strict=True):
        opened = OpenGive(state.gives_made, index, seat, sips)
        emit(Given(command.giver, seat, *quote(state, opened)))
        state = state._replace(gives=(*state.gives, opened), gives_made=state.gives_made + 1)
    return state._replace(anyone_gave=True)


def accept(state: State, command: Accept, emit: Emit) -> State:
    taken = answered_give(state, command)
    return charge(state.without_give(taken), taken.seat, taken.sips, "accepted", taken.id, emit, state.slot)


def accept_all(state: State, emit: Emit) -> State:
    """Moving on counts as accepting."""
    for taken in state.unanswered:
        state = charge(state, taken.seat, taken.sips, "moved_on", taken.id, emit, state.slot)
    for seat in dict.fromkeys(give.seat for give in state.gives if give.challenged):
        emit(ChallengeDropped(seat))
    for debt in state.debts:
        emit(PenaltyDropped(debt.amount))
    state = note_absent(state, frozenset(give.seat for give in state.held))  # they missed what was given them
    record = count_gives(state.record, state.claims)
    return state._replace(
        claims=(), gives=(), challenges=(), debts=(), held=(), unsettled=False, record=record
    )


def pass_up(state: State, command: Pass, emit: Emit) -> State:
    if command.seat is None and state.phase is Phase.RECALL:  # who drank last, or whose turn it is?
        raise Refused(Reason.WHO_PASSES, seat=state.recall_queue[0])
    return take_as_points(state, command, emit)


def take_as_points(state: State, command: Pass, emit: Emit) -> State:
    seat = state.last_charged if command.seat is None else command.seat
    if seat is None or command.give is not None or _matching(state, command):
        passed = answered_give(state, command)
        drink = Drink("give", passed.id)
        emit(Passed(passed.seat, passed.sips, drink))
        return add(state.without_give(passed), passed.seat, 0, passed.sips, drink)
    return pass_drink(state, seat, state.players[seat].last_sips, state.players[seat].last_drink, emit)


def pass_drink(state: State, seat: int, sips: int, drink: Drink | None, emit: Emit) -> State:
    if not (sips and drink):
        raise Refused(Reason.NOTHING_TO_PASS, seat=seat)
    emit(Passed(seat, sips, drink))
    return add(state, seat, -sips, sips, drink)


def answered_give(state: State, response: Response) -> OpenGive:
    if matching := _matching(state, response):
        return matching[-1]
    if response.giver is not None and _matching(state, Response(response.seat)):
        raise Refused(Reason.NO_GIVE_FROM_PLAYER, seat=response.giver)
    if any(give.challenged and response.seat in (None, give.seat) for give in state.gives):
        raise Refused(Reason.ALREADY_CHALLENGED)
    if response.seat is None:
        raise Refused(Reason.NO_OPEN_GIVE)
    raise Refused(Reason.NO_GIVE_FOR_PLAYER, seat=response.seat)


def _matching(state: State, response: Response) -> list[OpenGive]:
    gives = [g for g in state.unanswered if response.seat in (None, g.seat) and response.give in (None, g.id)]
    claims = state.claims_by(response.giver, (give.claim for give in gives))
    return [give for give in gives if give.claim in claims]


def _shares(state: State, give: Give) -> list[int]:
    worth, targets = state.slot.worth, len(give.targets)
    if not state.rules.split:
        if give.shares and targets > 1 and not state.rules.pairs:
            raise Refused(Reason.NOT_THIS_DEAL if state.next_rules.split else Reason.SPLIT_IS_OFF)
        return [worth] * targets
    if targets > worth:
        raise Refused(Reason.TOO_LITTLE_TO_SPLIT, count=worth)
    if give.shares and targets > 1:
        if len(give.shares) != targets or sum(give.shares) != worth or not all(give.shares):
            raise Refused(Reason.SHARES_DO_NOT_ADD_UP, count=worth)
        return list(give.shares)
    return [worth // targets + (position < worth % targets) for position in range(targets)]


def _claim_to_join(state: State, giver: int | None) -> tuple[int, Claim]:
    for index, claim in enumerate(state.claims):
        if giver is not None and claim.giver == giver:
            if not state.rules.pairs:
                raise Refused(Reason.ONE_GIVE_EACH)
            if not claim.shown:
                return index, claim
    return len(state.claims), Claim(giver, 0, (), state.gives_made)


def check_players(state: State, giver: int | None, targets: tuple[int, ...]) -> None:
    playing = state.playing
    for seat in (giver, *targets):
        if seat is not None and seat not in playing:
            raise Refused(Reason.NOT_PLAYING, seat=seat)
    # When everybody is a target, the unnamed giver is one of them.
    if giver in targets or set(playing) <= set(targets):
        raise Refused(Reason.SELF_GIVE)


def _check_someone_could_give(state: State, targets: tuple[int, ...]) -> None:
    """Every unnamed claim needs a giver who has a card to spare, and is not its target."""
    # With pairs, whoever has shown their cards holds new ones and may give again.
    claims = [claim for claim in state.claims if not (claim.shown and state.rules.pairs)]
    unnamed = [claim for claim in claims if claim.giver is None]
    if not unnamed:
        return
    room = dict.fromkeys(state.playing, state.rules.hand if state.rules.pairs else 1)
    for claim in claims:
        if claim.giver is not None and claim.giver in room:
            room[claim.giver] -= claim.cards
    if sum(claim.cards for claim in unnamed) > sum(room.values()):
        raise Refused(Reason.TOO_MANY_GIVES)
    for seat in targets:
        if sum(claim.cards for claim in unnamed if seat in claim.targets) > sum(room.values()) - room[seat]:
            raise Refused(Reason.TOO_MANY_FOR_PLAYER, seat=seat)
