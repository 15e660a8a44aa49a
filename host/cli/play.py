"""`play`: puts the parts together and runs the loop."""

import argparse
import logging
import platform
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import UserError
from ..storage.house import House
from ..storage.journal import Journal
from ..storage.saved_night import Night
from ..storage.settings import SettingsFile
from ..table.ears import Ears
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.notices import Notice, Notices, Trouble
from ..terminal.terminal import Terminal
from . import json_lines, options, voice_of
from .sound import Sound

if TYPE_CHECKING:
    from ..screen.server import Screen
    from .recorder import Recorder

_PAGE_WAIT_SECONDS = 5  # a recording plays faster than a browser opens

_log = logging.getLogger(__name__)

EXAMPLES = """examples:
  pyramid-host play Alice Bob Carol
  pyramid-host play Alice Bob Carol Dave --game bullshit --cards 5 --rows max
  pyramid-host play Alice Bob Carol --rules house.toml --phones
  pyramid-host play --resume 2
  pyramid-host play Alice Bob Carol --typed --mute --json < game.txt
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="the players, in seating order")
    parser.add_argument(
        "--resume",
        nargs="?",
        const="",
        metavar="N",
        help="carry on with the night played last, or with night N of `pyramid-host nights`",
    )
    options.add_json_option(parser)
    options.add_game_options(parser)
    options.add_hearing_options(parser)
    voice_of.add_options(parser)
    sound = parser.add_argument_group("sound")
    source, sink = sound.add_mutually_exclusive_group(), sound.add_mutually_exclusive_group()
    source.add_argument(
        "--typed", action="store_true", help="read commands from standard input; no microphone"
    )
    source.add_argument("--audio", type=Path, metavar="FILE", help="a recording in place of the microphone")
    sink.add_argument("--mute", action="store_true", help="say nothing aloud")
    sink.add_argument("--speak-to", type=Path, metavar="FILE.wav", help="record the host's voice instead")
    sound.add_argument(
        "--record", type=Path, metavar="FOLDER", help="keep the table's sound and what the host made of it"
    )
    sound.add_argument("--input-device", metavar="DEVICE", help="a number or part of a name; see `voices`")
    sound.add_argument("--output-device", metavar="DEVICE")
    sound.add_argument("--voice", help="see `pyramid-host voices`")
    sound.add_argument(
        "--sound-check",
        action=argparse.BooleanOptionalAction,
        help="meet the players by voice; default: when no names are given",
    )
    screen = parser.add_argument_group("the screen")
    screen.add_argument("--no-screen", action="store_true", help="serve no web page")
    screen.add_argument("--port", type=int, metavar="N", help="for the web page; 0 takes any free one")
    screen.add_argument("--phones", action="store_true", help="let phones on this network join")


def run(args: argparse.Namespace) -> int:
    _check_combination(args)
    _log.info("Starting on %s, Python %s", platform.platform(terse=True), platform.python_version())
    notices, loop = Notices(), Loop()
    notices.subscribe(_log_trouble)
    journals: list[Journal] = []
    ears = Ears(loop)
    settings = SettingsFile(lambda text: loop.post(lambda: notices.trouble(text)))
    options.engine_from(args, settings)  # a wrong folder is refused before anything starts

    def make_host(night: Night, journal: Journal) -> Host:
        journals.append(journal)
        clock = (lambda: ears.position) if args.audio else time.monotonic
        grammar = options.grammar_from(args)
        return Host(night, notices, settings, journal, clock=clock, mode=args.listen, grammar=grammar)

    def tick() -> None:
        for part in (lobby.host, sound, *journals):
            if part:
                part.tick()

    def wait_for_page() -> None:
        if screen:
            screen.wait_for_page(_PAGE_WAIT_SECONDS)

    # Names on the command line mean the same game every time; without them, last time's is on offer.
    house = options.house_from(args, House() if args.names else settings.current.house)
    lobby = Lobby(notices, settings, house, make_host)
    sound = Sound(args, lobby, loop, ears, settings, wait_for_page)
    lobby.on_open = sound.welcome
    _leave_properly_on_signals()
    with ExitStack() as parts, suppress(KeyboardInterrupt):
        terminal = Terminal(lobby, loop, ears, json=args.json, plain=bool(args.audio))
        parts.callback(terminal.close)
        parts.callback(lobby.close)  # before the terminal closes, since it may have to say that saving failed
        if args.json:
            notices.subscribe(json_lines.print_notice)
        parts.callback(sound.close)
        recorder = _open_recorder(args.record, lobby, loop, parts) if args.record else None
        sound.open(recorder.keep if recorder else lambda samples: None)
        if not (args.typed or args.audio) or _wants_screen(args):
            _stay_awake(parts)
        screen = _open_screen(args, lobby, loop, ears, parts) if _wants_screen(args) else None
        if recorder:
            recorder.announce()
            if screen:
                screen.is_recording = lambda: recorder.is_on
        _begin(args, lobby)
        sound.meet()
        if screen:
            _show_screen(args, screen)
        if not (args.audio and lobby.host):
            terminal.read_keyboard(lambda: _keyboard_ended(args, lobby, loop, sound))
        loop.run(tick)
        if not sys.stdin.isatty():
            sound.finish_speaking()
    if lobby.host is None:
        raise UserError("No game was set up. Name the players: pyramid-host play Alice Bob Carol")
    if args.json:
        json_lines.print_totals(lobby.host.state)
    return 0


def _log_trouble(notice: Notice) -> None:
    if isinstance(notice, Trouble):
        _log.warning(notice.text)


def _leave_properly_on_signals() -> None:
    """Being told to stop, or losing the terminal's window, ends the game as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

    def leave(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)  # a closing window sends two, and saving must finish
        raise KeyboardInterrupt

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, leave)


def _stay_awake(parts: ExitStack) -> None:
    """Nobody touches the laptop during a game, so its display would go dark, and then it would sleep."""
    from wakepy import keep  # slow to import

    mode = parts.enter_context(keep.presenting(on_fail="pass"))
    _log.info("Kept awake by %s", mode.active_method or "nothing: this desktop offers no way")


def _begin(args: argparse.Namespace, lobby: Lobby) -> None:
    number = None if args.resume is None else options.night_from(args)
    names = options.names_from(args.names)
    if args.resume is not None:
        lobby.resume(names, number)
        if remark := options.ignored_by_resume(args):
            lobby.notices.trouble(remark)
    elif names:
        lobby.start(names, lobby.house)
    else:
        lobby.look_for_recent()


def _keyboard_ended(args: argparse.Namespace, lobby: Lobby, loop: Loop, sound: Sound) -> None:
    """The end of a pipe is the end of the game only when nothing else can give commands."""
    by_screen = args.port is not None or args.phones
    by_voice = sound.can_meet or (sound.has_source and (lobby.host is not None or _wants_screen(args)))
    if args.typed or sys.stdin.isatty() or not (by_screen or by_voice):
        loop.stop()
    elif not by_screen:
        sound.become_only_input()


def _open_recorder(folder: Path, lobby: Lobby, loop: Loop, parts: ExitStack) -> "Recorder":
    from .recorder import Recorder  # imports numpy

    def report(text: str) -> None:
        loop.post(lambda: lobby.notices.trouble(text))

    return parts.enter_context(closing(Recorder(folder.expanduser(), lobby, report)))


def _open_screen(
    args: argparse.Namespace, lobby: Lobby, loop: Loop, ears: Ears, parts: ExitStack
) -> "Screen":
    from ..screen.server import Screen  # slow to import

    return parts.enter_context(closing(Screen(lobby, loop, ears, port=args.port, phones=args.phones)))


def _show_screen(args: argparse.Namespace, screen: "Screen") -> None:
    if args.json:
        json_lines.print_screen(screen.url)
    print(f"The table's screen is at {screen.url}", file=sys.stderr)
    if not (args.typed or args.audio):
        screen.open_in_browser()


def _wants_screen(args: argparse.Namespace) -> bool:
    return not args.no_screen and (args.port is not None or args.phones or not (args.typed or args.audio))


def _check_combination(args: argparse.Namespace) -> None:
    if args.port is not None and not 0 <= args.port <= 65535:
        raise UserError(f"--port is {args.port}: use a number from 0 to 65535.")
    if args.record and args.typed:
        raise UserError("With --typed there is no sound to record: leave out --typed or --record.")
    if args.no_screen and args.phones:
        raise UserError("Phones join through the screen: leave out --no-screen.")
