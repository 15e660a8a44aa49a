"""What the model of meaning is told about the game. training/talk/README.md describes the moments."""

from enum import IntEnum
from typing import NamedTuple

from ..game.commands import Yes
from ..game.state import Phase, State
from ..language.phrasebook import Expected
from ..language.requests import Resume
from .mentions import RANKS


class Moment(IntEnum):
    START = 0
    CARD = 1
    GIVE = 2
    CHALLENGE = 3
    WHO = 4
    NAMING = 5
    TURNING = 6
    OVER = 7
    ASKED = 8
    PAUSED = 9


class Scene(NamedTuple):
    moment: Moment
    up: str = ""  # the rank of the card that is up
    answering: frozenset[int] = frozenset()  # who was given a drink, has called a bluff, or is recalling
    giving: frozenset[int] = frozenset()


def scenes(state: State, expected: Expected) -> list[Scene]:
    """One for each thing that the table may be busy with."""
    if Resume in expected:
        return [Scene(Moment.PAUSED)]
    return [*_of_the_game(state), *([Scene(Moment.ASKED)] if Yes in expected else [])]


def _of_the_game(state: State) -> list[Scene]:
    if state.phase is Phase.RECALL:
        moment = Moment.TURNING if state.remembered else Moment.NAMING
        return [Scene(moment, answering=frozenset(state.recall_queue[:1]))]
    if state.phase in (Phase.DEAL_OVER, Phase.GAME_OVER):
        return [Scene(Moment.OVER)]
    if state.phase is not Phase.CARD_UP:
        return [Scene(Moment.START)]
    card = state.flipped[-1]
    up = RANKS[card.rank - 1] if card and card.rank else ""
    if state.debt:
        return [Scene(Moment.WHO, up, frozenset(state.debt.challengers))]
    found = []
    for moment, challenged in ((Moment.CHALLENGE, True), (Moment.GIVE, False)):
        if gives := [give for give in state.gives if give.challenged == challenged]:
            givers = {state.claims[give.claim].giver for give in gives}
            giving = frozenset(seat for seat in givers if seat is not None)
            found.append(Scene(moment, up, frozenset(give.seat for give in gives), giving))
    return found or [Scene(Moment.CARD, up)]
