"""Where an amount becomes sips, points, or some of each."""

from .events import Cause, Charged, Emit
from .state import OpenGive, State, Tally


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


def charge(state: State, seat: int, amount: int, cause: Cause, emit: Emit) -> State:
    sips, points = divide(state, seat, amount)
    emit(Charged(seat, sips, points, cause))
    return add(state, seat, sips, points)


def add(state: State, seat: int, sips: int, points: int) -> State:
    player = state.players[seat]
    game, night = player.game.plus(sips, points), player.night.plus(sips, points)
    player = player._replace(game=game, night=night, last_sips=max(sips, 0))
    return state._replace(
        players=(*state.players[:seat], player, *state.players[seat + 1 :]), last_charged=seat
    )


def standings(state: State, *, night: bool = False) -> list[tuple[int, Tally]]:
    """Seats with their tallies, the lowest first."""
    tallies = [player.night if night else player.game for player in state.players]
    return sorted(enumerate(tallies), key=lambda entry: entry[1].total)
