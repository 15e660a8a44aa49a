"""Copies of a model that were converted on this computer. They lie in its folder, as converted-KEY/."""

import logging
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from . import checksums

_KEPT_UNUSED_SECONDS = 24 * 3600  # another release on this computer may be using its own
_LEFTOVERS = ("converted-*", "converting-*", "onnx-*")

_log = logging.getLogger(__name__)


def copy_of(source: Path, cache: Path, key: str, convert: Callable[[Path], None]) -> Path:
    """A whole copy, checked each time, because a damaged one runs without complaint and hears nothing.

    `key` stands for everything that goes into it. `convert` fills an empty folder, when that is needed.
    """
    copy = cache / f"converted-{key}"
    if copy.is_dir() and (damaged := checksums.changed(copy)):
        _log.warning("Converting again, because %s has damaged files: %s", copy, damaged)
        shutil.rmtree(copy)
    with suppress(OSError):
        os.utime(copy)
    _sweep(cache)
    if not copy.is_dir():
        if source == cache and (damaged := checksums.changed(source)):  # a user's own folder has no checksums
            raise ValueError(f"{', '.join(damaged)} is damaged")
        _make(copy, convert)
    return copy


def damaged_files(cache: Path) -> list[Path]:
    return [copy / name for copy in sorted(cache.glob("converted-*")) for name in checksums.changed(copy)]


def drop_damaged(cache: Path) -> None:
    """The next game converts the model again."""
    for copy in {path.parent for path in damaged_files(cache)}:
        shutil.rmtree(copy)


def _make(copy: Path, convert: Callable[[Path], None]) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=copy.parent, prefix="converting-"))
    try:
        convert(draft)
        checksums.write(draft, checksums.measure(draft))
        draft.rename(copy)
    except OSError:
        if not copy.is_dir():  # otherwise another host got there first
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _sweep(cache: Path) -> None:
    for folder in [folder for pattern in _LEFTOVERS for folder in cache.glob(pattern)]:
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEPT_UNUSED_SECONDS:
                shutil.rmtree(folder)
