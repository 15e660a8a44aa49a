"""Whether a folder's files are what they should be. That alone says when a folder is finished.

Nothing is made elsewhere and then moved into place: Windows refuses to move what a virus scanner is
reading (briefcase issue 1780).
"""

import hashlib
import json
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

NAME = "checksums.json"
_LOCK = ".lock"
_SETTLED_SECONDS = 2  # until then a file can change again and keep its time


def write(folder: Path, paths: list[Path]) -> None:
    """Lists the files as they are now."""
    checksums = {path.relative_to(folder).as_posix(): sha256(path) for path in paths}
    (folder / NAME).write_text(json.dumps(checksums, indent=1), encoding="utf-8")


def changed(folder: Path, published: Mapping[str, str] | None = None) -> list[str]:
    """The files that are missing, or differ from the `published` checksums or else the folder's own."""
    try:
        checksums = published or dict(json.loads((folder / NAME).read_bytes()))
        return [path for path, checksum in checksums.items() if sha256(folder / path) != checksum]
    except (OSError, ValueError, TypeError):
        return [NAME]


def one_writer(folder: Path) -> AbstractContextManager[object]:
    """Waits for any other host that is filling this folder."""
    from filelock import FileLock  # slow to import

    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / _LOCK)


def sha256(path: Path) -> str | None:
    """A process reads a file only once, unless it changes."""
    try:
        found = path.stat()
        is_settled = time.time() - found.st_mtime > _SETTLED_SECONDS
        return _remembered(path, found.st_size, found.st_mtime_ns) if is_settled else _measured(path)
    except OSError:
        return None


@cache
def _remembered(path: Path, *_stamp: int) -> str:
    return _measured(path)


def _measured(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
