"""Whether a tap still means what it meant on the view where it was made.

Numbers cannot tell: after an undo, another give takes the same id. Identity can, because a state keeps the
very same objects for all that a move did not touch, and a move that is made anew makes new ones.
"""

from ..game import commands as c
from ..game.moves import listed
from ..game.state import OpenGive, State
from ..language import requests as r
from .snapshot import Snapshot


def still_means_the_same(command: c.Command, then: Snapshot, now: Snapshot) -> bool:
    was, state = then.state, now.state
    same_card = (
        was.flipped is state.flipped and was.ride is state.ride and was.games_started == state.games_started
    )
    if not all(_same_player(seat, then, now) for seat in command.seats):
        return False
    match command:
        case c.Response():
            meant = _give_answered(command, was)
            if meant is None and isinstance(command, c.Pass) and command.seat is not None:
                same_drink = was.players[command.seat].night is state.players[command.seat].night
                return same_drink and _give_answered(command, state) is None
            return meant is not None and meant is _give_answered(command, state)
        case c.ChangeMove(move=number) | c.DropMove(move=number) | c.MissedCard(move=int(number)):
            before, after = (listed(snapshot.last)[number - 1 : number] for snapshot in (then, now))
            return bool(before and after) and before[0] is after[0]
        case c.Give():
            return same_card and not _given_meanwhile(command, was, state)
        case c.Flip() | c.NextCard():
            return same_card
        case c.Show() | c.Proved() | c.Busted() if was.called_claim:
            shown, to_show = (one.settling(command.giver, command.give) for one in (was, state))
            return shown.called_claim is to_show.called_claim
        case c.NameGiver() | c.NobodyKnows():
            return was.debt is state.debt
        case c.Recall() | c.Misses():
            same_turn = was.recall_queue[:1] == state.recall_queue[:1]
            return same_card and same_turn and was.remembered is state.remembered
        case c.Yes() | c.No() | r.Pick():
            return then.question is now.question and was.doubted is state.doubted
        case c.Undo() | c.Redo() | c.Repair() | c.Proved() | c.Busted():
            return then.last is now.last
        case c.Plus(seat) | c.Minus(seat) | c.SetTally(seat):
            return was.players[seat].night is state.players[seat].night
        case c.StopBus():
            return was.flipped is state.flipped and was.phase is state.phase
        case c.Everyone():
            return was.additions_made == state.additions_made
        case c.DealAgain() | c.NewGame() | c.EndGame():
            return same_card and was.phase is state.phase
        case c.Show():
            return False  # nobody had called
        case c.Setting() | r.Request() | c.Recalls() | c.Join() | c.Rejoin() | c.SitOut() | c.Leave():
            return True
        case c.Rename() | c.Nickname() | c.ForPoints() | c.ForSips():
            return True
    raise NotImplementedError(f"Say in screen/staleness.py when a tap of {type(command).__name__} is stale.")


def _given_meanwhile(give: c.Give, was: State, state: State) -> bool:
    """Someone whose tap seems to hang says the give aloud."""
    new = (claim for claim in state.claims if claim.id >= was.gives_made and claim.targets == give.targets)
    return any(None in (claim.giver, give.giver) or claim.giver == give.giver for claim in new)


def _same_player(seat: int, then: Snapshot, now: Snapshot) -> bool:
    """An undone join frees its seat for somebody else."""
    return seat < min(len(then.state.players), len(now.state.players)) and then.name(seat) == now.name(seat)


def _give_answered(response: c.Response, state: State) -> OpenGive | None:
    theirs = (give for give in reversed(state.unanswered) if give.seat == response.seat)
    return next((give for give in theirs if response.give in (None, give.id)), None)
