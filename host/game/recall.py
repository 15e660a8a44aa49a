"""After the last card, each player names their hand and then turns it over."""

from .cards import Card
from .commands import Misses, Recall
from .events import Emit, GameEnded, Recalled, RecallStarted, Remembered
from .refusals import Reason, Refused
from .state import Phase, State
from .tally import charge


def start(state: State, emit: Emit) -> State:
    emit(RecallStarted())
    return state._replace(phase=Phase.RECALL, recall_queue=state.playing)


def name_cards(state: State, command: Recall, emit: Emit) -> State:
    if len(command.cards) != state.rules.hand:
        raise Refused(Reason.RECALL_COUNT, count=len(command.cards))
    if state.rules.recall_suits and not all(card.suit for card in command.cards):
        raise Refused(Reason.SUITS_NEEDED)
    seat = state.recall_queue[0]
    if not state.remembered:
        emit(Remembered(seat, command.cards))
        return state._replace(remembered=command.cards)
    pairs = enumerate(zip(state.remembered, command.cards, strict=True))
    wrong = tuple(position for position, (said, turned) in pairs if not _same(state, said, turned))
    return _score(state, Recalled(seat, len(wrong), state.remembered, command.cards, wrong), emit)


def count_misses(state: State, command: Misses, emit: Emit) -> State:
    if not 0 <= command.count <= state.rules.hand:
        raise Refused(Reason.MORE_THAN_A_HAND)
    return _score(state, Recalled(state.recall_queue[0], command.count), emit)


def dismiss(state: State, seat: int, emit: Emit) -> State:
    """Takes a player out of the queue; the last one out ends the game."""
    remembered = () if seat == state.recall_queue[0] else state.remembered
    queue = tuple(waiting for waiting in state.recall_queue if waiting != seat)
    if not queue:
        emit(GameEnded())
    return state._replace(
        recall_queue=queue, remembered=remembered, phase=Phase.RECALL if queue else Phase.GAME_OVER
    )


def _same(state: State, said: Card, turned: Card) -> bool:
    return said == turned if state.rules.recall_suits else said.rank == turned.rank


def _score(state: State, result: Recalled, emit: Emit) -> State:
    emit(result)
    if result.misses:
        state = charge(state, result.seat, result.misses * state.rules.recall_penalty, "recall", emit)
    else:
        state = state._replace(perfect_recalls=state.perfect_recalls | {result.seat})
    return dismiss(state, result.seat, emit)
