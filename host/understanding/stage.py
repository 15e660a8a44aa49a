"""What the model of meaning is told about the game. training/talk/README.md describes the stages."""

from enum import IntEnum
from typing import NamedTuple

from ..game.commands import Yes
from ..game.state import Phase, State
from ..language.phrasebook import Expected
from ..language.requests import Resume
from .mentions import RANKS


class Stage(IntEnum):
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


class Setting(NamedTuple):
    stage: Stage
    up: str = ""  # the rank of the card that is up
    answering: frozenset[int] = frozenset()  # who was given a drink, has called a bluff, or is recalling
    giving: frozenset[int] = frozenset()


def settings(state: State, expected: Expected) -> list[Setting]:
    """One for each thing that the table may be busy with."""
    if Resume in expected:
        return [Setting(Stage.PAUSED)]
    return [*_of_the_game(state), *([Setting(Stage.ASKED)] if Yes in expected else [])]


def _of_the_game(state: State) -> list[Setting]:
    if state.phase is Phase.RECALL:
        stage = Stage.TURNING if state.remembered else Stage.NAMING
        return [Setting(stage, answering=frozenset(state.recall_queue[:1]))]
    if state.phase in (Phase.DEAL_OVER, Phase.GAME_OVER):
        return [Setting(Stage.OVER)]
    if state.phase is not Phase.CARD_UP:
        return [Setting(Stage.START)]
    card = state.flipped[-1]
    up = RANKS[card.rank - 1] if card and card.rank else ""
    if state.debt:
        return [Setting(Stage.WHO, up, frozenset(state.debt.challengers))]
    found = []
    for stage, challenged in ((Stage.CHALLENGE, True), (Stage.GIVE, False)):
        if gives := [give for give in state.gives if give.challenged == challenged]:
            givers = {state.claims[give.claim].giver for give in gives}
            giving = frozenset(seat for seat in givers if seat is not None)
            found.append(Setting(stage, up, frozenset(give.seat for give in gives), giving))
    return found or [Setting(Stage.CARD, up)]
