"""Which kinds of command may be given now, by the game's rules and the host's own."""

from ..game import commands as c
from ..game.state import State
from ..game.step import TRANSITIONS, expected
from . import requests as r

Expected = frozenset[type[c.Command]]

ONLY_AT_THE_MEETING: Expected = frozenset({r.CorrectName, r.Without, r.Meet})
AT_THE_MEETING: Expected = ONLY_AT_THE_MEETING.union(
    {r.Introduce, r.Resume, r.Tell, c.Join, c.Undo, c.Yes, c.No, c.NewGame}, c.Setting.__subclasses__()
)
_OUTSIDE_THE_GAME = (
    frozenset(c.KINDS.values()) - set(TRANSITIONS) - ONLY_AT_THE_MEETING - {r.Pick, r.Resume, r.Holding}
)


def expected_now(state: State, *, paused: bool) -> Expected:
    """Without the answers to any question that the host has asked."""
    kinds = expected(state) | _OUTSIDE_THE_GAME
    return frozenset(kind for kind in kinds if kind.while_paused) | {r.Resume} if paused else kinds
