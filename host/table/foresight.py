"""What the host would answer to commands that have not been given yet."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import permutations

from ..game import commands as c
from ..game.cards import RANKS, Card
from ..game.history import History, advance
from ..game.refusals import Refused
from ..game.state import Phase
from ..language.narrator import Narrator

_MOST_FOR_EVERY_PAIR = 6  # players; beyond that, who gives to whom is too many replies to get ready


class Foresight:
    """Made on the loop, as a copy of one moment. After that any thread may use it."""

    def __init__(self, history: History, narrator: Narrator) -> None:
        self._last, self._state = history.last, history.state
        self._narrator = deepcopy(narrator)  # telling uses up lessons and variants

    def _likely_commands(self) -> Iterator[c.Command]:
        """The likeliest first. Some may be forbidden now."""
        state, seats = self._state, self._state.playing
        if state.debt:
            yield from map(c.NameGiver, seats)
        if state.challenges:
            yield from (c.Show((Card(state.flipped[-1].rank),)), c.Proved(), c.Busted())
        if state.unanswered:
            yield from (c.Challenge(), c.Accept())
        if state.phase is Phase.CARD_UP:
            yield from (c.Give((seat,)) for seat in seats)
        if state.phase is Phase.RECALL:
            yield from map(c.Misses, range(state.rules.hand + 1))
        else:
            yield from (c.Flip(Card(rank)) for rank in RANKS)
        if state.phase is Phase.CARD_UP and len(seats) <= _MOST_FOR_EVERY_PAIR:
            yield from (c.Give((seat,), giver) for giver, seat in permutations(seats, 2))

    def replies(self) -> Iterator[str]:
        """The first line of the reply to each likely command."""
        for command in self._likely_commands():
            with suppress(Refused):
                move = advance(self._last, self._state, command)
                yield from (line.text for line in deepcopy(self._narrator).tell(move.events, move.state)[:1])
