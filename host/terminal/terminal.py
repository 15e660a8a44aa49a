"""The keyboard and the terminal: a live view for a person, plain lines for a pipe."""

import os
import sys
from collections.abc import Callable
from typing import Protocol

from ..table.ears import Ears
from ..table.lobby import Lobby
from ..table.loop import Loop
from ..table.notices import Notice
from .plain import PlainView
from .set_up import SetUp


class View(Protocol):
    def show(self, notice: Notice) -> None: ...

    def read(self, on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
        """Returns at once. The callbacks are run by the loop."""

    def close(self) -> None: ...


class Terminal:
    def __init__(self, lobby: Lobby, loop: Loop, ears: Ears, *, json: bool, plain: bool = False) -> None:
        """`plain` keeps to scrolling lines even on a real terminal."""
        self._lobby = lobby
        self._set_up = SetUp(lobby)
        self._view: View
        if json or plain or not _is_interactive():
            self._view = PlainView(lobby, loop, self._set_up, json=json)
        else:
            from .live import LiveView  # slow to import, and no use to a pipe

            self._view = LiveView(lobby, loop, ears, self._set_up)
        lobby.notices.subscribe(self._view.show)

    def read_keyboard(self, on_end: Callable[[], None]) -> None:
        self._view.read(self._take, on_end)

    def close(self) -> None:
        self._view.close()

    def _take(self, line: str) -> None:
        if self._lobby.host:
            self._lobby.host.type(line)
        else:
            self._set_up.answer(line)


def _is_interactive() -> bool:
    is_terminal = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return is_terminal and os.environ.get("TERM") not in ("dumb", "unknown")
