"""What a line means if it is in the grammar's own words, and whether that is beyond doubt."""

import re
from contextlib import suppress
from itertools import groupby

from ..errors import UserError
from ..game import commands as c
from ..hearing.lines import Line
from ..language.canonical import canonical
from ..language.expectations import ONLY_AT_THE_MEETING
from ..language.phrases import Phrases
from ..language.requests import Introduce, Meet, Pick
from ..language.words import plain_words
from .mentions import RANKS, same_by_ear
from .new_names import has_doubtful_name, listed_names
from .scene import Meaning, Meanings, Moves, Scene

_FEW_MOVES = 3
_SHORTHAND = re.compile(r"\d[cdhs]\b|\b[JQK]\b")  # which nobody types to a friend


def by_grammar(text: str, line: Line, scene: Scene) -> tuple[Meanings, bool]:
    """Also whether that is certain. Everyday words are not, unless they were typed to the host."""
    state, book = scene.state, scene.phrasebook
    if line.typed or Meet in scene.expected:
        return _with_any_name(text, line, scene)
    phrases = book.spoken(state, scene.expected)
    if more := _more_names(text, phrases, scene):
        return {Meaning((more,), exact=True): 1.0}, True
    found = (phrases.parse(one) for one in (text, *same_by_ear(text, book.called(state))))
    readings = {
        tuple(move for move, _ in groupby(one)): None for one in found if one
    }  # said twice is meant once
    is_certain = not book.is_english or bool(
        book.unmistakable(state, scene.expected, typed=False).parse(text)
    )
    return {Meaning(one, exact=True): 1 / len(readings) for one in readings}, is_certain


def parsed(text: str, phrases: Phrases) -> Moves:
    with suppress(UserError):  # a name that will not do
        return phrases.parse(text)
    return ()


def _more_names(text: str, phrases: Phrases, scene: Scene) -> c.Give | None:
    """For a give that has just been made: "Bob gives Alice... and Carol"."""
    if scene.before and scene.before.runs_on:
        match scene.before.moves[-1:], phrases.parse(f"{scene.before.text} {text}"):
            case (c.Give(made, giver),), (c.Give(targets),) if len(targets) > len(made):
                return c.Give(targets[len(made) :], giver) if len(set(targets)) == len(targets) else None
    return None


def _with_any_name(text: str, line: Line, scene: Scene) -> tuple[Meanings, bool]:
    state, book = scene.state, scene.phrasebook
    phrases = book.typed(state, scene.expected)
    if not line.typed and (names := listed_names(text, phrases)):
        return {Meaning(tuple(map(c.Join, names)), exact=True): 1.0}, True
    moves = parsed(_without_false_aces(text, scene), phrases)
    if line.typed and not moves and (several := _one_by_one(text, scene)):
        return {Meaning(several, exact=True): 1.0}, True
    is_awaited = bool(moves) and type(moves[0]) in scene.expected
    if not moves or not (is_awaited or (line.typed and type(moves[0]) not in ONLY_AT_THE_MEETING)):
        return {}, not book.is_english
    if has_doubtful_name(moves, text, state, phrases):
        is_talk = isinstance(moves[-1], c.Nickname | Introduce)  # "I'm thirsty"
        return {} if is_talk else {Meaning(moves, is_a_guess=True): 1.0}, False
    if isinstance(moves[0], c.Flip) and text in dict(book.called(state)):
        return {Meaning(moves, is_a_guess=True): 1.0}, True  # "Jack", with a Jack at the table
    if isinstance(hello := moves[-1], Introduce) and not line.typed:
        moves = (Introduce(hello.name[0].upper() + hello.name[1:]),)
    if (
        not is_awaited
        and line.speaker is not None
        and isinstance(moves[0], c.Yes | c.No | c.NameGiver | Pick)
    ):
        return {}, False  # "Bob: no" is said to a friend, since the host has asked nothing
    is_canonical = plain_words(text) == plain_words(" ".join(canonical(move, state) for move in moves))
    is_unmistakable = bool(parsed(text, book.unmistakable(state, scene.expected, typed=True)))
    is_to_the_host = is_awaited and (line.speaker is None or bool(_SHORTHAND.search(text)))
    return {Meaning(moves, exact=True): 1.0}, is_canonical or is_unmistakable or is_to_the_host


def _without_false_aces(text: str, scene: Scene) -> str:
    """In "A 5 J 10" the A is no article, and in "king, ah, seven" the "ah" is no ace of hearts."""
    words = plain_words(text)
    if c.Recall in scene.expected and [len(word) < 3 for word in words] == [True] * scene.state.rules.hand:
        return re.sub(r"(?i)\ba\b", "ace", text)
    return text if set(RANKS).isdisjoint(words) else re.sub(r"\b[Aa]h\b", "uh", text)


def _one_by_one(text: str, scene: Scene) -> Moves:
    """A long run of moves, each in the grammar's words. The network loses its place in more than a few."""
    parts, moves = re.split(r"[,;.] ", text), list[c.Command]()
    for part in parts if len(parts) > _FEW_MOVES else ():
        some = parsed(part, scene.phrasebook.typed(scene.state, scene.expected))
        if not (later := some and scene.after(some)):
            return ()
        scene, moves = later, [*moves, *some]
    return tuple(moves)
