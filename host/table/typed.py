"""Reads one typed line."""

import re
from typing import NamedTuple

from ..errors import UserError
from ..game.state import State
from ..hearing.verdict import Hearing
from ..language.meaning import has_doubtful_name
from ..language.phrases import Phrases
from ..language.requests import Introduce
from ..language.script import Script

MAX_LINE_LENGTH = 500
_COMMENT = re.compile(r"(^|\s)#")


class Typed(NamedTuple):
    hearing: Hearing
    complaint: str = ""  # why it is ignored, where there is more to say than that it is no command


def read_line(line: str, state: State, phrases: Phrases, script: Script) -> Typed | None:
    """None for a line that is blank, or only a comment."""
    text = _without_comment(line[: MAX_LINE_LENGTH + 1], state)
    if len(text) > MAX_LINE_LENGTH:
        return Typed(Hearing("ignore", text), script.line("too_long", limit=MAX_LINE_LENGTH))
    if not (text := text.replace("\ufeff", "").strip()):
        return None
    try:
        breath = phrases.parse(text)
    except UserError as error:
        return Typed(Hearing("ignore", text), str(error))
    doubtful = bool(breath) and has_doubtful_name(breath, text, state, phrases)
    if not breath or (doubtful and isinstance(breath[-1], Introduce)):  # "I'm thirsty"
        return Typed(Hearing("ignore", text))
    return Typed(Hearing("ask" if doubtful else "act", text, (breath,)))


def _without_comment(line: str, state: State) -> str:
    """The # of "Player #2" begins none, whether that name is known or joins now."""
    names = "|".join(re.escape(player.name) for player in state.players if "#" in player.name)
    kept = [
        found.span()
        for found in re.finditer(rf"{names or '(?!)'}|\w #\d+(?= joins|\s*$)", line, re.IGNORECASE)
    ]
    for mark in _COMMENT.finditer(line):
        if not any(start < mark.end() <= end for start, end in kept):
            return line[: mark.start()]
    return line
