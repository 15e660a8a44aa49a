"""Copies of a model that were converted on this computer. They lie in its folder, as converted-KEY/."""

import logging
import os
import shutil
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

    `key` stands for everything that goes into it. `convert` fills an empty folder from `source`, when that
    is needed.
    """
    copy = cache / f"converted-{key}"
    with suppress(OSError):
        os.utime(copy)
    _sweep(cache)
    if checksums.changed(copy):
        with checksums.one_writer(cache):
            if checksums.changed(copy):  # or another host has just made it
                _log.info("Converting %s, because %s is missing or damaged", source, copy)
                _make(copy, convert)
    return copy


def damaged_files(cache: Path) -> list[Path]:
    return [copy / name for copy in sorted(cache.glob("converted-*")) for name in checksums.changed(copy)]


def drop_damaged(cache: Path) -> None:
    """The next game converts the model again."""
    for copy in {path.parent for path in damaged_files(cache)}:
        shutil.rmtree(copy)


def _make(copy: Path, convert: Callable[[Path], None]) -> None:
    shutil.rmtree(copy, ignore_errors=True)  # what is held open is written over
    copy.mkdir(exist_ok=True)
    try:
        convert(copy)
        checksums.write(
            copy, [path for path in copy.rglob("*") if path.is_file() and path.name != checksums.NAME]
        )
    except BaseException:
        shutil.rmtree(copy, ignore_errors=True)
        raise


def _sweep(cache: Path) -> None:
    for folder in [folder for pattern in _LEFTOVERS for folder in cache.glob(pattern)]:
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEPT_UNUSED_SECONDS:
                shutil.rmtree(folder)
