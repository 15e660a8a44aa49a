"""Users' text, made safe and short enough for a terminal."""

import re

from ..language.words import plain_words
from ..table.host import Host
from ..table.notices import Heard

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_LONGEST_ECHO = 60


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def heard_line(heard: Heard, host: Host | None) -> str:
    """The words, and what the host made of them."""
    words = printable(heard.text).strip()
    words = words if len(words) <= _LONGEST_ECHO else words[:_LONGEST_ECHO] + "..."
    if heard.command is None and heard.verdict == "act":  # an answer while the host meets the table
        return words
    if heard.command is None:
        return f"{words} ({'unclear' if heard.unclear else 'ignored'})".strip()
    command = heard.command
    if host:
        command = host.script.in_house_words(command, [player.name for player in host.state.players])
    is_same = plain_words(words) in ((), plain_words(heard.command), plain_words(command))
    line = command if is_same else f"{words} = {command}"
    return f"{line} (not sure)" if heard.verdict == "ask" else line
