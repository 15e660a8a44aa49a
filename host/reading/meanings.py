"""What some words may mean at this moment: by the grammar where that is certain, and else by the network."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, product
from typing import TYPE_CHECKING, NamedTuple

from ..errors import UserError
from ..game import commands as c
from ..hearing.lines import CERTAIN, Line
from ..language.canonical import canonical
from ..language.phrases import Phrases
from ..language.requests import Introduce, Meet
from ..language.words import find_words, plain_words
from .mentions import COUNTS, Piece, pieces_of, same_by_ear
from .new_names import has_doubtful_name
from .prompt import ME, Word, prompt
from .scene import Moves, Scene

if TYPE_CHECKING:
    from .network import Network

MOST_READ, MOST_BEHIND = 3, 20  # the network reads so many wordings, down to this many times below the best
PHRASE_CARD = 12  # times the odds, for an everyday wording that the phrase card has


class Meaning(NamedTuple):
    moves: Moves = ()  # as worded
    unclear: str = ""  # "card" or "player": plainly a move, but that is missing
    exact: bool = False  # in the grammar's words
    new_name: bool = False  # it rests on a name that may be none


Meanings = dict[Meaning, float]  # chances; what is left to 1 is the chance of talk


class Wording(NamedTuple):
    text: str
    odds: float  # of its sound, against noise
    meanings: Meanings
    is_begun: bool = False  # it is the beginning of a command of the phrase card


def wordings(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> Iterator[Wording]:
    """The likeliest first."""
    spoken, unread = scene.phrasebook.spoken(scene.state, scene.expected), MOST_READ
    # A name that is new cannot be weighed against others, so it is taken as it was written.
    heard = {line.text: math.exp(CERTAIN)} if Meet in scene.expected else line.odds
    for text, odds in heard.items():
        words = _said_to_the_host(text, spoken) if scene.wake_word else text
        meanings, is_certain = _by_grammar(words, line, scene)
        plain = plain_words(words)
        is_begun = bool(plain and not (line.typed or meanings) and spoken.reached_by(plain))
        trails_off = is_begun and plain[-1] in spoken.grammar.small_words - {"okay"}
        if is_certain or trails_off or not plain or (loaded := network()) is None:
            yield Wording(text, odds, meanings, is_begun)
        elif unread and odds * MOST_BEHIND > max(heard.values()):
            unread -= 1
            yield Wording(
                text, odds, _together(meanings, _by_network(words, line, scene, loaded), line), is_begun
            )
        elif meanings:  # otherwise there was no time to read it, which does not make it talk
            yield Wording(text, odds, meanings)


def _said_to_the_host(text: str, phrases: Phrases) -> str:
    """Nothing, unless it has the word "host" near its beginning, or at its end."""
    words, host = find_words(text), phrases.grammar.spellings("host")
    found = next((word for word in (*words[:3], *words[-1:]) if word.plain in host), None)
    return f"{text[: found.start]} {text[found.end :]}".strip(" ,") if found else ""


def _by_grammar(text: str, line: Line, scene: Scene) -> tuple[Meanings, bool]:
    """Also whether that is certain. Everyday words are not, unless they were typed to the host."""
    state, book = scene.state, scene.phrasebook
    if line.typed or Meet in scene.expected:
        return _with_any_name(text, line, scene)
    phrases = book.spoken(state, scene.expected)
    parsed = (phrases.parse(one) for one in (text, *same_by_ear(text, book.called(state))))
    readings = {
        tuple(move for move, _ in groupby(one)): None for one in parsed if one
    }  # said twice is meant once
    is_certain = not book.is_english or bool(
        book.unmistakable(state, scene.expected, typed=False).parse(text)
    )
    return {Meaning(one, exact=True): 1 / len(readings) for one in readings}, is_certain


def _with_any_name(text: str, line: Line, scene: Scene) -> tuple[Meanings, bool]:
    state, book = scene.state, scene.phrasebook
    phrases = book.typed(state, scene.expected)
    moves = _parsed(text, phrases)
    is_awaited = bool(moves) and type(moves[0]) in scene.expected
    if not moves or not (line.typed or is_awaited):
        return {}, not book.is_english
    if has_doubtful_name(moves, text, state, phrases):
        is_talk = isinstance(moves[-1], c.Nickname | Introduce)  # "I'm thirsty"
        return {} if is_talk else {Meaning(moves, new_name=True): 1.0}, False
    is_canonical = plain_words(text) == plain_words(" ".join(canonical(move, state) for move in moves))
    is_unmistakable = bool(_parsed(text, book.unmistakable(state, scene.expected, typed=True)))
    return {Meaning(moves, exact=True): 1.0}, is_canonical or is_unmistakable or (
        is_awaited and line.speaker is None
    )


def _together(exact: Meanings, loose: Meanings, line: Line) -> Meanings:
    """The network's view, with the odds raised of what the grammar finds too."""
    if (
        exact and line.typed and line.speaker is None
    ):  # at the wrong moment: it is explained, unless it meant another
        return loose if sum(loose.values()) > 1 / 2 else exact
    same = {meaning.moves: meaning for meaning in exact}
    raised = {
        same.get(one.moves, one): chance * (PHRASE_CARD if one.moves in same else 1)
        for one, chance in loose.items()
    }
    total = 1 - sum(loose.values()) + sum(raised.values())
    return {meaning: chance / total for meaning, chance in raised.items()}


def _by_network(text: str, line: Line, scene: Scene, network: "Network") -> Meanings:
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
