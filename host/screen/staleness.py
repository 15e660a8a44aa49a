"""Whether a tap still means what it meant on the view where it was made.

Numbers cannot tell: after an undo, another give takes the same id. Identity can, because a state keeps the
very same objects for all that a move did not touch, and a move that is made anew makes new ones.
"""

from ..game import commands as c
from ..game.state import OpenGive, State
from ..language import requests as r
from .sight import Sight


def still_means_the_same(command: c.Command, then: Sight, now: Sight) -> bool:
    was, state = then.state, now.state
    same_card = was.flipped is state.flipped and was.games_started == state.games_started
    if not all(_same_player(seat, then, now) for seat in seats_in(command)):
        return False
    match command:
        case c.Response():
            meant = _give_answered(command, was)
            if meant is None and isinstance(command, c.Pass) and command.seat is not None:
                same_drink = was.players[command.seat].night is state.players[command.seat].night
                return same_drink and _give_answered(command, state) is None
            return meant is not None and meant is _give_answered(command, state)
        case c.Redirect():
            return bool(was.gives and state.gives) and was.gives[-1] is state.gives[-1]
        case c.Give() | c.Flip() | c.NextCard():
            return same_card
        case c.Show() | c.Proved() | c.Busted():
            return was.called_claim is state.called_claim
        case c.NameGiver():
            return was.debt is state.debt
        case c.Recall() | c.Misses():
            same_turn = was.recall_queue[:1] == state.recall_queue[:1]
            return same_card and same_turn and was.remembered is state.remembered
        case c.Yes() | c.No() | r.Pick():
            return then.question is now.question and was.doubted is state.doubted
        case c.Undo() | c.Redo():
            return then.last is now.last
        case c.DealAgain() | c.NewGame() | c.EndGame():
            return same_card and was.phase is state.phase
    return True


def seats_in(command: c.Command) -> list[int]:
    fields = vars(command)
    seats = (fields.get("seat"), fields.get("giver"), *fields.get("targets", ()))
    return [seat for seat in seats if seat is not None]


def _same_player(seat: int, then: Sight, now: Sight) -> bool:
    """An undone join frees its seat for somebody else."""
    return seat < min(len(then.state.players), len(now.state.players)) and then.name(seat) == now.name(seat)


def _give_answered(response: c.Response, state: State) -> OpenGive | None:
    theirs = (give for give in reversed(state.unanswered) if give.seat == response.seat)
    return next((give for give in theirs if response.give in (None, give.id)), None)
