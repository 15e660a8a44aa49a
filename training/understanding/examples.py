"""Makes a fresh example from a line: other cards and roles, another stage, and the slips of speech."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from pyramid_host.understanding.mentions import RANKS, SUITS, Piece, pieces_of, plural
from pyramid_host.understanding.patterns import NO_PLAYER, TALK, Role
from pyramid_host.understanding.stage import Setting
from pyramid_host.understanding.stage import Stage as S

from .lines import ANY, Line

# How much of a night each stage takes, roughly.
_SHARES = dict(zip(S, (1.5, 6, 5, 4, 1, 1.5, 1.5, 0.7, 0.7, 0.3), strict=True))
_IDLE = (S.START, S.CARD, S.CARD, S.CARD, S.OVER)
# Where the words of a move are mere talk, because nobody is waiting for it.
_TALK_AT = {
    "cheers|bullshit|I pass": (*_IDLE, S.NAMING, S.WHO),
    "proved|busted|drop the challenge|nobody knows": _IDLE[:-1],
    ".* (right|wrong)|all correct": (*_IDLE, S.GIVE),
    "yes|no": (*_IDLE, S.NAMING),
    "deal again|resume": (S.CARD, S.GIVE, S.CHALLENGE),
}
# Where they mean the same, though the line was written for another stage.
_SAME_AT = {
    "flip .*": (S.START, S.CARD, S.GIVE),
    ".*(drinks|gives .*)": (S.CARD, S.GIVE),
    "no .player.": (S.CARD, S.GIVE, S.CHALLENGE),
    "change .*|missed a card.*|drop the .number.": (S.CARD, S.GIVE),
    ".* (right|wrong)|all correct|.numbers.": (S.NAMING, S.TURNING),
    "undo": ANY,
}
_WITH_ROLES = {S.GIVE, S.CHALLENGE, S.WHO, S.NAMING, S.TURNING, S.ASKED}
_ABOUT_CARDS = re.compile(r"(flip|show|change|drop|missed|\{numbers\})")
_SLIPS = tomllib.loads(Path(__file__).with_name("slips.toml").read_text("utf-8"))
_ALIKE = [group.split() for group in _SLIPS["alike"]]


class Example(NamedTuple):
    pieces: list[Piece]
    roles: list[int]
    setting: Setting
    pattern: str


Cast = list[tuple[Piece, int]]


def example_of(line: Line, asides: Sequence[Line], random: Random) -> Example:
    stage, pattern = _stage(line, random)
    cast, up = other_cards(line, random)
    if pattern == "{players} drinks" and random.random() < 0.03:
        cast, pattern = _without_players(cast, random), NO_PLAYER
    elif pattern == TALK and random.random() < 0.08:
        cast = _without_players(cast, random)
    cast = _as_heard(_coloured(_with_aside(cast, asides, random), random), random)
    up = up if S.CARD <= stage <= S.WHO else ""
    setting = Setting(stage, up, *_roles(line, stage, random))
    return Example([piece for piece, _ in cast], [role for _, role in cast], setting, pattern)


def _stage(line: Line, random: Random) -> tuple[S, str]:
    stages, pattern, luck = line.stages, line.pattern, random.random()
    if luck < 0.14 and (idle := _looked_up(_TALK_AT, pattern)):
        return random.choice(idle), TALK
    if luck > 0.75:
        elsewhere = _IDLE if pattern == TALK and S.CARD not in stages else _looked_up(_SAME_AT, pattern)
        stages = elsewhere or stages
    return random.choices(stages, [_SHARES[stage] for stage in stages])[0], pattern


def _looked_up(table: dict[str, tuple[S, ...]], pattern: str) -> tuple[S, ...]:
    return next((stages for key, stages in table.items() if re.fullmatch(key, pattern)), ())


def _roles(line: Line, stage: S, random: Random) -> tuple[frozenset[int], frozenset[int]]:
    if stage not in _WITH_ROLES - {S.ASKED}:
        return frozenset(), frozenset()
    as_written = set(line.stages) <= _WITH_ROLES and line.stages != ANY
    answering, giving = (0, 1) if as_written else random.sample(range(6), 2)
    giver_known = stage in (S.GIVE, S.CHALLENGE) and random.random() < 0.6
    return frozenset({answering}), frozenset({giving} if giver_known else ())


def other_cards(line: Line, random: Random) -> tuple[Cast, str]:
    """Also the rank that takes the place of the jack that is up."""
    cast = list(zip(line.pieces, line.roles, strict=True))
    if random.random() < (0.4 if line.pattern == TALK else 0.15):
        return cast, "jack" if line.pattern != TALK or random.random() < 0.4 else random.choice(RANKS)
    ranks = dict(zip(RANKS, random.sample(RANKS, len(RANKS)), strict=True))
    suits = dict(zip(SUITS, random.sample(SUITS, len(SUITS)), strict=True))
    named = {piece.number for piece, role in cast if role and _ABOUT_CARDS.match(line.pattern)}
    for at, (piece, role) in enumerate(cast):
        after_article = at and cast[at - 1][0].text in ("a", "an", "the")
        is_plural = piece.text == plural(piece.number)
        is_card = piece.number in (*named, "ace", *RANKS[10:]) or piece.suit or after_article or is_plural
        counts_a_plural = at + 1 < len(cast) and cast[at + 1][1] in (Role.TWICE, Role.THRICE, Role.FOUR_TIMES)
        if piece.plainly and piece.number in ranks and is_card and not (counts_a_plural and not role):
            rank = ranks[piece.number]
            cast[at] = piece._replace(text=plural(rank) if is_plural else rank, number=rank), role
        elif piece.text in suits:
            cast[at] = Piece(suits[piece.text]), role
    return cast, ranks["jack"]


def _without_players(cast: Cast, random: Random) -> Cast:
    names = random.sample(_SLIPS["strangers"], 4)
    return [(Piece(names[piece.seats[0]]), 0) if piece.seats else (piece, role) for piece, role in cast]


def _with_aside(cast: Cast, asides: Sequence[Line], random: Random) -> Cast:
    """A move stays a move, and talk stays talk, with "the pizza's here" before or after it."""
    if random.random() > 0.08 or len(cast) > 9:
        return cast
    aside = [(piece, 0) for piece in random.choice(asides).pieces]
    return [*cast, *_pieces(","), *aside] if random.random() < 0.7 else [*aside, *_pieces(","), *cast]


def _coloured(cast: Cast, random: Random) -> Cast:
    """Swearing and name-calling change nothing."""
    luck = random.random()
    words = [at for at, (piece, _) in enumerate(cast) if len(piece.text) > 2 and piece.text.isalpha()]
    if luck < 0.05 and words:
        at = random.choice(words)
        return [*cast[:at], *_pieces(random.choice(_SLIPS["swearing"])), *cast[at:]]
    if luck < 0.12:
        return [*cast, *_pieces(", " + random.choice(_SLIPS["addresses"] + _SLIPS["outbursts"]))]
    return [*_pieces(random.choice(_SLIPS["outbursts"]) + ","), *cast] if luck < 0.15 else cast


def _as_heard(cast: Cast, random: Random) -> Cast:
    """Recognisers write no punctuation and typists little; both get words wrong."""
    dropped = random.choices((",?", ",?'", ",", ""), (62, 5, 5, 28))[0]
    heard: Cast = []
    for piece, role in cast:
        luck = random.random()
        if piece.text in dropped:
            continue
        if luck < 0.012 and not role and len(cast) > 5 and not piece.text.startswith(("n", "t", "'")):
            continue  # lost in the noise; but never a "no", "not" or "n't"
        if luck < 0.08 and piece.plainly and piece.text in _SLIPS["numbers"]:
            heard.append((_pieces(random.choice(_SLIPS["numbers"][piece.text]))[0][0], role))
        elif luck < 0.06 and not role and (same := [g for g in _ALIKE if piece.text in g]):
            heard += _pieces(random.choice(same[0]))
        elif luck > 0.992 and piece.text.isalpha() and not piece.number:
            heard += [(piece, role)] * 2
        elif luck > 0.988 and piece.text.isalpha():
            heard += [*_pieces(random.choice(("uh", "um", piece.text[0] + "uh"))), (piece, role)]
        else:
            heard.append((piece, role))
    before, after = (
        _pieces(random.choice(words)) if random.random() < share else []
        for words, share in ((_SLIPS["before"], 0.14), (_SLIPS["after"], 0.08))
    )
    return [*before, *(heard or cast), *after]


def _pieces(text: str) -> Cast:
    return [(piece, Role.NONE) for piece in pieces_of(text, ())]
