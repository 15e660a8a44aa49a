"""Makes a line of the conversation out of what is typed."""

import re

from ..errors import UserError
from ..game.state import State
from ..hearing.lines import CERTAIN, Candidate, Line
from ..language.phrasebook import Phrasebook
from ..language.words import plain_words

MAX_LINE_LENGTH = 500
_INVISIBLE = re.compile(r"\ufeff|\x1b\[[\d;]*m")  # a byte-order mark, or the colours of pasted text
_COMMENT = re.compile(r"(^|\s)#")


def typed_line(typed: str, state: State, phrasebook: Phrasebook) -> Line | None:
    """None for a blank, or only a comment. "Bob: cheers" is that line in Bob's voice."""
    text = _without_comment(typed[: MAX_LINE_LENGTH + 1], state)
    if len(text) <= MAX_LINE_LENGTH and not (text := _INVISIBLE.sub("", text).strip()):
        return None
    name, _, words = (part.strip() for part in text.partition(":"))
    seats = (seat for called, seat in phrasebook.called(state) if plain_words(called) == plain_words(name))
    speaker = next(seats, None) if words and len(text) <= MAX_LINE_LENGTH else None
    text = text if speaker is None else words
    return Line(text, [Candidate(text, CERTAIN)], 0, 0, speaker=speaker, typed=True)


def complaint_about(line: Line, state: State, phrasebook: Phrasebook) -> str:
    """What is wrong with a name in a line that came to nothing, if that may be why."""
    try:
        phrasebook.typed(state, frozenset()).parse(line.text)
    except UserError as error:
        return str(error) if line.speaker is None and not re.search(r"(?i)\b(I|my|call)\b", line.text) else ""
    return ""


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
