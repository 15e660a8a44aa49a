"""Which names could be mistaken for each other across a table."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations

from .names import romanised
from .words import plain_words

_RESPELLINGS = (
    ("ph", "f"),
    ("c(?=[eiy])|z", "s"),
    ("ck|ch(?=[lr])|c(?!h)|q", "k"),
    ("x", "ks"),
    ("(?<=[aeiou])h", ""),
    ("ie$|ey$|ee|y", "i"),
    ("(?<=..[^aeiou])e$", ""),
    (r"(.)\1", r"\1"),
)


def alike_pairs(names: Sequence[str]) -> list[tuple[str, str]]:
    return [(first, second) for first, second in combinations(names, 2) if sounds_apart(first, second) <= 1]


def sounds_apart(first: str, second: str) -> int:
    """Roughly, in English spelling."""
    edits = SequenceMatcher(None, sounds(first), sounds(second)).get_opcodes()
    return sum(max(stop - start, end - begin) for kind, start, stop, begin, end in edits if kind != "equal")


@lru_cache(4096)
def sounds(name: str) -> str:
    """The same for spellings that are said alike, such as Jon and John."""
    spelled = "".join(plain_words(romanised(name)))
    for pattern, replacement in _RESPELLINGS:
        spelled = re.sub(pattern, replacement, spelled)
    return spelled
