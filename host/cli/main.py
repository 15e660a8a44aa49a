"""Reads the command line and runs one subcommand."""

import argparse
import contextlib
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from ..errors import UserError

SUBCOMMANDS = {
    "play": "host a game (the default)",
    "hear": "show what the host would make of recordings",
    "demo": "host a short synthesised game; needs no sound card",
    "doctor": "check the sound, the voice and the models",
    "models": "list, download, verify and remove speech models",
    "voices": "list the voices and the sound devices",
    "rules": "write a commented house-rules file to start from",
    "nights": "list past nights, or show one again",
}
EXAMPLES = """examples:
  pyramid-host                                   ask who is playing, then host by voice
  pyramid-host play Alice Bob Carol --rows 4
  pyramid-host play Alice Bob Carol --game bullshit --typed
  pyramid-host play --resume                     carry on after a crash or a closed lid
  pyramid-host hear clip.wav --players Alice,Bob,Carol --after "flip seven"
"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[:300]}. See `{self.prog} --help`.")


def main() -> int:
    _write_any_name()
    try:
        return _run(sys.argv[1:])
    except UserError as error:
        _complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            _complain(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush complains again
        return 1


def _complain(message: str) -> None:
    print("pyramid-host:", " ".join(message.splitlines()), file=sys.stderr)


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        from importlib.metadata import version

        print(f"pyramid-host {version('pyramid-host')}")
        return 0
    if arguments[:1] in (["-h"], ["--help"], ["help"]):
        listed = "\n".join(f"  {name:8}{summary}" for name, summary in SUBCOMMANDS.items())
        print(
            f"usage: pyramid-host [--version] [COMMAND] [--help] ...\n\ncommands:\n{listed}\n\n{EXAMPLES}",
            end="",
        )
        return 0
    if len(arguments) == 1 and arguments[0].isalpha() and arguments[0] not in SUBCOMMANDS:
        # One name alone cannot be a game, so it is a misspelt command.
        raise UserError(f"{arguments[0][:30]!r} is no command: use {', '.join(SUBCOMMANDS)}, or more names.")
    name, rest = (
        (arguments[0], arguments[1:]) if arguments and arguments[0] in SUBCOMMANDS else ("play", arguments)
    )
    # Only the chosen subcommand is imported, which keeps typed play quick to start.
    subcommand = import_module(f".{name}", __package__)
    parser = Parser(
        prog=f"pyramid-host {name}",
        description=SUBCOMMANDS[name],
        epilog=getattr(subcommand, "EXAMPLES", None),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    subcommand.add_arguments(parser)
    parse = parser.parse_intermixed_args if name in ("play", "hear") else parser.parse_args
    return int(subcommand.run(parse(rest)))


def _write_any_name() -> None:
    """A pipe on Windows defaults to a code page that cannot hold every name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(ValueError):
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
