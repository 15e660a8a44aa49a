"""Two names that were crossed. Correcting one would leave no room for the other, so they change places."""

from dataclasses import replace

from . import commands as c
from .moves import Move
from .replay import Edit


def counterpart(edit: Edit, moves: list[Move]) -> Edit | None:
    """The change to the move that already has the corrected name."""
    old, new = edit.move, edit.command
    if isinstance(new, c.Response) and (freed := old.answered):
        for move in moves:
            if isinstance(move.command, c.Response) and move.answered and move.answered.id == new.give:
                return Edit(move, replace(move.command, seat=freed.seat, give=freed.id))
    if isinstance(new, c.Give) and isinstance(old.command, c.Give) and new.giver is not None:
        giver = old.command.giver
        for move in () if old.before.rules.pairs else moves:
            same_card = move is not old and len(move.before.flipped) == len(old.before.flipped)
            if same_card and isinstance(give := move.command, c.Give) and give.giver == new.giver:
                return Edit(move, replace(give, giver=None if giver in give.targets else giver))
    return None
