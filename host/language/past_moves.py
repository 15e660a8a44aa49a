"""Moves that have been made, for the screen's list and for a repair that touches another."""

from ..game import commands as c
from ..game import events as e
from ..game.state import State
from .canonical import worded
from .script import Script


def described(script: Script, command: c.Command, state: State) -> str:
    """The canonical form, unless that would mislead in hindsight: "Bob drinks" of a give that he called."""
    names = [player.name for player in state.players]
    match command:
        case c.Give(targets, None):
            return script.line("past_give", names=script.listed([names[seat] for seat in targets]))
        case c.NameGiver(seat):
            return script.line("past_giver", name=names[seat])
        case c.NobodyKnows():
            return script.line("past_no_giver")
    return worded(script, command, state)


def side_effects(script: Script, repair: e.Repaired, state: State, *, done: bool) -> str:
    """What a repair has done, or would do, to other moves."""

    def quoted(command: c.Command) -> str:
        return script.line("quoted", move=described(script, command, state))

    parts = []
    if repair.swapped:
        old, new = map(quoted, repair.swapped)
        parts.append(script.line("swapped" if done else "would_swap", old=old, new=new))
    if repair.lost:
        moves = script.listed([quoted(command) for command in repair.lost])
        parts.append(script.line("moves_lost" if done else "would_lose", moves=moves))
    return " ".join(parts)
