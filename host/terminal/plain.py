"""The game as scrolling lines, for pipes, files and `--json`."""

import contextlib
import sys
import threading
from collections.abc import Callable
from functools import partial

from ..language import reports
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.notices import Heard, Notice, Said, Trouble
from ..table.typed import MAX_LINE_LENGTH
from .lines import lines_of, standard_input
from .set_up import SetUp
from .text import heard_line, printable

_LINES_AHEAD = 64  # of the loop, so that endless input cannot fill the memory


class PlainView:
    def __init__(self, lobby: Lobby, loop: Loop, set_up: SetUp, *, json: bool) -> None:
        self._lobby = lobby
        self._loop = loop
        self._set_up = set_up
        self._json = json
        self._room = threading.Semaphore(_LINES_AHEAD)

    def show(self, notice: Notice) -> None:
        match notice:
            case Trouble(text):
                _aside(text)
            case Said(text) if not self._json:
                print(printable(text), flush=True)
            case Heard() if not self._json:
                print("> " + heard_line(notice, self._lobby.host), flush=True)

    def read(self, on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
        def take(line: str) -> None:
            self._room.release()
            on_line(line)
            self._ask()

        def feed() -> None:
            for line in lines_of(standard_input(), MAX_LINE_LENGTH):
                self._room.acquire()
                self._loop.post(partial(take, line))
            self._loop.post(on_end)

        self._ask()
        threading.Thread(target=feed, name="keyboard", daemon=True).start()

    def close(self) -> None:
        if not self._json:
            print_standings(self._lobby)

    def _ask(self) -> None:
        if self._lobby.host is None:
            for text in filter(None, (self._set_up.complaint, self._set_up.question)):
                _aside(text)


def print_standings(lobby: Lobby) -> None:
    if host := lobby.host:
        print(reports.score(host.script, host.state), flush=True)


def _aside(text: str) -> None:
    with contextlib.suppress(OSError):  # it may go to the very disk that is full
        print(printable(text), file=sys.stderr, flush=True)
