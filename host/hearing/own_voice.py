"""A second line of defence behind the echo canceller."""

import re
from difflib import SequenceMatcher

from ..language.words import plain_words

_WORDS_COMPARED = 2
_MOSTLY = 0.8


def is_own_voice(heard: str, host_was_saying: str) -> bool:
    """Announcements open like commands ("Alice drinks 2"), and obeying one would start a loop.

    Of a word or two only openings count, so that "bullshit!" gets through "Take it, or call bullshit".
    """
    words = _stems(heard)
    openings = [words[:_WORDS_COMPARED]]
    if len(words) > _WORDS_COMPARED:  # the echo's first scrap may be taken for an "uh"
        openings.append(words[1 : 1 + _WORDS_COMPARED])
        if is_word_for_word(heard, host_was_saying):
            return True
    clauses = map(_stems, re.split(r"[.!?:;]", host_was_saying))
    return bool(words) and any(
        clause[: len(opening)] == opening for clause in clauses for opening in openings
    )


def is_word_for_word(heard: str, host_was_saying: str) -> bool:
    words = _stems(heard)
    same = SequenceMatcher(None, words, _stems(host_was_saying), autojunk=False).find_longest_match().size
    return bool(words) and same >= _MOSTLY * len(words)


def _stems(text: str) -> list[str]:
    """What is left of an echo often lacks its final "s"."""
    return [word.removesuffix("s") for word in plain_words(text)]
