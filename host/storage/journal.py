"""Keeps a night's file up to date: every command is on disk before it is announced."""

import contextlib
import os
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from ..errors import UserError
from ..game.commands import Command
from ..game.history import Half
from .home import nights_folder
from .lock import Locked, lock
from .nights import put_first
from .saved_night import Night, Setup, command_line, header_line, read_night

_RETRY_SECONDS = 2


class Journal:
    """When the disk fails, it warns once, keeps the lines in memory, and writes them when it can."""

    def __init__(self, on_trouble: Callable[[str], None]) -> None:
        self.path: Path | None = None
        self._on_trouble = on_trouble
        self._held: BinaryIO | None = None  # open for as long as the night is ours
        self._saved_bytes = 0
        self._unsaved = bytearray()
        self._started = 0.0
        self._failed_at: float | None = None

    def start(self, setup: Setup) -> None:
        self._started = setup.started
        self._unsaved += header_line(setup)
        self._save()

    def resume(self, path: Path) -> Night:
        try:
            self._held = lock(path)
            night = read_night(path)
        except Locked:
            raise UserError(
                f"Another host is playing {path.name}. Close it first, or start a new game."
            ) from None
        except OSError as error:
            raise UserError(f"Cannot read the saved game {path}: {error.strerror}.") from None
        except UserError:
            self.close()
            raise
        self.path, self._saved_bytes, self._started = path, night.intact_bytes, night.setup.started
        self._held.seek(night.intact_bytes - 1)
        if self._held.read(1) != b"\n":
            self._unsaved += b"\n"
        return night

    def record(self, command: Command, time: float, half: Half = None) -> None:
        self._unsaved += command_line(command, time, half)
        self._save()

    def tick(self) -> None:
        """Room may be made on the disk while nobody is playing."""
        if self._failed_at is not None and monotonic() - self._failed_at >= _RETRY_SECONDS:
            self._save()

    def close(self) -> None:
        if self._failed_at is not None:
            self._save()
        if self._failed_at is not None:
            lost = "The end of this night" if self._saved_bytes else "This night"
            self._on_trouble(f"{lost} is not saved, because {nights_folder()} still cannot be written.")
        if self._held:
            self._held.close()
        self.path, self._held, self._failed_at, self._saved_bytes = None, None, None, 0
        self._unsaved.clear()

    def _save(self) -> None:
        try:
            self._rescue_if_deleted()
            self.path = self.path or self._create()
            self._held = self._held or lock(self.path)
            with self.path.open("r+b") as file:
                file.truncate(self._saved_bytes)  # drops a torn line
                file.seek(self._saved_bytes)
                file.write(self._unsaved)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self._failed(error)
            return
        self._saved_bytes += len(self._unsaved)
        self._unsaved.clear()
        if self._failed_at is not None:
            self._failed_at = None
            self._on_trouble("The disk can be written again, and the whole night is saved.")

    def _rescue_if_deleted(self) -> None:
        """What is still open can still be read, so the night moves to a new file."""
        if self._held and self.path and not self.path.exists():
            self._held.seek(0)
            self._unsaved[:0] = self._held.read(self._saved_bytes)
            self._held.close()
            self.path, self._held, self._saved_bytes = None, None, 0

    def _create(self) -> Path:
        folder = nights_folder()
        folder.mkdir(parents=True, exist_ok=True)
        stamp = datetime.fromtimestamp(self._started).strftime("%Y-%m-%d-%H%M%S")
        for attempt in count(1):
            path = folder / (f"{stamp}.jsonl" if attempt == 1 else f"{stamp}-{attempt}.jsonl")
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        _sync_folder(folder)
        put_first(path)
        return path

    def _failed(self, error: OSError) -> None:
        is_news, self._failed_at = self._failed_at is None, monotonic()
        if is_news:
            self._on_trouble(
                f"Cannot save the game in {nights_folder()} ({error.strerror}). Play goes on, but may not be "
                "resumable: free some space, or set PYRAMID_HOST_HOME to a folder that can be written."
            )


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and does not need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
