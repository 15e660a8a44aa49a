"""Which names could be mistaken for each other across a table."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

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
    edits = SequenceMatcher(None, _sounds(first), _sounds(second)).get_opcodes()
    return sum(max(stop - start, end - begin) for kind, start, stop, begin, end in edits if kind != "equal")


def _sounds(name: str) -> str:
    sounds = "".join(plain_words(name))
    for pattern, replacement in _RESPELLINGS:
        sounds = re.sub(pattern, replacement, sounds)
    return sounds
