"""Picks and fills the host's lines from grammars/lines.toml."""

import random
import re
from collections import Counter
from collections.abc import Collection, Sequence

from .grammar import shipped
from .requests import Verbosity
from .wording import Wording

_TIMES_TAUGHT = {"brief": 1, "normal": 2, "chatty": 3}
_QUIP_EVERY = {"normal": 3, "chatty": 1}


class Script:
    def __init__(self, wording: Wording, *, family: bool, verbosity: Verbosity = "normal") -> None:
        self.verbosity = verbosity
        self._source = shipped("lines")
        self._swaps = dict(self._source["family"]) if family else {"sip": wording.sip, "sips": wording.sips}
        self._swappable = re.compile(rf"\b(?:{'|'.join(self._swaps)})\b", re.IGNORECASE | re.ASCII)
        self._used: Counter[str] = Counter()
        self._offset = random.randrange(1000)  # so that each night starts on other quips

    def line(self, key: str, **facts: object) -> str:
        """Variants take turns, so that none comes back before all have been heard."""
        variants = self._source["lines"][key]
        if isinstance(variants, str):
            return self._fill(variants, facts)
        turn = self._count(key)
        return self._fill(variants[0 if self.verbosity == "brief" else turn % len(variants)], facts)

    def lesson(self, key: str, **facts: object) -> str:
        """Said the first few times, then left out."""
        if self._count(f"lessons.{key}") >= _TIMES_TAUGHT[self.verbosity]:
            return ""
        return self._fill(self._source["lessons"][key], facts)

    def quip(self, key: str, **facts: object) -> str:
        every = _QUIP_EVERY.get(self.verbosity)
        if every is None or self._count("quips") % every != every - 1:
            return ""
        quips = self._source["quips"][key]
        return self._fill(quips[(self._offset + self._count(f"quips.{key}")) % len(quips)], facts)

    def amount(self, number: int, unit: str) -> str:
        return self.line(unit if number == 1 else f"{unit}s", number=number)

    def listed(self, items: Sequence[str], joint: str = "and") -> str:
        return items[0] if len(items) == 1 else self.line(joint, most=", ".join(items[:-1]), last=items[-1])

    def in_house_words(self, text: str, names: Collection[str] = ()) -> str:
        """Leaves `names` as they are, even that of a player called Sip."""

        def swap(match: re.Match[str]) -> str:
            word = str(self._swaps.get(match[0].lower(), match[0]))
            if any(match[0] in name.split() for name in names):
                return match[0]
            return word[0].upper() + word[1:] if match[0][0].isupper() else word

        return self._swappable.sub(swap, text)

    def _fill(self, template: str, facts: dict[str, object]) -> str:
        # Odd parts are facts: users' text, which is neither reworded nor read as a template.
        parts = re.split(r"\{(\w+)\}", template)
        return "".join(str(facts[p]) if i % 2 else self.in_house_words(p) for i, p in enumerate(parts))

    def _count(self, key: str) -> int:
        self._used[key] += 1
        return self._used[key] - 1
