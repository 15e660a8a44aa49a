"""Random things to say at a table: commands from the grammar, and talk that comes close to one."""

import random
import re
import tomllib
from functools import cache
from pathlib import Path

from faker import Faker

from benchmarks.hearing import script
from pyramid_host.language.grammar import shipped

GRAMMAR = shipped("commands")
TALK = tomllib.loads(Path(__file__).with_name("talk.toml").read_text("utf-8"))
_LOCALES = ("en_US", "en_US", "en_GB", "en_GB", "en_IN", "en_IE", "es_MX", "de_DE", "it_IT")
# How often each command is practised; the others count 1.
_WEIGHTS = {"flip": 24, "give": 30, "challenge": 10, "show": 9, "recall": 8, "accept": 4, "redirect": 3}
_WEIGHTS |= {"misses": 4, "name_giver": 4, "pick": 3, "busted": 3, "proved": 2, "undo": 4, "next_card": 2}
_WEIGHTS |= {"score": 2, "yes": 2, "no": 2, "resume": 2, "deal_again": 2}
_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\](\*?)")
_HELD_OUT_NAMES = {name for table in (*script.TABLES["report"], script.ANSWERING_TABLE) for name in table}
_HELD_OUT_NAMES |= {"Zoe", "Zoey"}
_HELD_OUT_TALK = re.compile("|".join(re.sub(r"\{\w+\}", r"\\w+", re.sub("[,?]", "", t)) for t in script.TALK))


def table() -> list[str]:
    names = random.sample(_names(), random.choice([2, 3, 3, 4, 4, 5, 6, 8]))
    if random.random() < 0.15:
        initials = "".join(random.sample("ABCJKMPRT", 2))
        names[0] = random.choice([f"Little {names[0]}", f"{names[0]}-{random.choice(_names())}", initials])
    return random.sample(names, len(names))


def command(names: list[str]) -> str:
    """With fillers, manners, or a second command in the same breath, now and then."""
    text, chance = _bare_command(), random.random()
    if chance < 0.12:
        text = f"<filler>, [<filler>,] {text}"
    elif chance < 0.16:
        text = f"host, {text}"
    elif chance < 0.22:
        text += f", ({GRAMMAR['pieces']['after'].strip('[]*')})"
    elif chance < 0.27:
        text = f"{_bare_command('flip')}, {_bare_command('give')}"
    return _expanded(text, names)


def lone_word(names: list[str]) -> str:
    return _expanded("({rank}|{rank}|{rank}|{rank}|{player}|{player}|yes|no|bullshit|um|uh)", names)


def talk(names: list[str], common_words: list[str]) -> str:
    """Random words go with the commands too, so that the sound decides and not the wording."""
    words = " ".join(random.choices(common_words, k=random.choice([1, 1, 2, 2, 3])))
    said = _bare_command(random.choice(["give", "give", "give", "challenge", "flip", "show", None, None]))
    shapes = {
        f"{random.choice(TALK['before'])} {said}": 4,
        f"{said} {random.choice(TALK['after'])}": 5,
        random.choice([f"{words} {said}", f"{said} {words}"]): 2,
        f"{{player}} {random.choice([words, random.choice(TALK['after_a_name'])])}": 3,
        random.choice(TALK["whole"]): 5,
        words: 3,
    }
    text = _expanded(random.choices(list(shapes), list(shapes.values()))[0], names)
    return talk(names, common_words) if _HELD_OUT_TALK.fullmatch(written(text)) else text


def written(text: str) -> str:
    """As the adapter is taught to write: with no punctuation, which would only lengthen the search."""
    return " ".join(re.findall(r"\w+(?:['-]\w+)*", text))


def _bare_command(intent: str | None = None) -> str:
    commands = GRAMMAR["commands"]
    spoken = {name: [*lists.get("clear", ()), *lists.get("expected", ())] for name, lists in commands.items()}
    intent = intent or random.choices(list(spoken), [_WEIGHTS.get(n, 1) * bool(spoken[n]) for n in spoken])[0]
    usual = TALK["usual"].get(intent)
    return random.choice(usual if usual and random.random() < 0.6 else spoken[intent])


def _expanded(template: str, names: list[str]) -> str:
    def choose(match: re.Match[str]) -> str:
        if match[1] is not None:
            return random.choice(match[1].split("|"))
        return random.choice(match[2].split("|")) if random.random() < (0.15 if match[3] else 0.3) else ""

    def fill(match: re.Match[str]) -> str:
        values = GRAMMAR["words"].get(match[1], names)
        forms = random.choice(list(values.values()) if isinstance(values, dict) else values).split("|")
        return forms[0] if random.random() < 0.9 else forms[-1]

    while "<" in template:
        template = re.sub(r"<(\w+)>", lambda piece: f"({GRAMMAR['pieces'][piece[1]]})", template)
    while _INNERMOST.search(template):
        template = _INNERMOST.sub(choose, template)
    text = " ".join(re.sub(r"\{(\w+)\}", fill, template).replace("2", "two").split())
    return re.sub(r"\ban? (?=(\w))", lambda article: "an " if article[1] in "aeiou" else "a ", text)


@cache
def _names() -> list[str]:
    Faker.seed(0)
    drawn = [faker.first_name() for faker in map(Faker, _LOCALES) for _ in range(300)]
    return [name for name in drawn if name.isalpha() and len(name) < 9 and name not in _HELD_OUT_NAMES]
