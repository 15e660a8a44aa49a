"""After the last card and any recall, the highest tally turns over a row of cards."""

from .cards import Card
from .commands import StopBus
from .events import BusEnded, BusFlipped, BusStarted, DealEnded, Emit, GameEnded
from .state import Phase, Ride, State
from .tally import charge_extra

FIRST_CARDS, MOST_CARDS = 7, 20
COSTS = {11: 1, 12: 2, 13: 3, 1: 4}  # by rank; each also adds that many cards


def start_or_end(state: State, emit: Emit) -> State:
    """Without the rule, this is where the deal ends."""
    if not state.rules.bus:
        return _end(state, emit)
    ride = Ride(rider(state), FIRST_CARDS)
    emit(BusStarted(ride.rider))
    return state._replace(phase=Phase.BUS, ride=ride)


def rider(state: State) -> int:
    return max(state.playing, key=lambda seat: state.players[seat].game.total)  # of equals, the first


def flip(state: State, card: Card, emit: Emit) -> State:
    assert state.ride
    ride, cost = state.ride, COSTS.get(card.rank, 0)
    longer = Ride(ride.rider, min(ride.length + cost, MOST_CARDS), (*ride.cards, card))
    emit(BusFlipped(card, longer.length - ride.length))
    state = state._replace(ride=longer)
    if cost:
        state = charge_extra(state, ride.rider, cost, "bus", emit)
    return state if longer.cards_left else stop(state, StopBus(), emit)


def stop(state: State, _: StopBus, emit: Emit) -> State:
    assert state.ride
    emit(BusEnded(state.ride.rider))
    return _end(state, emit)


def has_left(state: State) -> bool:
    """Until then, someone who was away may still take their turn in the recall."""
    return state.ride is not None and (bool(state.ride.cards) or state.phase is not Phase.BUS)


def _end(state: State, emit: Emit) -> State:
    emit(GameEnded() if state.rules.recall else DealEnded())
    return state._replace(phase=Phase.GAME_OVER if state.rules.recall else Phase.DEAL_OVER)
