"""A small log of what went wrong. Any module may write to it, but never audio or words that were heard."""

import logging
import sys
import threading
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from .home import home

MOST_BYTES = 200_000  # in the log, and in the one older part that is kept beside it


def log_path() -> Path:
    return home() / "log.txt"


def start_log() -> None:
    """Takes our own notes, libraries' warnings and uncaught errors. The file appears with its first line."""
    logging.raiseExceptions = False  # the disk may be full
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
        handlers=[_LogFile(log_path(), "a", MOST_BYTES, 1, "utf-8", delay=True, errors="replace")],
    )
    logging.getLogger("pyramid_host").setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: _uncaught(error)
    threading.excepthook = lambda failure: _uncaught(failure.exc_value)


class _LogFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()


def _uncaught(error: BaseException | None) -> None:
    if error is not None and not isinstance(error, SystemExit):
        logging.getLogger(__name__).critical("In %s", threading.current_thread().name, exc_info=error)
        sys.__excepthook__(type(error), error, error.__traceback__)
