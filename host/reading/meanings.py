"""What some words may mean at this moment: by the grammar where that is certain, and else by the network."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, product
from typing import TYPE_CHECKING, NamedTuple

from ..errors import UserError
from ..game import commands as c
from ..hearing.lines import Line
from ..language.canonical import canonical
from ..language.phrases import Phrases
from ..language.requests import Introduce, Meet
from ..language.words import plain_words
from .mentions import COUNTS, Piece, pieces_of, same_by_ear
from .new_names import has_doubtful_name
from .prompt import ME, Word, prompt
from .scene import Moves, Scene

if TYPE_CHECKING:
    from .network import Network


class Meaning(NamedTuple):
    moves: Moves = ()  # as worded
    unclear: str = ""  # "card" or "player": plainly a move, but that is missing
    exact: bool = False  # in the grammar's words
    new_name: bool = False  # it rests on a name that may be none


Meanings = dict[Meaning, float]  # chances; what is left to 1 is the chance of talk


def by_grammar(text: str, line: Line, scene: Scene) -> tuple[Meanings, bool]:
    """Also whether that is certain. Everyday words are not, unless they were typed to the host."""
    state, book = scene.state, scene.phrasebook
    has_new_names = line.typed or Meet in scene.expected
    phrases = (book.typed if has_new_names else book.spoken)(state, scene.expected)
    if not (moves := _parsed(text, phrases)) or (
        Meet in scene.expected and type(moves[0]) not in scene.expected
    ):
        return {}, not book.is_english
    is_asked_for = plain_words(text)[-3:] == ("ready", "to", "play")  # the sentence that the host suggests
    if has_new_names and not is_asked_for and has_doubtful_name(moves, text, state, phrases):
        return {} if isinstance(moves[-1], c.Nickname | Introduce) else {
            Meaning(moves, new_name=True): 1.0
        }, False
    is_certain = not book.is_english or bool(
        _parsed(text, book.unmistakable(state, scene.expected, typed=line.typed))
    )
    if line.typed:
        is_canonical = plain_words(text) == plain_words(" ".join(canonical(move, state) for move in moves))
        is_awaited = line.speaker is None and type(moves[0]) in scene.expected
        return {Meaning(moves, exact=True): 1.0}, is_certain or is_canonical or is_awaited
    others = (_parsed(other, phrases) for other in same_by_ear(text, book.called(state)))
    # Said twice is meant once.
    readings = {tuple(move for move, _ in groupby(one)): None for one in (moves, *others) if one}
    return {Meaning(one, exact=True): 1 / len(readings) for one in readings}, is_certain


def by_network(text: str, line: Line, scene: Scene, network: "Network") -> Meanings:
    found: Meanings = defaultdict(float)
    pieces = pieces_of(text, scene.phrasebook.called(scene.state), by_ear=not line.typed)
    for chance, words in (
        network(prompt(pieces, line.speaker, scene, by_ear=not line.typed)) if pieces else ()
    ):
        texts = list(_spelled_out(words, line.speaker, scene))
        for meaning in filter(None, (_meaning(one, pieces, line.speaker, scene) for one in texts)):
            found[meaning] += chance / len(texts)
    return found


def _spelled_out(words: Sequence[Word], speaker: int | None, scene: Scene) -> Iterator[str]:
    """Several texts when names sound the same."""
    me = ME if speaker is None else scene.state.players[speaker].name
    choices = []
    for word, before in zip(words, ("", *(one.text for one in words)), strict=False):
        suit = f" of {word.suit}" if word.suit and before != "the" else ""
        choices.append([(me if value == ME else value) + suit for value in word.values])
    yield from map(" ".join, product(*choices))


def _meaning(text: str, pieces: Sequence[Piece], speaker: int | None, scene: Scene) -> Meaning | None:
    text = text.replace(f"score for {ME}", "score")
    if text.startswith("unclear ") or (speaker is None and ME in text.split()):
        return Meaning(unclear="card" if text == "unclear card" else "player")
    phrases = scene.phrasebook.typed(scene.state, scene.expected)
    parsed = [_parsed(_counting_misses(form, scene.state.rules.hand), phrases) for form in text.split(" ; ")]
    if not all(parsed):
        return None
    moves = tuple(move for some in parsed for move in some)
    known = {speaker, *(seat for piece in pieces if not piece.guessed for seat in piece.seats)}
    guessed = {piece.seats[0]: piece.written.title() for piece in pieces if piece.guessed}
    named = dict.fromkeys(seat for move in moves if not isinstance(move, c.Nickname) for seat in move.seats)
    nicknames = tuple(c.Nickname(seat, guessed[seat]) for seat in named if seat in guessed.keys() - known)
    return Meaning((*nicknames, *moves), new_name=bool(nicknames))


def _parsed(text: str, phrases: Phrases) -> Moves:
    with suppress(UserError):  # a name that will not do
        return phrases.parse(text)
    return ()


def _counting_misses(form: str, hand: int) -> str:
    """ "three right" is `one wrong` in a hand of four."""
    right = re.fullmatch(r"(\w+) right", form)
    if right and right[1] in COUNTS[: hand + 1]:
        return f"{COUNTS[hand - COUNTS.index(right[1])]} wrong"
    return form
