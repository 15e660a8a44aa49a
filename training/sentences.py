"""Things to say at a table: natural lines, the phrase card's commands, and talk that comes close to one."""

import difflib
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import chain, cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from faker import Faker

from simulation.cases import TUNING_LINES, read_cases, shuffled
from simulation.conversations import read_game
from simulation.tables import ANSWERING_TABLE, RANKS, SUITS, TABLES

WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text("utf-8"))
_TALK = Path(__file__).with_name("talk")
_SLOTS = {
    "rank": RANKS,
    "suit": SUITS,
    "count": ["one", "two", "three", "four"],
}
_CAST = ("Alice", "Bob", "Carol", "Dave")  # the players of every written line
_LOCALES = ("en_US", "en_US", "en_GB", "en_GB", "en_IN", "en_IE", "es_MX", "de_DE", "it_IT")
_HELD_OUT_NAMES = {name for table in (*TABLES["report"], ANSWERING_TABLE) for name in table} | {"Zoe", "Zoey"}
_SHORT_NAMES = "Al Bo Cy Ed Em Jo Lu Mo Ty Vi Bea Dee Kay Lee Liv Mel Sue Viv Ash Eve Ian Ivy Kit Wes"
_SAYABLE = re.compile(r"[A-Za-z][A-Za-z ,.!?'-]*")
_LABELS = re.compile(r"^\+?[A-Z]\w+: | => .*")  # of the speaker and the moves
_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


class Lines(NamedTuple):
    play: list[str]  # from whole games, so each kind of move comes as often as it does at a table
    table: list[str]  # about the game
    general: list[str]  # real people's, about anything


def read_lines(practice: Path | None, transcript: Path) -> Lines:
    """The transcript has one sentence a line, as `Name: words`."""
    said = (line.partition(": ")[2] for line in transcript.read_text("utf-8-sig").splitlines())
    general = [line for line in said if _SAYABLE.fullmatch(line) and 3 <= len(line.split()) <= 14]
    return Lines(list(_lines_of_play()), _natural_lines(practice), general)


def any_line(lines: Lines, random: Random) -> str:
    names = table(random)
    kinds = {
        recast(random.choice(lines.play), names, random): 32,
        recast(random.choice(lines.table), names, random): 12,
        _command(names, random): 40,
        _near_miss(names, random): 7,
        _at_the_meeting(names, random): 2,
        recast(random.choice(lines.general), names, random): 7,
    }
    return random.choices(list(kinds), list(kinds.values()))[0]


def names_in(text: str) -> list[str]:
    """Of the players, in a line as it is `written`."""
    found = re.findall(r"\b(?:Little )?[A-Z]\w+(?:-[A-Z]\w+)?", text)
    return [name for name in found if name in _every_name() or not name.isalpha() or name.isupper()]


def _lines_of_play() -> Iterator[str]:
    """Those that are moves come twice."""
    for game in map(read_game, sorted(_TALK.glob("games/*.txt"))):
        stand_ins = dict(zip(game.voices, cycle(_CAST)))
        for saying in chain(*game.rounds):
            line = "".join(stand_ins.get(part, part) for part in re.split(r"(\w+)", saying.text))
            if _SAYABLE.fullmatch(line):
                yield from [line] * (1 + bool(saying.moves))


def _natural_lines(practice: Path | None) -> list[str]:
    """Those in talk/ and in a table of cases, without the cases that are kept for tuning."""
    cases = [case.said for case in shuffled(read_cases(practice))] if practice else []
    texts = (path.read_text("utf-8-sig") for path in sorted(_TALK.glob("*.txt")))
    lines = [_LABELS.sub("", line).strip() for text in texts for line in text.splitlines()]
    kept_back = {written(line) for line in cases[:TUNING_LINES]}
    sayable = {line for line in lines + cases if _SAYABLE.fullmatch(line)}
    return sorted(line for line in sayable if written(line) not in kept_back)


def table(random: Random) -> list[str]:
    names = random.sample(_names(), random.choice([4, 4, 4, 5, 6, 8]))
    if random.random() < 0.15:
        initials = "".join(random.sample("ABCJKMPRT", 2))
        names[0] = random.choice([f"Little {names[0]}", f"{names[0]}-{random.choice(_names())}", initials])
    return random.sample(names, len(names))


def recast(line: str, names: list[str], random: Random) -> str:
    """With this table's players, and with other cards where the line plainly names one."""
    line = re.sub(rf"\b({'|'.join(_CAST)})\b", lambda name: names[_CAST.index(name[0])], line)
    ranks, suits = ("|".join(_SLOTS[slot]) for slot in ("rank", "suit"))
    line = re.sub(rf"\b({ranks}) of ({suits})\b", "{rank} of {suit}", line, flags=re.IGNORECASE)
    return expanded(re.sub(rf"\b(an?|the|my) ({ranks})\b(?=[,.!?])", r"\1 {rank}", line), names, random)


def _command(names: list[str], random: Random) -> str:
    before = random.choices(["", "(uh|um|okay|alright|so|right|uh, okay|host), "], [6, 1])[0]
    return expanded(before + _template(random), names, random)


def _at_the_meeting(names: list[str], random: Random) -> str:
    return expanded(_template(random, "meeting"), names, random)


def _near_miss(names: list[str], random: Random) -> str:
    shapes = {
        random.choice(WORDINGS["near"]): 8,
        f"{random.choice(WORDINGS['before'])} {_template(random)}": 2,
        f"{_template(random)} {random.choice(WORDINGS['after'])}": 3,
        f"{{player}} {random.choice(WORDINGS['after_a_name'])}": 3,
        random.choice(WORDINGS["whole"]): 3,
    }
    return expanded(random.choices(list(shapes), list(shapes.values()))[0], names, random)


def look_alike(name: str, random: Random) -> str:
    """Carol for Karen: near, but not so near that it is only another spelling."""
    likeness = {
        other: difflib.SequenceMatcher(None, name, other).ratio() for other in random.sample(_names(), 300)
    }
    return max((other for other in likeness if likeness[other] < 0.72), key=likeness.__getitem__)


def written(text: str) -> str:
    """As the adapter is taught to write: no punctuation, no laughter, and capitals for names only."""
    words = re.findall(r"\w+(?:['-]\w+)*", text)
    return " ".join(_cased(word) for word in words if not re.fullmatch("(?i)(ha)+", word))


def _cased(word: str) -> str:
    stem = re.split("'s$|-", word)[0]
    is_name = (
        stem in _every_name() or re.fullmatch(r"Little|I('\w+)?", stem) or (stem.isupper() and len(stem) > 1)
    )
    return word if is_name else word.lower()


def _template(random: Random, kind: str = "commands") -> str:
    return random.choices(list(WORDINGS[kind]), list(WORDINGS[kind].values()))[0]


def expanded(template: str, names: list[str], random: Random) -> str:
    def choose(match: re.Match[str]) -> str:
        return random.choice((match[1] or match[2]).split("|")) if match[1] or random.random() < 0.3 else ""

    while _INNERMOST.search(template):
        template = _INNERMOST.sub(choose, template)
    text = re.sub(r"\{(\w+)\}", lambda slot: random.choice(_SLOTS.get(slot[1], names)), template)
    text = re.sub(rf"\ban? (?=({'|'.join(_SLOTS['rank'])})\b)", _article, " ".join(text.split()))
    return text.rstrip(",")


def _article(match: re.Match[str]) -> str:
    return "an " if match[1] in ("ace", "eight") else "a "


@cache
def _names() -> list[str]:
    Faker.seed(0)
    drawn = [faker.first_name() for faker in map(Faker, _LOCALES) for _ in range(300)]
    drawn += _SHORT_NAMES.split() * 4 + list(_CAST) * 4
    return [name for name in drawn if name.isalpha() and len(name) < 9 and name not in _HELD_OUT_NAMES]


@cache
def _every_name() -> set[str]:
    return {*_names(), *_CAST} - {"Will", "May"}
