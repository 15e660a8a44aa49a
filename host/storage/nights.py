"""Which nights are saved, and in what order they were played.

A laptop's clock can go back, so the order is written down: `order.txt` names the nights, the latest first.
"""

import contextlib
import heapq
from pathlib import Path

from ..errors import UserError
from .home import home, nights_folder
from .saved_night import MAX_BYTES


def saved_nights() -> list[Path]:
    """The one played last comes first. One that the order lacks, such as a copy, goes by its file's time."""
    times = {}
    with contextlib.suppress(OSError):
        for path in nights_folder().glob("*.jsonl"):
            with contextlib.suppress(OSError):  # one broken link must not hide the rest
                if (status := path.stat()).st_size:
                    times[path] = status.st_mtime_ns
    listed = [path for path in _written_order() if path in times]
    others = sorted(times.keys() - set(listed), key=lambda path: (times[path], path.stem), reverse=True)
    return list(heapq.merge(others, listed, key=times.__getitem__, reverse=True))


def played_nights() -> list[Path]:
    """As `nights` numbers them: without those that were set up and then dropped before the first command."""
    return [path for path in saved_nights() if _has_commands(path)]


def night_numbered(number: int) -> Path:
    played = played_nights()
    if not 1 <= number <= len(played):
        raise UserError(f"There is no night {number}. `pyramid-host nights` lists the {len(played)} saved.")
    return played[number - 1]


def put_first(path: Path) -> None:
    """Notes that this night is the one played last."""
    names = dict.fromkeys(night.name for night in (path, *saved_nights()))
    draft = _order_file().with_suffix(".part")
    with contextlib.suppress(OSError):  # the files' times are nearly as good
        draft.write_text("".join(f"{name}\n" for name in names), "utf-8", errors="replace")
        draft.replace(_order_file())


def _written_order() -> list[Path]:
    try:
        names = _order_file().read_text("utf-8", errors="replace").splitlines()
    except OSError:
        return []
    return [nights_folder() / name for name in dict.fromkeys(names)]


def _order_file() -> Path:
    return home() / "order.txt"


def _has_commands(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            file.readline(MAX_BYTES)
            return bool(file.read(1))
    except OSError:
        return True  # so that reading it says what is wrong
