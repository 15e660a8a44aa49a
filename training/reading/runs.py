"""The transcriber writes what one person says without a pause as one line, however many sentences it has."""

import re
from collections.abc import Iterator, Sequence

from pyramid_host.reading.mentions import RANKS

from .lines import TALK, Line

_MOST_WORDS, _MOST_MOVES = 32, 3
_CARDS = re.compile(rf"(({'|'.join(RANKS)}|blank) ?)+")
_GOES_BACK = re.compile(r"\b(undo|redo|change|drop|missed|no|yes)\b")


def runs(lines: Sequence[Line]) -> Iterator[Line]:
    """Each run of one speaker's sentences in a game that holds a move, or names a card."""
    for run in (line for line in lines if line.source == "games"):
        while (first := _own_line_before(run)) and (run := _joined(first, run)):
            if run.meaning != TALK or not set(RANKS).isdisjoint(re.findall(r"\w+", run.text.lower())):
                yield run


def _own_line_before(line: Line) -> Line | None:
    """A hand would be said in the same words without the heckles between its cards."""
    before = line.before
    while before and before.speaker != line.speaker:
        if before.meaning != TALK or not before.moment.scene.state.recall_queue:
            return None
        before = before.before
    return before


def _joined(first: Line, second: Line) -> Line | None:
    text, state = f"{first.text} {second.text}", second.moment.scene.state
    head, tail = ([] if line.meaning == TALK else line.meaning.split(" ; ") for line in (first, second))
    if head and tail and state.naming and _CARDS.fullmatch(f"{head[-1]} {tail[0]}"):
        if len(state.naming) + len(tail[0].split()) > state.rules.hand:  # it is begun again
            return None
        head, tail = head[:-1], [f"{head[-1]} {tail[0]}", *tail[1:]]
    meaning = " ; ".join(head + tail)
    is_too_long = len(text.split()) > _MOST_WORDS or len(head + tail) > _MOST_MOVES
    if is_too_long or (head and tail and _GOES_BACK.search(meaning)):
        return None
    return first._replace(text=text, meaning=meaning or TALK)
