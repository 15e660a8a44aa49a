"""The course of a game: dealing, flipping through the pyramid, and ending."""

from collections.abc import Sequence

from . import bus, recall
from .cards import COPIES_OF_A_RANK
from .commands import DealAgain, EndGame, Flip, NewGame, NextCard, No, Yes
from .events import CardClosed, DealPart, Dealt, Emit, FlipDoubted, FlipDropped, Flipped, GameEnded
from .gives import accept_all
from .layout import lay_out
from .ranking import note_present
from .refusals import Reason, Refused
from .rules import Care, Rules
from .state import Attendance, Phase, Player, Record, State, Tally


def open_night(
    names: Sequence[str], rulebook: tuple[Rules, ...], care: Care, water_minutes: int = 0
) -> State:
    """The first game in the rulebook is dealt."""
    layout = lay_out(rulebook[0], len(names))
    players = tuple(Player(name, name) for name in names)
    return State(rulebook, care, players, rulebook[0], layout, water_minutes, spares=layout.spares)


def flip(state: State, command: Flip, emit: Emit) -> State:
    card = command.card
    riding = state.phase is Phase.BUS
    is_up = bus.has_left(state) if riding else state.phase is Phase.CARD_UP
    if card.suit and is_up and card == state.turned_up[-1]:
        raise Refused(Reason.ALREADY_UP)
    if riding:  # its cards may come from anywhere, so none is doubted
        return turn_up(state, command, emit)
    if card.suit and (seen := state.flipped.count(card)) >= state.layout.decks:
        emit(FlipDoubted(card, seen, same_suit=True))
        return state._replace(doubted=card)
    return flip_rank(state, command, emit)


def flip_rank(state: State, command: Flip, emit: Emit) -> State:
    seen = sum(card.rank == command.card.rank for card in state.flipped)
    if seen >= COPIES_OF_A_RANK * state.layout.decks:
        emit(FlipDoubted(command.card, seen))
        return state._replace(doubted=command.card)
    return turn_up(state, command, emit)


def confirm_flip(state: State, command: Yes | No, emit: Emit) -> State:
    assert state.doubted is not None
    if isinstance(command, Yes):
        return turn_up(state._replace(doubted=None), Flip(state.doubted), emit)
    emit(FlipDropped())
    return state._replace(doubted=None)


def next_card(state: State, _: NextCard, emit: Emit) -> State:
    state = accept_all(state, emit)
    if state.cards_left:
        emit(CardClosed())
        return state._replace(phase=Phase.BETWEEN_CARDS)
    state = note_present(state, state.playing)
    return recall.start(state, emit) if state.rules.recall else bus.start_or_end(state, emit)


def deal_again(state: State, _: DealAgain, emit: Emit) -> State:
    if state.phase is Phase.GAME_OVER:
        return new_game(state, NewGame(state.rules.game), emit)
    state = accept_all(state, emit)
    emit(Dealt(new_game=False))
    return deal(state)


def new_game(state: State, command: NewGame, emit: Emit) -> State:
    state = recall.close(accept_all(state, emit))
    players = tuple(player._replace(game=Tally(), last_sips=0) for player in state.players)
    played = bool(state.game_attendance.some)
    counts = played or any(player.game.total for player in state.players)
    emit(Dealt(new_game=True))
    state = state._replace(
        players=players,
        games_started=state.games_started + counts,
        last_played=state._replace(last_played=None) if played else state.last_played,
        record=Record(),
        game_attendance=Attendance(),
    )
    return deal(state, command.game)


def end_game(state: State, _: EndGame, emit: Emit) -> State:
    if state.phase in (Phase.CARD_UP, Phase.BETWEEN_CARDS):
        state = note_present(state, state.playing)
    state = recall.close(accept_all(state, emit))
    emit(GameEnded())
    return state._replace(phase=Phase.GAME_OVER)


def deal(state: State, game: str | None = None) -> State:
    rules = next(rules for rules in state.rulebook if rules.game == (game or state.rules.game))
    layout = lay_out(rules, len(state.playing))
    return state._replace(
        phase=Phase.DEALING,
        rules=rules,
        layout=layout,
        flipped=(),
        spares=layout.spares,
        discards=0,
        dealt_in=frozenset(),
        anyone_gave=False,
        kept_hands=frozenset(),
        ride=None,
    )


def lay_out_again(state: State, emit: Emit) -> State:
    """Before the first flip, when the players or the rules have changed."""
    dealt = deal(state)
    old, new = _to_deal(state), _to_deal(dealt)
    if anew := tuple(part for part in new if new[part] != old[part]):
        emit(Dealt(new_game=False, anew=anew))
    return dealt


def turn_up(state: State, command: Flip, emit: Emit) -> State:
    if state.phase is Phase.BUS:
        return bus.flip(state, command.card, emit)
    row = state.slot.row if state.flipped else 0
    playing = state.playing
    state = note_present(accept_all(state, emit), playing)._replace(
        phase=Phase.CARD_UP, flipped=(*state.flipped, command.card), dealt_in=state.dealt_in.union(playing)
    )
    emit(Flipped(command.card, state.slot, last=not state.cards_left, opens_row=state.slot.row != row))
    return state


def _to_deal(state: State) -> dict[DealPart, object]:
    layout, rules = state.layout, state.rules
    return {"decks": layout.decks, "hand": rules.hand, "pyramid": (layout.rows, rules.sideways)}
