"""The options that several subcommands share."""

import argparse
import tomllib
from dataclasses import replace
from pathlib import Path

from ..errors import UserError
from ..game.rules import GAMES
from ..language.grammar import GrammarFile
from ..storage.house import House, check_house
from ..storage.rules_file import read_rules
from ..storage.text import decode


def add_game_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument("--game", type=str.lower, choices=list(GAMES), help="default: pyramid")
    group.add_argument("--rows", type=_rows, metavar="N|max", help="rows in the pyramid (default: 5)")
    group.add_argument("--cards", type=int, metavar="N", help="cards in a hand (default: 4)")
    group.add_argument("--decks", type=int, metavar="N", help="default: as many as are needed")
    group.add_argument("--rules", type=Path, metavar="FILE", help="house rules; see `pyramid-host rules`")
    group.add_argument("--family", action="store_true", help="points instead of sips, and no swearing")


def add_hearing_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("hearing")
    group.add_argument("--engine", choices=["auto", "vosk", "whisper"], default="auto", help="default: auto")
    group.add_argument("--vosk-model", type=Path, metavar="DIR", help="a Vosk model of your own")
    group.add_argument("--whisper-size", choices=["tiny", "base", "small"], help="default: base")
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
    house = read_rules(args.rules, args.game) if args.rules else otherwise
    if args.game:
        house = house.starting_with(args.game)
    flags = {"rows": args.rows, "hand": args.cards, "decks": args.decks}
    house = house.with_rules(**{key: value for key, value in flags.items() if value is not None})
    if args.family:
        house = replace(house, care=replace(house.care, family=True))
    try:
        check_house(house)
    except UserError as error:
        raise UserError(str(error).replace("hand is", "--cards is")) from None
    return house


def grammar_from(args: argparse.Namespace) -> GrammarFile | None:
    try:
        return tomllib.loads(decode(args.grammar.read_bytes())) if args.grammar else None
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the grammar {args.grammar}: {error}") from None


def _rows(text: str) -> int | str:
    try:
        return "max" if text.lower() == "max" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"use a whole number or max, not {text[:20]!r}") from None
