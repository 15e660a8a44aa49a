"""When the host remarks on the game: after all else that it has to say, and never during a challenge."""

from collections.abc import Callable, Sequence
from itertools import islice

from ..game import events as e
from ..game.history import History
from ..game.occasions import Occasion, occasions, unclaimed
from ..game.state import Phase
from ..language.remarks import Remarks
from .attention import Attention
from .notices import Celebrated, Changed, Notices, Said

UNCLAIMED_SECONDS = 45.0
_MOVES_RECALLED = 1000  # on resuming: a dozen games, by when the words have all but run out


class Banter:
    def __init__(
        self,
        history: History,
        remarks: Remarks,
        notices: Notices,
        attention: Attention,
        clock: Callable[[], float],
    ) -> None:
        self._history = history
        self._remarks = remarks
        self._notices = notices
        self._attention = attention
        self._clock = clock
        self._fresh: list[Occasion] = []
        self._flipped_at: float | None = None  # while nothing has followed the flip
        remarks.skip(one for move in islice(history.moves(), _MOVES_RECALLED) for one in occasions(move))

    def drop(self) -> None:
        """Any command makes old news of the move before it."""
        self._fresh, self._flipped_at = [], None

    def follow(self, events: Sequence[e.Event]) -> None:
        """Before the move is told, so that its sound goes with the first words."""
        move = self._history.last
        if any(isinstance(event, e.Dealt) for event in events):
            self._remarks.begin_deal()
        if move is None or isinstance(next(iter(events), None), e.Undone | e.Redone):
            return
        found = occasions(move)
        if flourish := self._remarks.flourish(found):
            self._notices.send(Celebrated(flourish))
        self._fresh = [] if move.state.phase is Phase.GAME_OVER else found  # the narrator crowns the winner
        self._flipped_at = self._clock() if move.has(e.Flipped) else None

    def remark(self) -> bool:
        """At the end of a turn. Returns whether there was anything to say."""
        fresh, self._fresh, state = self._fresh, [], self._history.state
        if self._attention.question or self._attention.paused or state.debt or state.challenges:
            return False
        if text := self._remarks.about(fresh, state):
            self._notices.send(Said(text, remark=True))
        return bool(text)

    def tick(self) -> None:
        if self._flipped_at is not None and self._clock() - self._flipped_at > UNCLAIMED_SECONDS:
            self._fresh, self._flipped_at = list(filter(None, [unclaimed(self._history.state)])), None
            if self.remark():
                self._notices.send(Changed())
