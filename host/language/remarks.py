"""Chooses the host's remarks from grammars/remarks.toml. None comes twice in a night."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from ..game.occasions import Kind, Occasion
from ..game.state import State
from .canonical import rank_word
from .grammar_files import shipped_remarks
from .script import Script

Flourish = Literal["fanfare", "sparkle", "thud"]  # each is a sound, and a burst on the screen

_FLOURISHES: dict[Kind, Flourish] = {
    **dict.fromkeys((Kind.CROWN, Kind.SHARED_CROWN, Kind.ALL_LEVEL), "fanfare"),
    **dict.fromkeys((Kind.PERFECT_MEMORY, Kind.TOP_CARD), "sparkle"),
    **dict.fromkeys((Kind.THIRD_BLUFF, Kind.HUGE_CALL, Kind.HUGE_BLUFF), "thud"),
}
_ONLY_WHEN_CHATTY = {Kind.WRONG_CALLS, Kind.QUIET_CARDS, Kind.FORGOT_ALL, Kind.CAUGHT, Kind.WRONG_CALL}


class Remarks:
    def __init__(self, script: Script, seed: float) -> None:
        self._script = script
        self._seed = seed
        self._used: Counter[Kind] = Counter()
        self._this_deal: dict[Kind, int] = {}  # with its number

    def about(self, occasions: Iterable[Occasion], state: State) -> str:
        """On the first that the level allows and that still has words. Empty if there is none."""
        for kind, seats, number in occasions:
            if self._allows(kind, number) and (template := self._next(kind)):
                self._this_deal[kind] = number
                names = [state.players[seat].name for seat in seats]
                facts: dict[str, object] = {
                    "name": self._script.listed(names) if names else "",
                    "number": number,
                    "rank": rank_word(state.flipped[-1].rank) if state.flipped else "",
                }
                return self._script.fill(template, facts)
        return ""

    def flourish(self, occasions: Sequence[Occasion]) -> Flourish | None:
        big = (_FLOURISHES[one.kind] for one in occasions if one.kind in _FLOURISHES)
        return None if self._script.verbosity == "brief" else next(big, None)

    def begin_deal(self) -> None:
        self._this_deal.clear()

    def skip(self, occasions: Iterable[Occasion]) -> None:
        """For a resumed night, in which any of these may have had its remark."""
        self._used.update(one.kind for one in occasions)

    def _allows(self, kind: Kind, number: int) -> bool:
        """The normal level has each of the better kinds once a deal, but every winner and record penalty."""
        if self._script.verbosity != "normal":
            return self._script.verbosity == "chatty"
        is_fresh = kind not in self._this_deal or _FLOURISHES.get(kind) == "fanfare"
        is_fresh |= kind in (Kind.HUGE_CALL, Kind.HUGE_BLUFF) and number > self._this_deal.get(kind, 0)
        return is_fresh and kind not in _ONLY_WHEN_CHATTY

    def _next(self, kind: Kind) -> str:
        templates, turn = shipped_remarks()["remarks"][kind], self._used[kind]
        self._used[kind] += 1
        shuffled = random.Random(f"{self._seed} {kind}").sample(templates, len(templates))
        return shuffled[turn] if turn < len(shuffled) else ""
