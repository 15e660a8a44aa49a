"""The one ranking, for the voice, the screen and past nights. Nobody wins by being away."""

from collections.abc import Iterable
from typing import NamedTuple

from .state import Phase, State, Tally


class Standing(NamedTuple):
    seat: int
    tally: Tally
    # From 1, and shared by equal totals. 0 before the first flip, and None for someone who missed part.
    place: int | None

    @property
    def missed_part(self) -> bool:
        return self.place is None


def ranking(state: State, *, night: bool = False) -> list[Standing]:
    """The lowest total first, and after all who have a place, those who missed part.

    Whoever missed all of it is left out, unless they have a tally or can still play.
    """
    attendance = state.night_attendance if night else state.game_attendance
    playing, begun = frozenset(state.playing), bool(attendance.some)
    if state.phase in (Phase.CARD_UP, Phase.BETWEEN_CARDS) or not begun:
        attendance = attendance.with_only(playing)
    listed = attendance.some if state.phase is Phase.GAME_OVER else attendance.some | playing
    tallies = {seat: player.night if night else player.game for seat, player in enumerate(state.players)}
    totals = {seat: tallies[seat].total for seat in attendance.every - state.excused}
    places = {seat: 1 + sum(t < own for t in totals.values()) if begun else 0 for seat, own in totals.items()}
    standings = [
        Standing(seat, tally, places.get(seat))
        for seat, tally in tallies.items()
        if seat in listed or tally.total
    ]
    return sorted(standings, key=lambda standing: (standing.missed_part, standing.tally.total))


def note_present(state: State, seats: Iterable[int]) -> State:
    present = frozenset(seats)
    return state._replace(
        game_attendance=state.game_attendance.with_only(present),
        night_attendance=state.night_attendance.with_only(present),
    )


def note_absent(state: State, seats: frozenset[int]) -> State:
    return note_present(state, state.game_attendance.every - seats) if seats else state
