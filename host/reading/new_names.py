"""Names that a line brings in, and whether they are names at all."""

import contextlib
import re

from ..errors import UserError
from ..game import commands as c
from ..game.state import State
from ..language.canonical import canonical
from ..language.names import seat_of, split_names
from ..language.phrases import Phrases
from ..language.requests import Introduce
from ..language.words import plain_words
from .scene import Moves


def listed_names(text: str, phrases: Phrases) -> list[str]:
    """As in "Alice, Bob and Carol", from someone who answers for the table."""
    listed = re.sub(r"^\W*(?:it['’]s|we['’]re|we are|we have)\s+|(?: are playing)?\W*$", "", text, flags=re.I)
    names = [name.strip() for name in split_names(listed)]
    are_names = all(word[0].isupper() for name in names for word in name.split())
    is_list = (
        " and " in listed
        and are_names
        and phrases.grammar.small_words.isdisjoint(plain_words(" ".join(names)))
    )
    return names if is_list else []


def has_doubtful_name(moves: Moves, text: str, state: State, phrases: Phrases) -> bool:
    """As in "Bob is now drinking" or "I hope Dave joins"."""
    command = moves[-1]
    if not isinstance(command, c.Join | c.Rename | c.Nickname | Introduce):
        return False
    words = plain_words(command.name)
    exact = plain_words(text) == plain_words(canonical(command, state))
    if isinstance(command, c.Rename):
        return plain_words(canonical(command, state))[0] not in plain_words(text)
    if seat_of(command.name, state) is not None:
        return False
    grammar, lower_case = phrases.grammar, command.name[0].islower()
    if isinstance(command, Introduce) and plain_words(text)[-3:] == (
        "ready",
        "to",
        "play",
    ):  # as the host suggests
        return len(words) > 2 or not grammar.small_words.isdisjoint(words)
    if isinstance(command, c.Nickname | Introduce) and any(word.islower() for word in command.name.split()):
        return True
    if len(words) == 1 and (exact or not lower_case):
        return words[0] in grammar.no_names
    everyday = grammar.small_words if exact else grammar.small_words.union(grammar.vocabulary)
    plain = {word for word in words if word not in grammar.in_names or lower_case}
    if lower_case and not everyday.isdisjoint(plain):
        return True
    return not grammar.small_words.isdisjoint(plain) or _holds_a_give(command.name, phrases)


def _holds_a_give(name: str, phrases: Phrases) -> bool:
    for gap in re.finditer(r"\s|$", name):
        with contextlib.suppress(UserError):
            if any(isinstance(command, c.Give) for command in phrases.parse(name[: gap.start()])):
                return True
    return False
