"""Finds the players, cards and counts that a line may be naming."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice, product
from typing import NamedTuple

from ..language.names import romanised
from ..language.sound_alike import sounds
from ..language.words import plain_words, unaccented

RANKS = (
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
)
COUNTS = ("zero", "one", *RANKS[1:10])
SUITS = ("clubs", "diamonds", "hearts", "spades")
_PIECE = re.compile(r"(?:[^\W_]|[\u0900-\u0dff\u0e00-\u0eff])+|[',?]")
_LONGEST_NAME = 8  # pieces
_MOST_CHOICES = 8
_ARTICLES = ("a", "an", "the", "another")

Called = tuple[tuple[str, int], ...]  # every name and nickname, with its seat


class Piece(NamedTuple):
    """A word, a mark, or a player's whole name."""

    text: str
    seats: tuple[int, ...] = ()  # several when names sound the same
    number: str = ""  # a rank, a count or "blank", as the canonical forms write it
    suit: str = ""
    plainly: bool = False  # the number is written as itself, and not as "for" or "lady"

    @property
    def is_mention(self) -> bool:
        return bool(self.seats or self.number)


def called_by(names: Sequence[str], nicknames: Mapping[str, Sequence[str]]) -> Called:
    """Names first, so that they win over a nickname."""
    others = {plain_words(name): nicknames[name] for name in nicknames}
    seated = [(name, seat) for seat, name in enumerate(names)]
    return (*seated, *((other, seat) for name, seat in seated for other in others.get(plain_words(name), ())))


def pieces_of(text: str, called: Called, *, by_ear: bool = False) -> list[Piece]:
    """The longest name wins. By ear, a name is also any spelling that sounds the same."""
    words = _PIECE.findall(
        unaccented(text.replace("’", "'").replace("'", " \0 ")).casefold().replace("\0", "'")
    )
    pieces: list[Piece] = []
    at = 0
    while at < len(words):
        length, seats = _name_at(words[at : at + _LONGEST_NAME], called, by_ear)
        card = _number(words[at], words[at + 1 : at + 3])
        # With Jack at the table, "a jack" and "jack of clubs" are still cards.
        is_card = length == 1 and card.plainly and (card.suit or (at and words[at - 1] in _ARTICLES))
        if seats and not is_card:
            pieces.append(Piece(" ".join(words[at : at + length]), seats))
            at += length
        else:
            pieces.append(card)
            at += 1
    return pieces


def same_by_ear(text: str, called: Called) -> list[str]:
    """The text with each choice of the names in it that sound the same: Jon or John."""
    _, sounded = _name_tables(called)
    if all(len(seats) == 1 for seats in sounded.values()):
        return []
    names = {seat: name for name, seat in reversed(called)}
    pieces = pieces_of(text, called, by_ear=True)
    choices = [[names[seat] for seat in piece.seats] or [piece.text] for piece in pieces]
    return [" ".join(choice) for choice in islice(product(*choices), _MOST_CHOICES)]


def _name_at(words: Sequence[str], called: Called, by_ear: bool) -> tuple[int, tuple[int, ...]]:
    spelled, sounded = _name_tables(called)
    for length in range(len(words), 0, -1):
        if not (words[0][0].isalnum() and words[length - 1] not in ",?'") or "," in words[:length]:
            continue
        letters = "".join(words[:length]).replace("'", "")
        seats = spelled.get(letters, ())
        if by_ear and (length <= 2 or seats):
            seats = sounded.get(sounds(letters), seats)
        if seats:
            return length, seats
    return 0, ()


@lru_cache(4)
def _name_tables(called: Called) -> tuple[Mapping[str, tuple[int, ...]], Mapping[str, tuple[int, ...]]]:
    written = [*called, *((romanised(name), seat) for name, seat in called)]
    spelled = {"".join(plain_words(name)): (seat,) for name, seat in reversed(written)}
    sounded: dict[str, tuple[int, ...]] = {}
    for name, seat in called:
        sounded[sounds(name)] = tuple(dict.fromkeys((*sounded.get(sounds(name), ()), seat)))
    return spelled, sounded


def _number(word: str, following: Sequence[str]) -> Piece:
    if word.isascii() and word.isdigit() and int(word) < len(COUNTS):
        word = COUNTS[int(word)]
    singular = next(
        (w for w in (word, word[:-1], word[:-2]) if word in (w, plural(w)) and w in _numbers()), ""
    )
    if not singular:
        return Piece(word)
    number = _numbers()[singular]
    after = [w for w in following if w not in ("of", ",")][:1]
    suit = next((suit for suit in SUITS if after in ([suit], [suit[:-1]])), "")
    return Piece(word, (), number, suit, plainly=singular == number != "blank")


def plural(word: str) -> str:
    return f"{word}es" if word.endswith("x") else f"{word}s"


@cache
def _numbers() -> dict[str, str]:
    listed = tomllib.loads(files("pyramid_host.grammars").joinpath("mentions.toml").read_text("utf-8"))
    others = {word: number for number, words in listed["numbers"].items() for word in words}
    return {word: word for word in (*RANKS, *COUNTS)} | others
