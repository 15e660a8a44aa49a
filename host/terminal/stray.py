"""Catches what other parts write to standard error, which would otherwise garble the live view."""

import io
import re
import sys
import threading
from collections import deque
from collections.abc import Callable

from .text import printable

_ERASE_LINE = re.compile(r"\r(?!\n)|\x1b\[2K")
_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class StrayOutput(io.TextIOBase):
    """Stands in for `sys.stderr`. Finished lines go to `on_line`; a progress bar is the unfinished one."""

    def __init__(self, on_line: Callable[[str], None], on_change: Callable[[], None]) -> None:
        self.unfinished = ""
        self.passing_through = True
        self._real = sys.stderr
        self._on_line = on_line
        self._on_change = on_change
        self._held: deque[str] = deque(maxlen=200)
        self._in_bar = False
        self._lock = threading.Lock()

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._real.encoding

    def isatty(self) -> bool:
        return True  # or no progress bar would be drawn

    def release(self) -> None:
        """Gives standard error back, with the lines that the view kept from it."""
        self.passing_through = True
        sys.stderr = self._real
        self._real.writelines(f"{line}\n" for line in list(self._held))

    def write(self, text: str) -> int:
        if self.passing_through:
            self._real.write(text)
            self._real.flush()
        with self._lock:
            *finished, unfinished = (self.unfinished + text).split("\n")
            self.unfinished = _visible(unfinished)
            # A progress bar hides the cursor while it runs, and its last state is not worth keeping.
            self._in_bar = self._in_bar or _HIDE_CURSOR in text
            for line in filter(str.strip, map(_visible, () if self._in_bar else finished)):
                self._on_line(line)
                if not self.passing_through:
                    self._held.append(line)
            self._in_bar = self._in_bar and _SHOW_CURSOR not in text
        self._on_change()
        return len(text)


def _visible(line: str) -> str:
    return printable(_ESCAPE.sub("", _ERASE_LINE.split(line.removesuffix("\r"))[-1]))
