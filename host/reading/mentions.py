"""Finds the players, cards and numbers that a line may be naming."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice, product
from os.path import commonprefix
from typing import Any, NamedTuple

from ..language.grammar_files import shipped_commands
from ..language.names import Called, romanised, seats_sharing
from ..language.sound_alike import sounds
from ..language.words import plain_words, unaccented

_WORDS: Any = shipped_commands()["words"]
RANKS: tuple[str, ...] = tuple(words.partition("|")[0] for words in _WORDS["rank"])
COUNTS: tuple[str, ...] = tuple(_WORDS["number"])
SUITS: tuple[str, ...] = tuple(_WORDS["suit"])
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred")
_PIECE = re.compile(r"[DO]'[A-Z]\w+|(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff])+|[',?]")
SPELLED = re.compile(r"(?<![\w'’])(?:[a-z][-,. ]+){2,}[a-z](?![\w'’])", re.IGNORECASE)
_LONGEST_NAME = 8  # pieces
_MOST_CHOICES = 8
_ARTICLES = ("a", "an", "the", "another")


class Piece(NamedTuple):
    """A word, a mark, or a player's whole name."""

    written: str
    seats: tuple[int, ...] = ()  # several when names sound the same
    number: str = ""  # a rank, a count or "blank", as the canonical forms write it
    suit: str = ""
    plainly: bool = False  # it can hardly be anything else, unlike "for", "lady" or "will"
    guessed: bool = False  # it only looks like a short or long form of the name

    @property
    def text(self) -> str:
        return unaccented(self.written).casefold() or self.written

    @property
    def amount(self) -> int | None:
        """If it is plainly a number."""
        if not (self.plainly and (self.number in COUNTS or self.number.isdecimal())):
            return None
        return COUNTS.index(self.number) if self.number in COUNTS else int(self.number)


@lru_cache(64)  # each wording of a line is read beside the same earlier lines
def pieces_of(
    text: str, called: Called, *, by_ear: bool = False, speaker: int | None = None
) -> Sequence[Piece]:
    """The longest name wins. By ear, a name is also any spelling that sounds the same."""
    text = SPELLED.sub(lambda letters: "".join(filter(str.isalpha, letters[0])).title(), text)
    written = _PIECE.findall(text.replace("’", "'"))
    words = [Piece(word).text for word in written]
    pieces: list[Piece] = []
    at = 0
    while at < len(words):
        length, name = _name_at(written[at : at + _LONGEST_NAME], called, by_ear)
        span, other = _number_at(written[at : at + 3], is_first=not at)
        # With Jack at the table, "a jack" and "jack of clubs" are still cards.
        is_card = length == 1 and other.plainly and (other.suit or (at and words[at - 1] in _ARTICLES))
        if name and not is_card:
            span, other = length, name
        elif (
            words[at].endswith("s")
            and (owner := _name_at([written[at][:-1] or "s"], called, False)[1])
            and not other.number
        ):
            pieces += [owner, Piece("'")]  # "Daves score"
            other = Piece("s")
        elif other.number in RANKS[10:] and _is_a_title(written[at : at + 2], called):
            other = Piece(written[at])
        elif not other.number and (seats := seats_sharing(words[at], called)):
            other = Piece(written[at], seats, plainly=words[at] not in listed_words("everyday_names"))
        elif not other.number and (seats := _seats_like(words[at], called)):
            other = Piece(written[at], seats, plainly=written[at][0].isupper(), guessed=True)
        pieces.append(other)
        at += span
    # In "Tommy is Tom", and in Tom's own "call me Tommy", it is only a word.
    named = {(speaker,), *(piece.seats for piece in pieces if not piece.guessed)}
    return [Piece(piece.written) if piece.guessed and piece.seats in named else piece for piece in pieces]


def same_by_ear(text: str, called: Called) -> list[str]:
    """The text with each choice of the names in it that sound the same: Jon or John."""
    _, sounded = _name_tables(called)
    if all(len(seats) == 1 for seats in sounded.values()):
        return []
    names = {seat: name for name, seat in reversed(called)}
    pieces = pieces_of(text, called, by_ear=True)
    choices = [[names[seat] for seat in piece.seats if not piece.guessed] or [piece.text] for piece in pieces]
    return [" ".join(choice) for choice in islice(product(*choices), _MOST_CHOICES)]


def plural(word: str) -> str:
    return f"{word}es" if word.endswith("x") else f"{word}s"


@cache
def listed_words(name: str) -> frozenset[str]:
    """One of the lists in mentions.toml."""
    return frozenset(_listed()["words"][name].split())


def usual_spellings() -> dict[str, str]:
    return dict(_listed()["spellings"])


def has_a_word(name: str, text: str) -> bool:
    return not listed_words(name).isdisjoint(plain_words(text))


def _name_at(written: Sequence[str], called: Called, by_ear: bool) -> tuple[int, Piece | None]:
    spelled, sounded = _name_tables(called)
    is_whole = Piece(written[0]).text in spelled
    for length in range(len(written) if written[0][0].isalnum() else 0, 0, -1):
        if written[length - 1] in ",?'" or "," in written[:length]:
            continue
        if is_whole and length > 1 and plain_words(" ".join(written[:length])) not in _as_words(called):
            continue  # "Dan I'm giving you this" names no Dani
        letters = Piece("".join(written[:length])).text
        seats = spelled.get(letters, ())
        plainly = letters not in listed_words("everyday_names") and (bool(seats) or written[0][0].isupper())
        if by_ear and (length <= 2 or seats):
            seats = sounded.get(sounds(letters), seats)
        if seats:
            return length, Piece(" ".join(written[:length]), seats, plainly=plainly)
    return 0, None


def _is_a_title(written: Sequence[str], called: Called) -> bool:
    """As in King Charles, and Jack Daniels."""
    if len(written) < 2 or not (written[1].istitle() and written[1][1:].isalpha()):
        return False
    return (
        written[1].lower() not in (*RANKS, *SUITS, *_small_words())
        and not _name_at(written[1:], called, True)[1]
    )


def _seats_like(word: str, called: Called) -> tuple[int, ...]:
    """Pri for Priya, Daniel for Dan, Tommy for Tom, and Marky for Marcus."""
    if len(word) < 3 or word in _small_words():
        return ()
    sound, seats = sounds(word), set[int]()
    for name, seat in ((sounds(name), seat) for name, seat in called if " " not in name):
        shared = len(commonprefix([sound, name]))  # noqa: RUF071 (these are no paths)
        if shared >= 3 and (shared == len(name) or sound[shared:] in ("", "i", "o", "s")):
            seats.add(seat)
    return tuple(seats) if len(seats) == 1 else ()


@lru_cache(16)
def _name_tables(called: Called) -> tuple[Mapping[str, tuple[int, ...]], Mapping[str, tuple[int, ...]]]:
    written = [*called, *((romanised(name), seat) for name, seat in called)]
    spelled = {"".join(plain_words(name)): (seat,) for name, seat in reversed(written)}
    sounded: dict[str, tuple[int, ...]] = {}
    for name, seat in called:
        sounded[sounds(name)] = tuple(dict.fromkeys((*sounded.get(sounds(name), ()), seat)))
    return spelled, sounded


@lru_cache(16)
def _as_words(called: Called) -> frozenset[tuple[str, ...]]:
    return frozenset(plain_words(name) for name, _ in called)


def _number_at(written: Sequence[str], *, is_first: bool) -> tuple[int, Piece]:
    word, *following = (Piece(one).text for one in written)
    if word.isascii() and word.isdigit() and len(word) < 6:
        return 1, _numbered(written[0], COUNTS[int(word)] if int(word) < len(COUNTS) else word, following)
    if following[:1] == ["hundred"] and word in ("a", *COUNTS[1:10]):
        return 2, _numbered(" ".join(written[:2]), str(100 * COUNTS.index(word.replace("a", "one"))), ())
    if word in _TENS:
        units = COUNTS.index(following[0]) if following and following[0] in COUNTS[1:10] else 0
        number = 20 + 10 * _TENS.index(word) + units
        return 1 + bool(units), _numbered(
            " ".join(written[: 1 + bool(units)]), str(number) if number > 20 else word, ()
        )
    singular = next(
        (w for w in (word, word[:-1], word[:-2]) if word in (w, plural(w)) and w in _numbers()), ""
    )
    plainly = singular in (*RANKS, *COUNTS)
    if not singular or (
        not plainly and not is_first and written[0][1:].islower() and written[0][0].isupper()
    ):
        return 1, Piece(written[0])  # "I'm Jay" names no jack
    return 1, _numbered(written[0], _numbers()[singular], following)._replace(plainly=plainly)


def _numbered(written: str, number: str, following: Sequence[str]) -> Piece:
    after = [word for word in following if word not in ("of", ",")][:1]
    suit = next((suit for suit in SUITS if after in ([suit], [suit[:-1]])), "")
    return Piece(written, (), number, suit, plainly=True)


@cache
def _small_words() -> frozenset[str]:
    return frozenset(plain_words(shipped_commands()["talk"]["words"]))


@cache
def _numbers() -> dict[str, str]:
    others = {word: number for number, words in _listed()["numbers"].items() for word in words}
    return {word: word for word in (*RANKS, *COUNTS)} | others


@cache
def _listed() -> dict[str, Any]:
    return tomllib.loads(files("pyramid_host.grammars").joinpath("mentions.toml").read_text("utf-8"))
