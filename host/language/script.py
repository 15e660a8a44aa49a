"""Picks and fills the host's lines from grammars/lines.toml."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from .grammar_files import shipped_lines
from .requests import Verbosity
from .wording import Wording

_TIMES_TAUGHT = {"brief": 0, "normal": 1, "chatty": 3}


class Script:
    def __init__(self, wording: Wording, *, family: bool, verbosity: Verbosity = "normal") -> None:
        self.verbosity = verbosity
        self.family = family
        self._house_words = {"sip": wording.sip, "sips": wording.sips}
        self._used: Counter[str] = Counter()

    def line(self, key: str, **facts: object) -> str:
        """Variants take turns, so that none comes back before all have been heard."""
        variants = shipped_lines()["lines"][key]
        if isinstance(variants, str):
            return self.fill(variants, facts)
        turn = self._count(key)
        return self.fill(variants[0 if self.verbosity == "brief" else turn % len(variants)], facts)

    def lesson(self, key: str, **facts: object) -> str:
        """Said the first few times, then left out."""
        return self.fill(shipped_lines()["lessons"][key], facts) if self.is_new(key) else ""

    def is_new(self, key: str, *, longer: int = 0) -> bool:
        """Counts one more hearing of something, and says whether the table still needs it in full."""
        return self._count(f"lessons.{key}") < _TIMES_TAUGHT[self.verbosity] + longer

    def amount(self, number: int, unit: str) -> str:
        return self.line(unit if number == 1 else f"{unit}s", number=number)

    def listed(self, items: Sequence[str], joint: str = "and") -> str:
        return items[0] if len(items) == 1 else self.line(joint, most=", ".join(items[:-1]), last=items[-1])

    def in_house_words(self, text: str, names: Collection[str] = ()) -> str:
        """Leaves `names` as they are, even that of a player called Sip."""

        swaps = shipped_lines()["family"] if self.family else self._house_words

        def swap(match: re.Match[str]) -> str:
            word = swaps[match[0].lower()]
            if any(match[0] in name.split() for name in names):
                return match[0]
            return word[0].upper() + word[1:] if match[0][0].isupper() else word

        return re.sub(rf"\b(?:{'|'.join(swaps)})\b", swap, text, flags=re.IGNORECASE | re.ASCII)

    def fill(self, template: str, facts: dict[str, object]) -> str:
        # Odd parts are facts: users' text, which is neither reworded nor read as a template.
        parts = re.split(r"\{(\w+)\}", template)
        return "".join(str(facts[p]) if i % 2 else self.in_house_words(p) for i, p in enumerate(parts))

    def _count(self, key: str) -> int:
        self._used[key] += 1
        return self._used[key] - 1
