"""Keeps a night's file up to date: every command is on disk before it is announced."""

import contextlib
import os
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import UserError
from ..game.commands import Command
from .home import nights_folder
from .saved_night import Night, Setup, command_line, header_line, read_night


class Journal:
    """When the disk fails, it warns once, keeps the lines in memory, and writes them when it can."""

    def __init__(self, on_trouble: Callable[[str], None]) -> None:
        self.path: Path | None = None
        self._on_trouble = on_trouble
        self._lock: FileLock | None = None
        self._saved_bytes = 0
        self._unsaved = bytearray()
        self._started = 0.0
        self._warned = False

    def start(self, setup: Setup) -> None:
        """The file appears with the first command, so a night that never began leaves nothing behind."""
        self._started = setup.started
        self._unsaved += header_line(setup)

    def resume(self, path: Path) -> Night:
        try:
            self._lock = _locked(path)
        except Timeout:
            raise UserError(
                f"Another host is playing {path.name}. Close it first, or start a new game."
            ) from None
        except OSError as error:
            self._warn(error)
        night = read_night(path)
        self.path, self._saved_bytes = path, night.intact_bytes
        if not path.read_bytes()[: night.intact_bytes].endswith(b"\n"):
            self._unsaved += b"\n"
        return night

    def record(self, command: Command, time: float) -> None:
        self._unsaved += command_line(command, time)
        try:
            if self.path is None:
                self._create()
            else:
                self._append(self.path)
        except OSError as error:
            self._warn(error)
        else:
            self._saved_bytes += len(self._unsaved)
            self._unsaved.clear()

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _create(self) -> None:
        folder = nights_folder()
        folder.mkdir(parents=True, exist_ok=True)
        stamp = datetime.fromtimestamp(self._started).strftime("%Y-%m-%d-%H%M%S")
        for attempt in count(1):
            path = folder / (f"{stamp}.jsonl" if attempt == 1 else f"{stamp}-{attempt}.jsonl")
            with contextlib.suppress(Timeout):
                self._lock = _locked(path)
                if not path.exists():
                    break
                self._lock.release()
        # Written whole and then renamed, so that no crash can leave a night without its header.
        draft = path.with_suffix(".part")
        draft.touch()
        self._append(draft)
        self.path = draft.rename(path)
        _sync_folder(folder)

    def _append(self, path: Path) -> None:
        self._lock = self._lock or _locked(path)
        with path.open("r+b") as file:
            file.truncate(self._saved_bytes)  # drops a torn line
            file.seek(self._saved_bytes)
            file.write(self._unsaved)
            file.flush()
            os.fsync(file.fileno())

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            self._on_trouble(
                f"Cannot save the game in {nights_folder()} ({error.strerror}). Play goes on, but may not be "
                "resumable: free some space, or set PYRAMID_HOST_HOME to a folder that can be written."
            )


def saved_nights() -> list[Path]:
    """The one played last comes first."""
    try:
        return sorted(
            nights_folder().glob("*.jsonl"), key=lambda p: (p.stat().st_mtime_ns, p.stem), reverse=True
        )
    except OSError:
        return []


def _locked(path: Path) -> FileLock:
    lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
    lock.acquire()
    return lock


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and does not need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
