"""Where an amount becomes sips, points, or some of each."""

from .commands import Everyone, Minus, Plus, SetTally
from .events import Cause, Charged, Emit, EveryoneCharged, TakenOff
from .layout import Slot
from .refusals import Reason, Refused
from .state import Drink, OpenGive, State, Tally


def divide(state: State, seat: int, amount: int, promised: int = 0) -> Tally:
    """`promised` sips have been announced, but are not in the tally yet."""
    player, care = state.players[seat], state.care
    sips = 0 if care.family or player.for_points else amount
    if care.limit_per_penalty is not None:
        sips = min(sips, care.limit_per_penalty)
    if care.limit_per_player is not None:
        sips = min(sips, max(0, care.limit_per_player - player.night.sips - promised))
    return Tally(sips, amount - sips)


def quote(state: State, give: OpenGive) -> Tally:
    """What accepting a give would come to, after the player's earlier open ones."""
    earlier = (other for other in state.gives if other.seat == give.seat and other.id < give.id)
    return divide(state, give.seat, give.sips, sum(divide(state, o.seat, o.sips).sips for o in earlier))


def charge(
    state: State, seat: int, amount: int, cause: Cause, about: int, emit: Emit, slot: Slot | None = None
) -> State:
    """`about` is the id of the `Drink`."""
    sips, points = divide(state, seat, amount)
    drink = Drink("give" if cause in ("accepted", "moved_on", "other_target") else cause, about)
    emit(Charged(seat, sips, points, cause, drink, slot))
    return add(state, seat, sips, points, drink)


def add(state: State, seat: int, sips: int, points: int, drink: Drink) -> State:
    player = state.players[seat]
    game, night = player.game.plus(sips, points), player.night.plus(sips, points)
    player = player._replace(game=game, night=night, last_sips=max(sips, 0), last_drink=drink)
    return state._replace(
        players=(*state.players[:seat], player, *state.players[seat + 1 :]), last_charged=seat
    )


def plus(state: State, command: Plus, emit: Emit) -> State:
    if not command.number:
        raise Refused(Reason.ALREADY_SO)
    return charge_extra(state, command.seat, command.number, "added", emit)


def everyone(state: State, _: Everyone, emit: Emit) -> State:
    if not state.rules.everyone:
        raise Refused(Reason.NOT_THIS_DEAL if state.next_rules.everyone else Reason.EVERYONE_IS_OFF)
    emit(EveryoneCharged())
    for seat in state.playing:
        state = charge_extra(state, seat, 1, "everyone", emit)
    return state._replace(last_charged=None)  # "I pass" could be anyone


def charge_extra(state: State, seat: int, amount: int, cause: Cause, emit: Emit) -> State:
    """For a drink that has no give, claim or seat to be known by."""
    state = state._replace(additions_made=state.additions_made + 1)
    return charge(state, seat, amount, cause, state.additions_made, emit)


def minus(state: State, command: Minus, emit: Emit) -> State:
    """Only what this game has added, so that the night stays the sum of its games."""
    if not (most := state.players[command.seat].game.total):
        raise Refused(Reason.NOTHING_TO_TAKE, seat=command.seat)
    return take_off(state, Minus(command.seat, min(command.number, most)), emit)


def set_to(state: State, command: SetTally, emit: Emit) -> State:
    rise = command.number - state.players[command.seat].game.total
    if not rise:
        raise Refused(Reason.ALREADY_SO)
    if rise < 0:
        return minus(state, Minus(command.seat, -rise), emit)
    return charge_extra(state, command.seat, rise, "corrected", emit)


def take_off(state: State, command: Minus, emit: Emit) -> State:
    player = state.players[command.seat]
    if not command.number:
        raise Refused(Reason.ALREADY_SO)
    if not player.night.total:
        raise Refused(Reason.NOTHING_TO_TAKE, seat=command.seat)
    # What this player would be charged next is also what they were charged last, so it goes first.
    points_first = not divide(state, command.seat, 1).sips
    ours = _part_of(player.game, command.number, points_first)
    earlier = _part_of(player.night.minus(player.game), command.number - ours.total, points_first)
    emit(TakenOff(command.seat, ours.total + earlier.total))
    player = player._replace(
        game=player.game.minus(ours),
        night=player.night.minus(ours).minus(earlier),
        last_sips=max(0, player.last_sips - ours.sips),
    )
    return state.with_player(command.seat, player)


def _part_of(tally: Tally, amount: int, points_first: bool) -> Tally:
    amount = min(amount, tally.total)
    points = min(amount, tally.points) if points_first else max(0, amount - tally.sips)
    return Tally(amount - points, points)
