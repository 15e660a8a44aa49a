"""The one choice of awards, for the voice, the screen and past nights."""

from itertools import filterfalse
from typing import NamedTuple

from .ranking import Standing, ranking
from .record import gives_between
from .state import GiveCount, Highlight, Phase, State

MOST_TIED = 3  # more than these, and nobody stands out


class Awards(NamedTuple):
    game: int  # counted from 1
    winners: list[Standing]  # none where the night's standings say the same
    best_catch: Highlight | None
    worst_call: Highlight | None
    perfect_recalls: list[int]
    most_given: list[GiveCount]
    caught: list[tuple[int, int]]  # seats and their bluffs, the most first


def awards(state: State) -> Awards:
    """Of the latest game in which a card was flipped, from what the table has told the host.

    None is at the expense of someone who is spared teasing.
    """
    game = state if state.game_attendance.some else state.last_played or state
    record, gives = game.record, gives_between(game)
    is_decided = state.games_started > 1 and (game is not state or state.phase is Phase.GAME_OVER)
    most_given = [one for one in gives if one.times == gives[0].times > 1]
    catches = [catch for _, catch in record.catches if not state.is_spared(catch.giver)]
    calls = [
        call._replace(challengers=losers)
        for _, call in record.wrong_calls
        if (losers := tuple(filterfalse(state.is_spared, call.challengers)))
    ]
    caught = [(seat, times) for seat, times in record.caught.items() if not state.is_spared(seat)]
    return Awards(
        game.games_started,
        [one for one in ranking(game) if one.place == 1 and is_decided],
        _dearest(catches),
        _dearest(calls),
        sorted(record.perfect_recalls),
        most_given if len(most_given) <= MOST_TIED else [],
        sorted(caught, key=lambda one: (-one[1], one[0])),
    )


def _dearest(highlights: list[Highlight]) -> Highlight | None:
    """Of equals, the first."""
    return max(highlights, key=lambda one: one.amount, default=None)
