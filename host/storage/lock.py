"""A lock that the system drops when its process dies, so that a crash never leaves a stale one."""

import errno
import sys
from pathlib import Path
from typing import BinaryIO

_HELD_BY_ANOTHER = (errno.EACCES, errno.EAGAIN)


class Locked(OSError):
    pass


def lock(path: Path, *, wait: bool = False) -> BinaryIO:
    """The lock lasts until the file is closed. It stops no one from reading or writing."""
    file = path.open("rb", buffering=0)
    try:
        _take(file, wait)
    except OSError as error:
        if error.errno in _HELD_BY_ANOTHER:
            file.close()
            raise Locked(error.errno, "another host has it") from None
        # Some network drives have no locks, and playing without one is better than not playing.
    return file


if sys.platform == "win32":
    import msvcrt

    def _take(file: BinaryIO, wait: bool) -> None:
        file.seek(2**30)  # Windows blocks access to locked bytes, so take one far past the end
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(file: BinaryIO, wait: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
