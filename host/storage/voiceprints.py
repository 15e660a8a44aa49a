"""The voices that a table has asked to have remembered. Nothing else ever stores one."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import UserError
from .home import home
from .stored import DAMAGE, Document, ignoring, read_document, rewrite

VERSION = 1

Stored = tuple[tuple[float, ...], float, float, float, str]  # the fields of a voiceprint


def path() -> Path:
    return home() / "voices.json"


def read() -> dict[str, Stored]:
    """Raises UserError for a file that is damaged, or a newer host's."""
    try:
        stored = read_document(path(), VERSION)
        return {} if stored is None else {name: _checked(**voice) for name, voice in stored["voices"].items()}
    except (OSError, *DAMAGE) as error:
        raise UserError(f"{ignoring(path(), error)} To remove it, say: forget our voices.") from None


def add(voices: Mapping[str, Stored]) -> None:
    """Friends who are not here tonight stay remembered. Raises UserError when it cannot be done."""
    fields = ("values", "seconds", "clarity", "commonness", "head")

    def merged() -> Document:
        known = {**read(), **voices}
        return {"voices": {name: dict(zip(fields, voice, strict=True)) for name, voice in known.items()}}

    try:
        rewrite(path(), VERSION, merged)
    except OSError as error:
        raise UserError(f"Cannot write {path()} ({error.strerror}). Make room, and ask again.") from None


def forget() -> None:
    try:
        for file in (path(), path().with_suffix(".part")):
            file.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot remove {path()} ({error.strerror}). Delete it by hand.") from None


def _checked(values: Any, seconds: Any, clarity: Any, commonness: Any, head: Any) -> Stored:
    numbers = tuple(map(float, values))
    if not (
        all(map(math.isfinite, (*numbers, seconds, clarity, commonness))) and any(numbers) and seconds > 0
    ):
        raise ValueError("impossible numbers")
    return numbers, seconds, clarity, commonness, str(head)
