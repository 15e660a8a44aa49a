"""A second line of defence behind the echo canceller."""

import re

from ..language.words import plain_words

_WORDS_COMPARED = 2


def is_own_voice(heard: str, host_was_saying: str) -> bool:
    """Announcements open like commands ("Alice drinks 2"), and obeying one would start a loop.

    Only openings count, so that "bullshit!" still gets through "Take it, or call bullshit".
    """
    opening = plain_words(heard)[:_WORDS_COMPARED]
    clauses = map(plain_words, re.split(r"[.!?:;]", host_was_saying))
    return bool(opening) and any(clause[: len(opening)] == opening for clause in clauses)
