"""Reads the files in grammars/, and refuses one with a slip in it by naming the file and the key."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NotRequired, TypedDict, TypeVar

import msgspec

from ..errors import UserError
from .templates import NAME_SLOTS, TemplateError, check_template

T = TypeVar("T")
Tier = Literal["clear", "sure", "expected", "typed"]
TIERS: tuple[Tier, ...] = ("clear", "sure", "expected", "typed")
Listed = list[str] | dict[str, str]  # a slot's words, by position or by key
# Slots that are filled from the table's names, from any word, or from another slot's words.
_OPEN_SLOTS = {*NAME_SLOTS, "name"}
SAME_WORDS = {"old": "rank", "move": "number"}


class Entry(TypedDict, total=False):
    means: dict[str, str | int | bool]
    canonical: list[str]
    clear: list[str]
    sure: list[str]
    expected: list[str]
    typed: list[str]
    then: list[str]
    example: str
    house: bool


class Talk(TypedDict):
    words: str
    in_names: NotRequired[str]
    no_names: NotRequired[str]


class GrammarFile(TypedDict):
    version: Literal[1]
    words: dict[str, Listed]
    shorthand: NotRequired[dict[str, Listed]]
    spellings: NotRequired[dict[str, list[str]]]
    talk: Talk
    pieces: dict[str, str]
    commands: dict[str, Entry]


class LinesFile(TypedDict):
    version: Literal[1]
    family: dict[str, str]
    lines: dict[str, str | list[str]]
    lessons: dict[str, str]


class RemarksFile(TypedDict):
    version: Literal[1]
    remarks: dict[str, list[str]]


class DemoFile(TypedDict):
    arguments: list[str]
    talk: list[str]


def parse_file(text: str, kind: type[T], name: str, check: Callable[[T], None] | None = None) -> T:
    """`kind` is any type that msgspec can check."""
    try:
        written = tomllib.loads(text)
        content = _converted(written, kind)
        for key in _unread(written, msgspec.to_builtins(content)):
            raise TemplateError(f"{key} is no known key")
        if check:
            check(content)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, TemplateError) as error:
        raise UserError(f"{name}: {error}.") from None
    return content


def read_shipped(name: str, kind: type[T], check: Callable[[T], None] | None = None) -> T:
    text = files("pyramid_host.grammars").joinpath(f"{name}.toml").read_text("utf-8")
    return parse_file(text, kind, f"grammars/{name}.toml", check)


@cache
def shipped_commands() -> GrammarFile:
    return read_shipped("commands", GrammarFile, check_grammar)


@cache
def shipped_lines() -> LinesFile:
    return read_shipped("lines", LinesFile, check_lines)


@cache
def shipped_remarks() -> RemarksFile:
    return read_shipped("remarks", RemarksFile, lambda source: check_wording("remarks", source["remarks"]))


def check_grammar(source: GrammarFile) -> None:
    pieces, commands = source["pieces"], source["commands"]
    slots = {*source["words"], *_OPEN_SLOTS, *(a for a, b in SAME_WORDS.items() if b in source["words"])}
    if missing := {"before", "between", "after"} - set(pieces):
        raise TemplateError(f"pieces.{min(missing)} is missing")
    earlier: set[str] = set()  # so that no piece can hold itself
    for name, template in pieces.items():
        check_template(f"pieces.{name}", template, earlier, slots)
        earlier.add(name)
    lists = {f"{intent}.{tier}" for intent in commands for tier in TIERS}
    for intent, entry in commands.items():
        for tier in TIERS:
            for template in entry.get(tier, ()):
                check_template(f"commands.{intent}.{tier}", template, earlier, slots)
                if not re.search(r"\w", re.sub(r"\[[^\[\]]*(\[[^\]]*\][^\[\]]*)*\]", "", template)):
                    raise TemplateError(
                        f"commands.{intent}.{tier} needs a word that is not optional in {template!r}"
                    )
        if unknown := set(entry.get("then", ())) - lists:
            raise TemplateError(f"commands.{intent}.then names {min(unknown)}, which is no list")


def check_lines(source: LinesFile) -> None:
    for section in ("lines", "lessons"):
        check_wording(section, source[section])


def check_wording(section: str, lines: Mapping[str, str | list[str]]) -> None:
    for key, variants in lines.items():
        if not variants:
            raise TemplateError(f"{section}.{key} is empty")
        for line in [variants] if isinstance(variants, str) else variants:
            if re.search("[{}]", re.sub(r"\{\w+\}", "", line)):
                raise TemplateError(f"{section}.{key} has a stray brace in {line!r}")


def _converted(written: dict[str, Any], kind: type[T]) -> T:
    """msgspec writes `[...]` for a table's key, so the entry at fault is found by trying each alone."""
    try:
        return msgspec.convert(written, kind)
    except msgspec.ValidationError as error:
        if place := re.search(r"`\$\.(\w+)\[\.\.\.\]", str(error)):
            for key, entry in written[place[1]].items():
                try:
                    msgspec.convert({**written, place[1]: {key: entry}}, kind)
                except msgspec.ValidationError as alone:
                    if str(alone) == str(error):
                        raise TemplateError(
                            str(error).replace("[...]", f".{key}", 1).replace("$.", "")
                        ) from None
        raise


def _unread(written: dict[str, Any], read: dict[str, Any], path: str = "") -> Iterator[str]:
    for key, value in written.items():
        if key not in read:
            yield path + key
        elif isinstance(value, dict):
            yield from _unread(value, read[key], f"{path}{key}.")
