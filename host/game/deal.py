"""The course of a game: dealing, flipping through the pyramid, and ending."""

from collections.abc import Sequence

from . import recall
from .cards import COPIES_OF_A_RANK, Card
from .commands import DealAgain, EndGame, Flip, NewGame, NextCard, No, Yes
from .events import CardClosed, DealEnded, Dealt, Emit, FlipDoubted, FlipDropped, Flipped, GameEnded
from .gives import accept_all
from .layout import lay_out
from .rules import Care, Rules
from .state import Phase, Player, State, Tally


def open_night(names: Sequence[str], rulebook: tuple[Rules, ...], care: Care) -> State:
    """The first game in the rulebook is dealt."""
    layout = lay_out(rulebook[0], len(names))
    return State(rulebook, care, tuple(map(Player, names)), rulebook[0], layout, spares=layout.spares)


def flip(state: State, command: Flip, emit: Emit) -> State:
    seen = sum(card.rank == command.card.rank for card in state.flipped)
    if seen >= COPIES_OF_A_RANK * state.layout.decks:
        emit(FlipDoubted(command.card, seen))
        return state._replace(doubted=command.card)
    return _turn_up(state, command.card, emit)


def confirm_flip(state: State, command: Yes | No, emit: Emit) -> State:
    assert state.doubted is not None
    if isinstance(command, Yes):
        return _turn_up(state._replace(doubted=None), state.doubted, emit)
    emit(FlipDropped())
    return state._replace(doubted=None)


def next_card(state: State, _: NextCard, emit: Emit) -> State:
    state = accept_all(state, emit)
    if state.cards_left:
        emit(CardClosed())
        return state._replace(phase=Phase.BETWEEN_CARDS)
    if state.rules.recall:
        return recall.start(state, emit)
    emit(DealEnded())
    return state._replace(phase=Phase.DEAL_OVER)


def deal_again(state: State, _: DealAgain, emit: Emit) -> State:
    if state.phase is Phase.GAME_OVER:
        return new_game(state, NewGame(state.rules.game), emit)
    state = accept_all(state, emit)
    emit(Dealt(new_game=False))
    return deal(state)


def new_game(state: State, command: NewGame, emit: Emit) -> State:
    rules = next(rules for rules in state.rulebook if rules.game == command.game)
    players = tuple(player._replace(game=Tally(), last_sips=0) for player in state.players)
    unplayed = state.phase is Phase.DEALING and not any(player.game.total for player in state.players)
    emit(Dealt(new_game=True))
    return deal(
        state._replace(rules=rules, players=players, games_started=state.games_started + (not unplayed))
    )


def end_game(state: State, _: EndGame, emit: Emit) -> State:
    state = accept_all(state, emit)
    emit(GameEnded())
    return state._replace(phase=Phase.GAME_OVER, recall_queue=(), remembered=())


def deal(state: State) -> State:
    layout = lay_out(state.rules, len(state.playing))
    return state._replace(phase=Phase.DEALING, layout=layout, flipped=(), spares=layout.spares, discards=0)


def _turn_up(state: State, card: Card, emit: Emit) -> State:
    state = accept_all(state, emit)._replace(phase=Phase.CARD_UP, flipped=(*state.flipped, card))
    emit(Flipped(card, state.slot, last=not state.cards_left))
    return state
