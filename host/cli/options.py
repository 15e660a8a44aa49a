"""The options that several subcommands share."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..errors import UserError
from ..game.rules import GAMES
from ..hearing.engines import DEFAULT_WHISPER, WHISPER_SIZES, EngineChoice
from ..language.grammar_files import GrammarFile, check_grammar, parse_file
from ..storage.house import RANGES, House, check_house
from ..storage.rules_file import read_rules
from ..storage.settings import SettingsFile
from ..storage.text import decode

_RULE_FLAGS = ("game", "rows", "cards", "decks", "rules", "family")


def add_game_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument("--game", type=str.lower, choices=list(GAMES), help="default: pyramid")
    group.add_argument("--rows", type=_rows, metavar="N|max", help="rows in the pyramid (default: 5)")
    group.add_argument("--cards", type=_number("hand"), metavar="N", help="cards in a hand (default: 4)")
    group.add_argument("--decks", type=_number("decks"), metavar="N", help="default: as many as are needed")
    group.add_argument("--rules", type=Path, metavar="FILE", help="house rules; see `pyramid-host rules`")
    group.add_argument(
        "--family", action=argparse.BooleanOptionalAction, help="points instead of sips, and no swearing"
    )


def add_hearing_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("hearing")
    group.add_argument("--engine", choices=["auto", "vosk", "whisper"], default="auto", help="default: auto")
    group.add_argument("--vosk-model", type=Path, metavar="DIR", help="a Vosk model of your own")
    group.add_argument("--whisper-size", choices=WHISPER_SIZES, help=f"default: {DEFAULT_WHISPER}")
    group.add_argument(
        "--listen",
        choices=["open", "host", "push"],
        default="open",
        help='host: commands start with "host"; push: the space bar is push-to-talk',
    )
    group.add_argument(
        "--grammar", type=Path, help=argparse.SUPPRESS
    )  # for tests with other languages' models


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, and nothing else")


def house_from(args: argparse.Namespace, otherwise: House) -> House:
    """Flags win over the rules file, which wins over `otherwise`."""
    if getattr(args, "resume", None) is not None:
        return otherwise
    house = read_rules(args.rules, args.game) if args.rules else otherwise
    if args.game:
        house = house.starting_with(args.game)
    flags = {"rows": args.rows, "hand": args.cards, "decks": args.decks}
    house = house.with_rules(**{key: value for key, value in flags.items() if value is not None})
    if args.family is not None:
        house = replace(house, care=replace(house.care, family=args.family))
    check_house(house)
    return house


def names_from(texts: list[str]) -> list[str]:
    """People put commas between names here too, and an ASCII locale garbles their accents."""
    given = [name.encode(errors="surrogateescape").decode(errors="replace") for name in texts]
    return [name for text in given for name in text.removesuffix(",").split(",")]


def night_from(args: argparse.Namespace) -> int | None:
    """The N of `--resume N`. In `--resume Alice Bob` the first name lands there, and is put back."""
    text: str = args.resume
    if any(letter.isalpha() for letter in text):
        args.names.insert(0, text)
    elif text.isdecimal() and len(text) < 9:
        return int(text)
    elif text:
        raise UserError(f"--resume is {text[:20]!r}: use a number from `pyramid-host nights`, or none.")
    return None


def ignored_by_resume(args: argparse.Namespace) -> str | None:
    """A remark, when rules were asked for that a saved night does not take."""
    flags = [f"--{flag}" for flag in _RULE_FLAGS if getattr(args, flag) is not None]
    return f"A saved game keeps its own rules, so this is not used: {' '.join(flags)}." if flags else None


def engine_from(args: argparse.Namespace, settings: SettingsFile) -> EngineChoice:
    if args.vosk_model and not args.vosk_model.is_dir():
        raise UserError(f"--vosk-model: there is no folder {args.vosk_model}. Name an unpacked Vosk model.")
    return EngineChoice(args.engine, args.vosk_model, args.whisper_size or settings.current.whisper_size)


def grammar_from(args: argparse.Namespace) -> GrammarFile | None:
    if not args.grammar:
        return None
    try:
        return parse_file(decode(args.grammar.read_bytes()), GrammarFile, str(args.grammar), check_grammar)
    except OSError as error:
        raise UserError(f"Cannot read the grammar {args.grammar}: {error.strerror}.") from None


def _number(key: str, alternative: str = "") -> Callable[[str], int]:
    low, high = RANGES[key]

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(
                f"use a number from {low} to {high}{alternative}, not {text[:20]!r}"
            )
        return int(text)

    return read


def _rows(text: str) -> int | str:
    return "max" if text.lower() == "max" else _number("rows", " or max")(text)
