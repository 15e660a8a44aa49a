"""Reads the command line and runs one subcommand."""

import argparse
import contextlib
import logging
import os
import sys
from importlib import import_module
from typing import NoReturn

from ..errors import UserError
from ..storage.log import start_log
from .standard_streams import prepare_streams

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
  pyramid-host play --resume 2                   carry on with night 2 of `pyramid-host nights`
  pyramid-host hear clip.wav --players Alice,Bob,Carol --after "flip seven"
"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[:300]}. See `{self.prog} --help`.")


def main() -> int:
    has_output = sys.stdout is not None
    prepare_streams()
    start_log()
    try:
        status = _run(sys.argv[1:], has_output)
        sys.stdout.flush()
        return status
    except UserError as error:
        _complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            logging.getLogger(__name__).exception("Stopped")
            _complain(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush complains again
        return 1


def _complain(message: str) -> None:
    with contextlib.suppress(OSError):  # the terminal may have gone
        print("pyramid-host:", " ".join(message.splitlines()), file=sys.stderr)


def _run(arguments: list[str], has_output: bool) -> int:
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
    if name == "hear":
        from .argument_files import expanded

        rest = list(expanded(rest))
    parse = parser.parse_intermixed_args if name in ("play", "hear") else parser.parse_args
    status = int(subcommand.run(parse(rest)))
    if not has_output and name != "play":  # a game has its voice and its screen
        _complain("Standard output is closed, so the result could not be shown.")
        return 1
    return status
