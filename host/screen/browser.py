"""Opens a page in the desktop's browser."""

import contextlib
import os
import subprocess
import sys


def open_in_browser(url: str) -> None:
    """Not through `webbrowser`, which may take over the terminal with a text browser, or print to it."""
    with contextlib.suppress(OSError):  # the terminal shows the address anyway
        if sys.platform == "win32":
            os.startfile(url)
        elif sys.platform == "darwin":
            _start_quietly("open", url)
        elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            _start_quietly("xdg-open", url)


def _start_quietly(*command: str) -> None:
    nowhere = subprocess.DEVNULL
    # A process group of its own, so that Ctrl-C in the terminal does not close the browser too.
    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
