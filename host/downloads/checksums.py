"""The list that a folder keeps of its own files, as they were when it was made."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

NAME = "checksums.json"


def measure(folder: Path) -> dict[str, str | None]:
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): _sha256(path) for path in files}


def write(folder: Path, checksums: Mapping[str, str | None]) -> None:
    (folder / NAME).write_text(json.dumps(checksums, indent=1), encoding="utf-8")


def changed(folder: Path, published: Mapping[str, str] | None = None) -> list[str]:
    """The files that are missing or differ. `published` checksums overrule the folder's own."""
    try:
        checksums = dict(json.loads((folder / NAME).read_bytes())) | dict(published or {})
    except (OSError, ValueError, TypeError):
        return [NAME]
    return [path for path, checksum in checksums.items() if _sha256(folder / path) != checksum]


def _sha256(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None
