"""`play`: puts the parts together and runs the loop."""

import argparse
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import UserError
from ..storage.house import House
from ..storage.journal import Journal
from ..storage.saved_night import Night
from ..storage.settings import SettingsFile
from ..table.ears import Ears
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.notices import Notices
from ..terminal.terminal import Terminal
from . import json_lines, options

EXAMPLES = """examples:
  pyramid-host play Alice Bob Carol
  pyramid-host play Alice Bob Carol Dave --game bullshit --cards 5 --rows max
  pyramid-host play Alice Bob Carol --rules house.toml --phones
  pyramid-host play Alice Bob Carol --typed --mute --json < game.txt
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="the players, in seating order")
    parser.add_argument("--resume", action="store_true", help="carry on with the night played last")
    options.add_json_option(parser)
    options.add_game_options(parser)
    options.add_hearing_options(parser)
    sound = parser.add_argument_group("sound")
    source, sink = sound.add_mutually_exclusive_group(), sound.add_mutually_exclusive_group()
    source.add_argument(
        "--typed", action="store_true", help="read commands from standard input; no microphone"
    )
    source.add_argument("--audio", type=Path, metavar="FILE", help="a recording in place of the microphone")
    sink.add_argument("--mute", action="store_true", help="say nothing aloud")
    sink.add_argument("--speak-to", type=Path, metavar="FILE.wav", help="record the host's voice instead")
    sound.add_argument("--input-device", metavar="DEVICE", help="a number or part of a name; see `voices`")
    sound.add_argument("--output-device", metavar="DEVICE")
    sound.add_argument("--voice", help="see `pyramid-host voices`")
    sound.add_argument(
        "--sound-check", action=argparse.BooleanOptionalAction, help="default: when the names are asked for"
    )
    screen = parser.add_argument_group("the screen")
    screen.add_argument("--no-screen", action="store_true", help="serve no web page")
    screen.add_argument("--port", type=int, metavar="N", help="for the web page; 0 takes any free one")
    screen.add_argument("--phones", action="store_true", help="let phones on this network join")


def run(args: argparse.Namespace) -> int:
    _check_combination(args)
    notices, loop, ears = Notices(), Loop(), Ears()

    def report(text: str) -> None:
        loop.post(lambda: notices.trouble(text))

    def make_host(night: Night, journal: Journal) -> Host:
        return Host(night, notices, settings, journal, mode=args.listen, grammar=options.grammar_from(args))

    def keyboard_ended() -> None:
        if args.typed or sys.stdin.isatty() or not (ears.listening or args.port is not None):
            loop.stop()

    settings = SettingsFile(report)
    # Names on the command line mean the same game every time; without them, last time's is on offer.
    house = options.house_from(args, House() if args.names else settings.current.house)
    lobby = Lobby(notices, settings, house, make_host)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as parts:
        parts.callback(lobby.close)
        terminal = Terminal(lobby, loop, ears, json=args.json)
        parts.callback(terminal.close)
        if args.json:
            notices.subscribe(json_lines.print_notice)
        if _wants_screen(args):
            from ..screen.server import Screen

            screen = Screen(lobby, loop, ears, port=args.port, phones=args.phones)
            parts.callback(screen.close)
            if args.json:
                json_lines.print_screen(screen.url)
            print(f"The table's screen is at {screen.url}", file=sys.stderr)
            if not (args.typed or args.audio):
                screen.open_in_browser()
        if args.resume:
            lobby.resume()
        elif args.names:
            lobby.start(args.names, house)
        else:
            lobby.look_for_unfinished()
        terminal.read_keyboard(keyboard_ended)
        with suppress(KeyboardInterrupt):
            loop.run(tick=lambda: lobby.host.tick() if lobby.host else None)
    if lobby.host is None:
        raise UserError("No game was set up. Name the players: pyramid-host play Alice Bob Carol")
    if args.json:
        json_lines.print_totals(lobby.host.state)
    return 0


def _wants_screen(args: argparse.Namespace) -> bool:
    return not args.no_screen and (args.port is not None or args.phones or not (args.typed or args.audio))


def _check_combination(args: argparse.Namespace) -> None:
    if args.port is not None and not 0 <= args.port <= 65535:
        raise UserError(f"--port is {args.port}: use a number from 0 to 65535.")
    if args.no_screen and args.phones:
        raise UserError("Phones join through the screen: leave out --no-screen.")
