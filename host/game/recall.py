"""After the last card, each player names their hand and then turns it over."""

from . import bus
from .cards import BLANK, Card
from .commands import Misses, Recall, Recalls
from .events import Emit, PartNamed, Recalled, RecallStarted, Remembered, TurnChanged
from .ranking import note_absent
from .refusals import Reason, Refused
from .state import Phase, State
from .tally import charge


def start(state: State, emit: Emit) -> State:
    emit(RecallStarted())
    playing = state.playing
    return state._replace(
        phase=Phase.RECALL, recall_queue=playing, excused=state.dealt_in.difference(playing)
    )


def name_cards(state: State, command: Recall, emit: Emit) -> State:
    seat, hand = state.recall_queue[0], state.rules.hand
    player = state.players[seat]
    cards = command.cards if len(command.cards) == hand else player.naming + command.cards
    if len(cards) > hand:
        raise Refused(Reason.RECALL_COUNT, count=len(cards))
    if state.rules.recall_suits and not all(card.suit or card == BLANK for card in cards):
        raise Refused(Reason.SUITS_NEEDED)
    if len(cards) < hand:
        emit(PartNamed(command.cards, hand - len(cards)))
        return state.with_player(seat, player._replace(naming=cards))
    if not player.remembered:
        emit(Remembered(seat, cards))
        return state.with_player(seat, player._replace(remembered=cards, naming=()))
    pairs = enumerate(zip(player.remembered, cards, strict=True))
    wrong = tuple(position for position, (said, turned) in pairs if not _same(state, said, turned))
    return _score(state, Recalled(seat, len(wrong), player.remembered, cards, wrong), emit)


def count_misses(state: State, command: Misses, emit: Emit) -> State:
    if not 0 <= command.count <= state.rules.hand:
        raise Refused(Reason.MORE_THAN_A_HAND)
    return _score(state, Recalled(state.recall_queue[0], command.count), emit)


def give_turn(state: State, command: Recalls, emit: Emit) -> State:
    if command.seat not in state.recall_queue:
        here = command.seat in state.playing
        raise Refused(Reason.ALREADY_RECALLED if here else Reason.NOT_PLAYING, seat=command.seat)
    emit(TurnChanged(command.seat))
    return state._replace(recall_queue=(command.seat, *_without(state, command.seat)))


def excuse(state: State, seat: int, emit: Emit) -> State:
    """The turn is kept. If it was the last one the game is over, unless its player comes back."""
    if seat not in state.recall_queue:
        return state
    state = state._replace(recall_queue=_without(state, seat), excused=state.excused | {seat})
    return state if state.recall_queue else bus.start_or_end(state, emit)


def restore(state: State, seat: int) -> State:
    """Back into seating order, but not ahead of someone who has begun."""
    queue = list(state.recall_queue)
    begun = bool(state.remembered or state.naming)
    queue.insert(
        next((at for at, other in enumerate(queue) if other > seat and at >= begun), len(queue)), seat
    )
    return state._replace(
        phase=Phase.RECALL, recall_queue=tuple(queue), excused=state.excused - {seat}, ride=None
    )


def close(state: State) -> State:
    """From here on nobody has a turn."""
    players = tuple(player._replace(remembered=(), naming=()) for player in state.players)
    return note_absent(state, state.excused)._replace(players=players, recall_queue=(), excused=frozenset())


def _same(state: State, said: Card, turned: Card) -> bool:
    return said != BLANK and (said == turned if state.rules.recall_suits else said.rank == turned.rank)


def _score(state: State, result: Recalled, emit: Emit) -> State:
    emit(result)
    if result.misses:
        state = charge(
            state, result.seat, result.misses * state.rules.recall_penalty, "recall", result.seat, emit
        )
    else:
        perfect = state.record.perfect_recalls | {result.seat}
        state = state._replace(record=state.record._replace(perfect_recalls=perfect))
    state = state._replace(recall_queue=state.recall_queue[1:])
    return state if state.recall_queue else bus.start_or_end(close(state), emit)


def _without(state: State, seat: int) -> tuple[int, ...]:
    return tuple(waiting for waiting in state.recall_queue if waiting != seat)
