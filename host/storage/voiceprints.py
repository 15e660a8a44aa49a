"""The voices that a table has asked to have remembered. Nothing else ever stores one."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import UserError
from .home import home

VERSION = 1
_MOST_BYTES = 5_000_000

Stored = tuple[tuple[float, ...], float, float, float, str]  # the fields of a voiceprint


def path() -> Path:
    return home() / "voices.json"


def read() -> dict[str, Stored]:
    """Raises UserError for a file that is damaged, or a newer host's."""
    try:
        with path().open("rb") as file:
            stored = json.loads(file.read(_MOST_BYTES))
        if stored["version"] != VERSION:
            raise ValueError("written by a newer version")
        return {name: _checked(**voice) for name, voice in stored["voices"].items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(f"Ignoring {path()} ({error!s:.80}). To remove it, say: forget our voices.") from None


def add(voices: Mapping[str, Stored]) -> None:
    """Friends who are not here tonight stay remembered. Raises UserError when it cannot be done."""
    fields = ("values", "seconds", "clarity", "commonness", "head")
    stored = {name: dict(zip(fields, voice, strict=True)) for name, voice in {**read(), **voices}.items()}
    draft = path().with_suffix(".part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_text(json.dumps({"version": VERSION, "voices": stored}), encoding="utf-8")
        draft.replace(path())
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
