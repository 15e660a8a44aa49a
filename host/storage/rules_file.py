"""Reads house rules from TOML."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..game.rules import GAMES, RANGES, SWITCHES, Care, Rules
from ..language.wording import Wording
from ..language.words import plain_words
from .house import PHRASE_SLOTS, House, check_house, settings_of
from .stored import check_size, check_version, read_start
from .text import decode

VERSION = 1
MAX_BYTES = 64_000

_SWITCHES = (*SWITCHES, "family")
_CHOICES = {"game": tuple(GAMES), "rows": ("max",), "row_worth": ("counting", "doubling")}
_TABLES = ("nicknames", "pronunciations", "phrases")
KEYS = ("version", "game", *RANGES, *_SWITCHES, "sip", "sips", *_TABLES)
_CURLY_STRING = re.compile(r"""("[^"\n]*"|'[^'\n]*'|#.*)|[“„«]([^"“”»\n]*)[”“»"]|‘([^"\n]*?)’(?!\w)""")


def read_rules(path: Path, game: str | None = None) -> House:
    """`game` replaces the file's own choice of the game that its rules change."""
    try:
        return parse_rules(read_start(path, MAX_BYTES), game)
    except OSError as error:
        raise UserError(
            f"Cannot read the rules file {path}: {error.strerror}. `pyramid-host rules FILE` writes one."
        ) from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def parse_rules(data: bytes, game: str | None = None) -> House:
    values = {key: _checked(key, value) for key, value in _known(_load(data), KEYS).items()}
    house = House().starting_with(game or values.get("game", "pyramid"))
    values.pop("game", None)
    if isinstance(values.get("row_worth"), tuple):
        values.setdefault("rows", len(values["row_worth"]))
    if "sip" in values:
        values.setdefault(
            "sips", values["sip"] + ("es" if values["sip"].endswith(("s", "sh", "ch")) else "s")
        )
    house = replace(
        house.with_rules(**_fields_of(Rules, values)),
        care=Care(**_fields_of(Care, values)),
        wording=Wording(**_fields_of(Wording, values)),
        **_fields_of(House, values),
    )
    check_house(house)
    return house


def as_toml(house: House) -> str:
    """A file that gives this house's first game."""

    def written(value: Any) -> str:
        if isinstance(value, Mapping):
            return "{" + ", ".join(f"{written(key)} = {written(value[key])}" for key in value) + "}"
        return json.dumps(value, ensure_ascii=False)

    values = settings_of(house)
    return "".join(f"{key} = {written(values[key])}\n" for key in KEYS if values.get(key) is not None)


def unused_names(wording: Wording, players: Sequence[str]) -> str | None:
    """A remark on the nicknames and pronunciations of people who are not playing. They may yet join."""
    playing = set(map(plain_words, players))
    named = dict.fromkeys([*wording.nicknames, *wording.pronunciations])
    if not (unused := [name for name in named if plain_words(name) not in playing]):
        return None
    listed, hint = ", ".join(repr(name[:30]) for name in unused[:5]), max(map(_if_a_rule, unused))
    return f"The house rules have a nickname or pronunciation for someone who is not playing: {listed}.{hint}"


def _if_a_rule(name: str) -> str:
    return f" A rule such as {name} belongs above the first [section]." if _as_key(name) in KEYS else ""


def _as_key(written: str) -> str:
    return re.sub("[- ]", "_", written.strip().lower())


def _load(data: bytes) -> dict[str, Any]:
    check_size(data, MAX_BYTES)
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise UserError("this is rich text. Save it as plain text (in TextEdit: Format, Make Plain Text).")
    text = re.sub("[\u00a0\u2007\u202f]", " ", re.sub("[\ufeff\u200b\x1a]", "", decode(data)))
    text = _CURLY_STRING.sub(lambda match: match[1] or f'"{match[2] or match[3] or ""}"', text)
    text = re.sub(r"(?im)(?<==)\s*(true|false)\s*(?=#|$)", lambda match: match[0].lower(), text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f'not valid TOML: {str(error)[:120]}. Write one `key = value` a line, with words in "quotes".'
        ) from None


def _known(table: dict[str, Any], allowed: Iterable[str], prefix: str = "") -> dict[str, Any]:
    known = {}
    for written, value in table.items():
        key = _as_key(written)
        if key not in allowed:
            raise UserError(
                f"unknown key {prefix + written[:40]!r}.{_nearest(key, allowed)} Use: {', '.join(allowed)}."
            )
        if key in known:
            raise UserError(f"{prefix}{key} is set twice: keep one.")
        known[key] = value
    return known


def _checked(key: str, value: Any) -> Any:
    if key in _TABLES:
        return _checked_table(key, value)
    word = value.strip().lower() if isinstance(value, str) else None
    if word and key not in ("sip", "sips"):  # quotes around a number or a switch do no harm
        value = (
            int(word)
            if word.isdecimal() and len(word) < 9
            else {"true": True, "false": False}.get(word, value)
        )
    if key == "version":
        return check_version(value, VERSION)
    if word in _CHOICES.get(key, ()):
        return word
    if key == "row_worth":
        if isinstance(value, list) and value and all(type(item) is int for item in value):
            return tuple(value)
    elif type(value) is (int if key in RANGES else bool if key in _SWITCHES else str) and key != "game":
        return value
    hint = _nearest(word, _CHOICES.get(key, ())) if word else ""
    raise UserError(f"{key} is {value!r:.40}: use {_allowed(key)}.{hint}")


def _checked_table(key: str, table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise UserError(f'{key} must be a section: write [{key}], then lines like name = "words".')
    checked = {}
    for name, value in (_known(table, PHRASE_SLOTS, "phrases.") if key == "phrases" else table).items():
        texts = value if isinstance(value, list) and key != "pronunciations" else [value]
        if not all(isinstance(text, str) for text in texts):
            raise UserError(f'{key}.{name!s:.30} is {value!r:.40}: use words in "quotes".{_if_a_rule(name)}')
        checked[name] = value if key == "pronunciations" else tuple(texts)
    return checked


def _allowed(key: str) -> str:
    options = [f'"{choice}"' for choice in _CHOICES.get(key, ())]
    if key == "row_worth":
        options.append("a list such as [1, 2, 4]")
    elif key in RANGES:
        options.append("a number from {} to {}".format(*RANGES[key]))
    return " or ".join(options) or ("true or false" if key in _SWITCHES else 'a word in "quotes"')


def _nearest(word: str, options: Iterable[str]) -> str:
    close = difflib.get_close_matches(word[:40], list(options), n=1, cutoff=0.5)
    return f" Did you mean {close[0]}?" if close else ""


def _fields_of(kind: type, values: dict[str, Any]) -> dict[str, Any]:
    return {field.name: values[field.name] for field in fields(kind) if field.name in values}
