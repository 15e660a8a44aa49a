"""Opens a page in the desktop's browser."""

import contextlib
import os
import subprocess
import sys
import threading


def open_in_browser(url: str) -> None:
    """Not through `webbrowser`, which may take over the terminal with a text browser, or print to it."""
    threading.Thread(target=_open, args=(url,), daemon=True).start()


def _open(url: str) -> None:
    with contextlib.suppress(OSError):  # the terminal shows the address anyway
        if sys.platform == "win32":
            os.startfile(url)
        elif sys.platform == "darwin":
            _run_quietly("open", url)
        elif os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            _run_quietly("xdg-open", url)


def _run_quietly(*command: str) -> None:
    nowhere = subprocess.DEVNULL
    # A session of its own, so that Ctrl-C in the terminal does not close the browser too.
    subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
