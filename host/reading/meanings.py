"""What some words may mean at this moment: by the grammar where that is certain, and else by the network."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise, product
from typing import TYPE_CHECKING, NamedTuple

from ..errors import UserError
from ..game import commands as c
from ..game.cards import BLANK, Card
from ..hearing.lines import CERTAIN, Line
from ..language.canonical import canonical
from ..language.expectations import ONLY_AT_THE_MEETING
from ..language.phrases import Phrases
from ..language.requests import Introduce, Meet, Pick
from ..language.words import find_words, plain_words
from .mentions import COUNTS, RANKS, Piece, has_a_word, pieces_of, same_by_ear, usual_spellings
from .new_names import has_doubtful_name, listed_names
from .prompt import ME, Word, prompt
from .scene import Moves, Scene

if TYPE_CHECKING:
    from .network import Network

MOST_READ, MOST_BEHIND = 3, 20  # the network reads so many wordings, down to this many times below the best
_FEW_MOVES = 3
_SHORTHAND = re.compile(r"\d[cdhs]\b|\b[JQK]\b")  # which nobody types to a friend


class Meaning(NamedTuple):
    moves: Moves = ()  # as worded
    unclear: str = ""  # "card" or "player": plainly a move, but that is missing
    exact: bool = False  # in the grammar's words
    is_a_guess: bool = False  # it rests on a name that may be none, or takes back a move unasked


Meanings = dict[Meaning, float]  # chances; what is left to 1 is the chance of talk


class Wording(NamedTuple):
    text: str
    odds: float  # of its sound, against noise
    exact: Meanings  # by the grammar
    loose: Meanings | None = None  # by the network, if that was asked
    is_begun: bool = False  # it is the beginning of a command of the phrase card


def wordings(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> Iterator[Wording]:
    """The likeliest first."""
    spoken, unread = scene.phrasebook.spoken(scene.state, scene.expected), MOST_READ
    # A name that is new cannot be weighed against others, so it is taken as it was written.
    heard = {line.text: math.exp(CERTAIN)} if Meet in scene.expected else line.odds
    for text, odds in heard.items():
        words = _said_to_the_host(text, spoken) if scene.wake_word else text
        meanings, is_certain = _by_grammar(words, line, scene)
        is_certain |= any(_is_of_another_suit(one.moves, line, scene) for one in meanings)
        plain = plain_words(words)
        is_begun = bool(plain and not (line.typed or meanings) and spoken.reached_by(plain))
        trails_off = is_begun and plain[-1] in spoken.grammar.small_words - {"okay"}
        if is_certain or trails_off or not plain or (loaded := network()) is None:
            yield Wording(text, odds, meanings, None, is_begun)
        elif unread and odds * MOST_BEHIND > max(heard.values()):
            unread -= 1
            if is_begun and plain[0] in RANKS and len(plain) == 1:  # a bare "seven" is a flip too
                meanings = {Meaning((c.Flip(Card(RANKS.index(plain[0]) + 1)),), exact=True): 1.0}
            yield Wording(text, odds, meanings, _by_network(words, line, scene, loaded), is_begun)
        elif meanings:  # otherwise there was no time to read it, which does not make it talk
            yield Wording(text, odds, meanings)


def _is_of_another_suit(moves: Moves, line: Line, scene: Scene) -> bool:
    """The network sees no suits, and would take a second nine in a row for the first, said again."""
    match moves, scene.state.flipped[-1:]:
        case (c.Flip(Card(rank, str(suit))),), (up,) if rank == up.rank and c.Flip in scene.expected:
            is_fresh = scene.last and scene.last.card and (scene.is_sinking_in or line.speaker is not None)
            return suit != up.suit and bool(up.suit or not is_fresh)  # a player may be adding its suit
    return False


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
    if more := _more_names(text, phrases, scene):
        return {Meaning((more,), exact=True): 1.0}, True
    parsed = (phrases.parse(one) for one in (text, *same_by_ear(text, book.called(state))))
    readings = {
        tuple(move for move, _ in groupby(one)): None for one in parsed if one
    }  # said twice is meant once
    is_certain = not book.is_english or bool(
        book.unmistakable(state, scene.expected, typed=False).parse(text)
    )
    return {Meaning(one, exact=True): 1 / len(readings) for one in readings}, is_certain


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
    if (
        c.Recall in scene.expected
        and [len(word) < 3 for word in plain_words(text)] == [True] * state.rules.hand
    ):
        text = re.sub(r"(?i)\ba\b", "ace", text)  # in "A 5 J 10" it is no article
    moves = _parsed(text, phrases)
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
    is_unmistakable = bool(_parsed(text, book.unmistakable(state, scene.expected, typed=True)))
    is_to_the_host = is_awaited and (line.speaker is None or bool(_SHORTHAND.search(text)))
    return {Meaning(moves, exact=True): 1.0}, is_canonical or is_unmistakable or is_to_the_host


def _one_by_one(text: str, scene: Scene) -> Moves:
    """A long run of moves, each in the grammar's words. The network loses its place in more than a few."""
    parts, moves = re.split(r"[,;.] ", text), list[c.Command]()
    for part in parts if len(parts) > _FEW_MOVES else ():
        some = _parsed(part, scene.phrasebook.typed(scene.state, scene.expected))
        if not (later := some and scene.after(some)):
            return ()
        scene, moves = later, [*moves, *some]
    return tuple(moves)


def _by_network(text: str, line: Line, scene: Scene, network: "Network") -> Meanings:
    found: Meanings = defaultdict(float)
    text = _in_usual_words(text, scene)
    pieces = pieces_of(
        text, scene.phrasebook.called(scene.state), by_ear=not line.typed, speaker=line.speaker
    )
    for chance, words in (
        network(prompt(pieces, line.speaker, scene, by_ear=not line.typed)) if pieces else ()
    ):
        texts = list(_spelled_out(words, line.speaker, scene))
        for meaning in filter(None, (_meaning(one, pieces, line.speaker, scene) for one in texts)):
            found[meaning] += chance / len(texts)
    return found


def _in_usual_words(text: str, scene: Scene) -> str:
    """The network knows sips by no other name, and "okay" by no other spelling."""
    wording = scene.phrasebook.wording
    ours = {"points": "sips"} if scene.state.care.family else {wording.sips: "sips", wording.sip: "sip"}
    for word, usual in (usual_spellings() | ours).items():
        text = re.sub(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", usual, text)
    return text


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
    said = " ".join(piece.text for piece in pieces).replace(" ' ", "'")
    moves = tuple(_without_unsaid_blanks(move, said) for some in parsed for move in some)
    if not all(_is_in_the_words(move, pieces, speaker, scene) for move in moves):
        return None
    known = {speaker, *(seat for piece in pieces if not piece.guessed for seat in piece.seats)}
    guessed = {piece.seats[0]: piece.written.title() for piece in pieces if piece.guessed}
    named = dict.fromkeys(seat for move in moves if not isinstance(move, c.Nickname) for seat in move.seats)
    nicknames = tuple(c.Nickname(seat, guessed[seat]) for seat in named if seat in guessed.keys() - known)
    return Meaning((*nicknames, *moves), is_a_guess=bool(nicknames))


def _is_in_the_words(move: c.Command, pieces: Sequence[Piece], speaker: int | None, scene: Scene) -> bool:
    """The network may write a card that nobody named, or take "Bob's friend" for Bob."""
    if isinstance(move, Introduce):
        return not any((one.text, mark.text) == (move.name.casefold(), "'") for one, mark in pairwise(pieces))
    if isinstance(move, c.Give) and all(piece.seats or piece.text in ",?" for piece in pieces):
        return _ends_a_claim(speaker, scene)
    if isinstance(move, c.SetRule) and all(piece.plainly or piece.text in ",?" for piece in pieces):
        return False  # as the dealer counts "one, two, three, four"
    # A hand that was cut by a pause is read again whole, with the doubts about its first cards.
    before = None if isinstance(move, c.Recall) else scene.before
    head = pieces_of(before.text, ()) if before and before.runs_on else []
    trios = zip(pieces, pieces[1:], pieces[2:], strict=False)
    # The Jack of "Jack and Alice" is no card.
    listed = [one for one, word, other in trios if one.seats and word.text == "and" and other.seats]
    named = {piece.number or piece.text for piece in (*head, *pieces) if piece not in listed}
    return all(RANKS[card.rank - 1] in named for card in move.named_cards if card.rank)


def _without_unsaid_blanks(move: c.Command, said: str) -> c.Command:
    """The network may fill out "I start with a king" to a whole hand."""
    if isinstance(move, c.Recall) and not has_a_word("for_a_gap", said):
        return c.Recall(tuple(card for card in move.cards if card != BLANK) or move.cards)
    return move


def _ends_a_claim(speaker: int | None, scene: Scene) -> bool:
    """A name alone only calls to someone, unless it goes on from "I've got an eight"."""
    if (before := scene.before) is None:
        return False
    up = {RANKS[card.rank - 1] for card in scene.state.flipped[-1:] if card.rank}
    is_own = speaker is not None and speaker == before.speaker and not before.moves
    return before.runs_on or (is_own and any(piece.number in up for piece in pieces_of(before.text, ())))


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
