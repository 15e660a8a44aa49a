"""Players come and go. Their seat and their tally stay."""

from . import bus, recall
from .commands import ForPoints, ForSips, Join, Leave, Nickname, Rejoin, Rename, SitOut, StopBus
from .deal import lay_out_again
from .events import Emit, Nicknamed, PlayerChanged, Restored, Voided
from .ranking import note_absent
from .refusals import Reason, Refused
from .rules import MAX_NICKNAMES, MAX_PLAYERS, MIN_PLAYERS
from .state import Phase, Player, Presence, State


def join(state: State, command: Join, emit: Emit) -> State:
    _check_free(state, command.name)
    if len(state.players) >= MAX_PLAYERS:
        raise Refused(Reason.TABLE_FULL, count=MAX_PLAYERS)
    emit(PlayerChanged(len(state.players), "joined"))
    return _deal_in(state._replace(players=(*state.players, Player(command.name, command.name))), emit)


def rejoin(state: State, command: Rejoin, emit: Emit) -> State:
    state = _set_presence(state, command.seat, Presence.PLAYING)
    has_hand = command.seat in state.kept_hands and state.phase in (Phase.CARD_UP, Phase.BETWEEN_CARDS)
    state = state._replace(kept_hands=state.kept_hands - {command.seat})
    emit(PlayerChanged(command.seat, "returned" if has_hand else "joined"))
    if command.seat in state.excused and not bus.has_left(state):
        emit(Restored(command.seat))
        return recall.restore(state, command.seat)
    if state.ride and not bus.has_left(state) and bus.rider(state) == command.seat:
        return bus.start_or_end(state, emit)  # sitting out is no way off the bus
    state = _reopen_gives(state, command.seat, emit)
    return state if has_hand else _deal_in(state, emit)


def sit_out(state: State, command: SitOut, emit: Emit) -> State:
    """Their cards stay where they are."""
    away = step_away(state, command, emit)
    if command.seat not in state.playing or state.phase not in (Phase.CARD_UP, Phase.BETWEEN_CARDS):
        return away
    return away._replace(kept_hands=state.kept_hands | {command.seat}, discards=state.discards)


def step_away(state: State, command: SitOut | Leave, emit: Emit) -> State:
    seat, leaving = command.seat, isinstance(command, Leave)
    hand = state.rules.hand if seat in state.playing or seat in state.kept_hands else 0
    state = state._replace(kept_hands=state.kept_hands - {seat})
    state = _set_presence(state, seat, Presence.LEFT if leaving else Presence.SITTING_OUT)
    if len(state.playing) < MIN_PLAYERS:
        raise Refused(Reason.TOO_FEW_PLAYERS)
    emit(PlayerChanged(seat, "left" if leaving else "sat_out"))
    if state.phase is Phase.DEALING:
        return lay_out_again(state, emit)
    if state.phase is Phase.RECALL:
        return recall.excuse(state, seat, emit)
    if state.phase is Phase.BUS and state.ride and state.ride.rider == seat:
        return bus.stop(state, StopBus(), emit)
    gives = tuple(give for give in state.gives if give.seat != seat)
    held = tuple(give for give in state.gives if give.seat == seat)
    if held:
        emit(Voided(seat))
    still_called = {give.claim for give in gives if give.challenged}
    challenges = tuple(claim for claim in state.challenges if claim in still_called)
    return state._replace(
        gives=gives, held=state.held + held, challenges=challenges, discards=state.discards + hand
    )


def rename(state: State, command: Rename, emit: Emit) -> State:
    _check_free(state, command.name, own_seat=command.seat)
    emit(PlayerChanged(command.seat, "renamed"))
    return state.with_player(command.seat, state.players[command.seat]._replace(name=command.name))


def nickname(state: State, command: Nickname, emit: Emit) -> State:
    """One that another player had is theirs no longer."""
    _check_free(state, command.name)
    emit(Nicknamed(command.seat, command.name))
    for seat, player in enumerate(state.players):
        kept = tuple(name for name in player.nicknames if name.casefold() != command.name.casefold())
        nicknames = (*kept, command.name)[-MAX_NICKNAMES:] if seat == command.seat else kept
        state = state.with_player(seat, player._replace(nicknames=nicknames))
    return state


def choose_stakes(state: State, command: ForPoints | ForSips, emit: Emit) -> State:
    player, for_points = state.players[command.seat], isinstance(command, ForPoints)
    if state.care.family:
        raise Refused(Reason.ALL_FOR_POINTS)
    if player.for_points == for_points:
        raise Refused(Reason.ALREADY_SO)
    emit(PlayerChanged(command.seat, "for_points" if for_points else "for_sips"))
    return state.with_player(command.seat, player._replace(for_points=for_points))


def _check_free(state: State, name: str, own_seat: int | None = None) -> None:
    for seat, player in enumerate(state.players):
        if seat != own_seat and player.name.casefold() == name.casefold():
            raise Refused(Reason.NAME_TAKEN, seat=seat)


def _set_presence(state: State, seat: int, presence: Presence) -> State:
    if state.players[seat].presence is presence:
        raise Refused(
            Reason.ALREADY_PLAYING if presence is Presence.PLAYING else Reason.ALREADY_SO, seat=seat
        )
    return state.with_player(seat, state.players[seat]._replace(presence=presence))


def _deal_in(state: State, emit: Emit) -> State:
    if state.phase is Phase.DEALING:
        return lay_out_again(state, emit)
    return state._replace(spares=max(0, state.spares - state.rules.hand))


def _reopen_gives(state: State, seat: int, emit: Emit) -> State:
    back = [give for give in state.held if give.seat == seat and not state.claims[give.claim].shown]
    if back:
        emit(Restored(seat))
    if any(give.seat == seat and give not in back for give in state.held):
        state = note_absent(state, frozenset({seat}))
    called = (give.claim for give in back if give.challenged)
    return state._replace(
        gives=tuple(sorted((*state.gives, *back))),
        held=tuple(give for give in state.held if give.seat != seat),
        challenges=tuple(dict.fromkeys((*state.challenges, *called))),
    )
