"""`rules`: writes a house-rules file to start from."""

import argparse
from importlib.resources import files
from pathlib import Path

from ..errors import UserError

VARIANTS = {
    "six-rows": "6 rows with 3-card hands",
    "doubling": "rows worth 1, 2, 4, 8, 16",
    "suits": "a recall of rank and suit, at 2 sips a miss",
}
EXAMPLES = """examples:
  pyramid-host rules house.toml                   every rule, with its explanation
  pyramid-host rules house.toml --example suits
  pyramid-host play Alice Bob Carol --rules house.toml
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        default="house-rules.toml",
        metavar="FILE",
        help="default: house-rules.toml; - prints it. An existing file is never overwritten",
    )
    listed = "; ".join(f"{name}: {about}" for name, about in VARIANTS.items())
    parser.add_argument("--example", choices=list(VARIANTS), help=f"write a ready variant instead. {listed}")


def run(args: argparse.Namespace) -> int:
    source = files("pyramid_host.storage").joinpath("examples", f"{args.example or 'starter'}.toml")
    text = source.read_text("utf-8")
    if args.file == "-":
        print(text, end="")
        return 0
    try:
        with Path(args.file).open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UserError(f"{args.file} already exists, and is kept as it is. Name another file.") from None
    except OSError as error:
        raise UserError(
            f"Cannot write {args.file}: {error.strerror}. Name a file in another folder."
        ) from None
    quoted = f'"{args.file}"' if " " in args.file else args.file
    print(f"Wrote {args.file}. Edit it, then play with: pyramid-host play --rules {quoted}")
    return 0
