"""Makes a fresh example from a line: other cards and roles, another moment, and the slips of speech."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from pyramid_host.understanding.mentions import RANKS, SUITS, Piece, pieces_of, plural
from pyramid_host.understanding.moment import Moment as M
from pyramid_host.understanding.moment import Scene
from pyramid_host.understanding.patterns import NO_PLAYER, TALK, Part

from .lines import ANY, Line

# How much of a night each moment takes, roughly.
_SHARES = dict(zip(M, (1.5, 6, 5, 4, 1, 1.5, 1.5, 0.7, 0.7, 0.3), strict=True))
_IDLE = (M.START, M.CARD, M.CARD, M.CARD, M.OVER)
# Where the words of a move are mere talk, because nobody is waiting for it.
_TALK_AT = {
    "cheers|bullshit|I pass": (*_IDLE, M.NAMING, M.WHO),
    "proved|busted|drop the challenge|nobody knows": _IDLE[:-1],
    ".* (right|wrong)|all correct": (*_IDLE, M.GIVE),
    "yes|no": (*_IDLE, M.NAMING),
    "deal again|resume": (M.CARD, M.GIVE, M.CHALLENGE),
}
# Where they mean the same, though the line was written for another moment.
_SAME_AT = {
    "flip .*": (M.START, M.CARD, M.GIVE),
    ".*(drinks|gives .*)": (M.CARD, M.GIVE),
    "no .player.": (M.CARD, M.GIVE, M.CHALLENGE),
    "change .*|missed a card.*|drop the .number.": (M.CARD, M.GIVE),
    ".* (right|wrong)|all correct|.numbers.": (M.NAMING, M.TURNING),
    "undo": ANY,
}
_WITH_ROLES = {M.GIVE, M.CHALLENGE, M.WHO, M.NAMING, M.TURNING, M.ASKED}
_ABOUT_CARDS = re.compile(r"(flip|show|change|drop|missed|\{numbers\})")
_SLIPS = tomllib.loads(Path(__file__).with_name("slips.toml").read_text("utf-8"))
_ALIKE = [group.split() for group in _SLIPS["alike"]]


class Example(NamedTuple):
    pieces: list[Piece]
    parts: list[int]
    scene: Scene
    pattern: str


Cast = list[tuple[Piece, int]]


def example_of(line: Line, asides: Sequence[Line], random: Random) -> Example:
    moment, pattern = _moment(line, random)
    cast, up = _other_cards(line, random)
    if pattern == "{players} drinks" and random.random() < 0.03:
        cast, pattern = _without_players(cast, random), NO_PLAYER
    elif pattern == TALK and random.random() < 0.08:
        cast = _without_players(cast, random)
    cast = _as_heard(_with_aside(cast, asides, random), random)
    up = up if M.CARD <= moment <= M.WHO else ""
    scene = Scene(moment, up, *_roles(line, moment, random))
    return Example([piece for piece, _ in cast], [part for _, part in cast], scene, pattern)


def _moment(line: Line, random: Random) -> tuple[M, str]:
    moments, pattern, luck = line.moments, line.pattern, random.random()
    if luck < 0.14 and (idle := _looked_up(_TALK_AT, pattern)):
        return random.choice(idle), TALK
    if luck > 0.75:
        elsewhere = _IDLE if pattern == TALK and M.CARD not in moments else _looked_up(_SAME_AT, pattern)
        moments = elsewhere or moments
    return random.choices(moments, [_SHARES[moment] for moment in moments])[0], pattern


def _looked_up(table: dict[str, tuple[M, ...]], pattern: str) -> tuple[M, ...]:
    return next((moments for key, moments in table.items() if re.fullmatch(key, pattern)), ())


def _roles(line: Line, moment: M, random: Random) -> tuple[frozenset[int], frozenset[int]]:
    if moment not in _WITH_ROLES - {M.ASKED}:
        return frozenset(), frozenset()
    as_written = set(line.moments) <= _WITH_ROLES and line.moments != ANY
    answering, giving = (0, 1) if as_written else random.sample(range(6), 2)
    giver_known = moment in (M.GIVE, M.CHALLENGE) and random.random() < 0.6
    return frozenset({answering}), frozenset({giving} if giver_known else ())


def _other_cards(line: Line, random: Random) -> tuple[Cast, str]:
    """Also the rank that takes the place of the jack that is up."""
    cast = list(zip(line.pieces, line.parts, strict=True))
    if random.random() < (0.4 if line.pattern == TALK else 0.15):
        return cast, "jack" if line.pattern != TALK or random.random() < 0.4 else random.choice(RANKS)
    ranks = dict(zip(RANKS, random.sample(RANKS, len(RANKS)), strict=True))
    suits = dict(zip(SUITS, random.sample(SUITS, len(SUITS)), strict=True))
    named = {piece.number for piece, part in cast if part and _ABOUT_CARDS.match(line.pattern)}
    for at, (piece, part) in enumerate(cast):
        after_article = at and cast[at - 1][0].text in ("a", "an", "the")
        is_plural = piece.text == plural(piece.number)
        is_card = piece.number in (*named, "ace", *RANKS[10:]) or piece.suit or after_article or is_plural
        counts_a_plural = at + 1 < len(cast) and cast[at + 1][1] in (Part.TWICE, Part.THRICE, Part.FOUR_TIMES)
        if piece.plainly and piece.number in ranks and is_card and not (counts_a_plural and not part):
            rank = ranks[piece.number]
            cast[at] = piece._replace(text=plural(rank) if is_plural else rank, number=rank), part
        elif piece.text in suits:
            cast[at] = Piece(suits[piece.text]), part
    return cast, ranks["jack"]


def _without_players(cast: Cast, random: Random) -> Cast:
    names = random.sample(_SLIPS["strangers"], 4)
    return [(Piece(names[piece.seats[0]]), 0) if piece.seats else (piece, part) for piece, part in cast]


def _with_aside(cast: Cast, asides: Sequence[Line], random: Random) -> Cast:
    """A move stays a move, and talk stays talk, with "the pizza's here" before or after it."""
    if random.random() > 0.08 or len(cast) > 9:
        return cast
    aside = [(piece, 0) for piece in random.choice(asides).pieces]
    return [*cast, *_pieces(","), *aside] if random.random() < 0.7 else [*aside, *_pieces(","), *cast]


def _as_heard(cast: Cast, random: Random) -> Cast:
    """Recognisers write no punctuation and typists little; both get words wrong."""
    dropped = random.choices((",?", ",?'", ",", ""), (55, 5, 5, 35))[0]
    heard: Cast = []
    for piece, part in cast:
        luck = random.random()
        if piece.text in dropped:
            continue
        if luck < 0.012 and not part and len(cast) > 5 and not piece.text.startswith(("n", "t", "'")):
            continue  # lost in the noise; but never a "no", "not" or "n't"
        if luck < 0.08 and piece.plainly and piece.text in _SLIPS["numbers"]:
            heard.append((_pieces(random.choice(_SLIPS["numbers"][piece.text]))[0][0], part))
        elif luck < 0.06 and not part and (same := [g for g in _ALIKE if piece.text in g]):
            heard += _pieces(random.choice(same[0]))
        elif luck > 0.992 and piece.text.isalpha() and not piece.number:
            heard += [(piece, part)] * 2
        elif luck > 0.988 and piece.text.isalpha():
            heard += [*_pieces(random.choice(("uh", "um", piece.text[0] + "uh"))), (piece, part)]
        else:
            heard.append((piece, part))
    before, after = (
        _pieces(random.choice(words)) if random.random() < share else []
        for words, share in ((_SLIPS["before"], 0.14), (_SLIPS["after"], 0.08))
    )
    return [*before, *(heard or cast), *after]


def _pieces(text: str) -> Cast:
    return [(piece, Part.NONE) for piece in pieces_of(text, ())]
