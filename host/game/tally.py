"""Where an amount becomes sips, points, or some of each."""

from .events import Cause, Charged, Emit
from .state import State, Tally


def divide(state: State, seat: int, amount: int) -> Tally:
    player, care = state.players[seat], state.care
    sips = 0 if care.family or player.for_points else amount
    if care.limit_per_penalty is not None:
        sips = min(sips, care.limit_per_penalty)
    if care.limit_per_player is not None:
        sips = min(sips, care.limit_per_player - player.night.sips)
    return Tally(sips, amount - sips)


def charge(state: State, seat: int, amount: int, cause: Cause, emit: Emit) -> State:
    sips, points = divide(state, seat, amount)
    emit(Charged(seat, sips, points, cause))
    return add(state, seat, sips, points)


def add(state: State, seat: int, sips: int, points: int) -> State:
    player = state.players[seat]
    game, night = player.game.plus(sips, points), player.night.plus(sips, points)
    return state.with_player(seat, player._replace(game=game, night=night, last_sips=max(sips, 0)))


def standings(state: State, *, night: bool = False) -> list[tuple[int, Tally]]:
    """Seats with their tallies, the lowest first."""
    tallies = [player.night if night else player.game for player in state.players]
    return sorted(enumerate(tallies), key=lambda entry: entry[1].total)
