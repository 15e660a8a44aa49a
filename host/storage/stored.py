"""What the stored formats share: the check of size and version, and a safe way to rewrite a file."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import UserError
from .lock import lock
from .text import decode

Document = dict[str, Any]
MAX_DOCUMENT_BYTES = 5_000_000
# What reading data of the wrong shape raises.
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError, UserError)


class TooNew(UserError):
    pass


def read_start(path: Path, most: int) -> bytes:
    """No more than `check_size` needs to refuse it."""
    with path.open("rb") as file:
        return file.read(most + 1)


def check_size(data: bytes, most: int) -> None:
    if len(data) > most:
        limit = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
        raise UserError(f"such a file is at most {limit}. Is this the right one?")


def check_version(version: Any, latest: int) -> int:
    if version in range(1, latest + 1):
        return int(version)
    if isinstance(version, int) and version > latest:
        raise TooNew(f"it has version {version!r:.12}, and this host reads up to {latest}: update the host.")
    raise UserError(f"version is {version!r:.20}: use {latest}.")


def read_document(path: Path, latest: int) -> Document | None:
    """A JSON object without its version, or None if there is no file. Raises OSError, or one of DAMAGE."""
    try:
        data = read_start(path, MAX_DOCUMENT_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return None
    check_size(data, MAX_DOCUMENT_BYTES)
    if not isinstance(found := json.loads(decode(data)), dict):
        raise ValueError("it must be one JSON object")
    document = {key.lower(): value for key, value in found.items()}
    check_version(document.pop("version"), latest)
    return document


def ignoring(path: Path, error: Exception) -> str:
    """The sentence that names a damaged document, and what is wrong with it."""
    cause = f"it lacks the key {error}" if isinstance(error, KeyError) else str(error)
    return f"Ignoring {path} ({cause.rstrip('.'):.120})."


def rewrite(path: Path, version: int, make: Callable[[], Document]) -> None:
    """No other host writes between `make`, which should read the file afresh, and the saving."""
    turn, draft = path.with_suffix(".lock"), path.with_suffix(".part")
    path.parent.mkdir(parents=True, exist_ok=True)
    turn.touch()
    with lock(turn, wait=True):
        text = json.dumps({"version": version, **make()}, indent=1)
        draft.touch(0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())  # or a flat battery can leave the new name on an empty file
        draft.replace(path)
