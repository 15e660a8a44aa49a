"""Choices that are remembered for next time."""

import contextlib
import difflib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from ..downloads import catalogue
from ..language.names import clean_names
from ..language.requests import Verbosity
from .codec import from_json, to_json
from .home import home
from .house import House, check_house
from .stored import DAMAGE, Document, ignoring, read_document, rewrite

VERSION = 1


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...] = ()
    house: House = field(default_factory=House)
    input_device: str | None = None
    output_device: str | None = None
    voice: str | None = None
    volume: float = 1.0
    speed: float = 1.0
    verbosity: Verbosity = "normal"
    whisper_size: str | None = None
    # Names, as the sound check heard them.
    heard_as: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


class SettingsFile:
    def __init__(self, on_trouble: Callable[[str], None], *, read_only: bool = False) -> None:
        self._path = home() / "settings.json"
        self._read_only = read_only
        self._unsaved: Document = {}
        self.current = Settings()
        try:
            stored = read_document(self._path, VERSION) or {}
            self.current = _parse(stored)
        except (OSError, *DAMAGE) as error:
            on_trouble(
                f"{ignoring(self._path, error)} Delete it, or mend it, to have choices remembered again."
            )
        else:
            if unknown := ", ".join(islice(_unknown_keys(stored, to_json(self.current)), 5)):
                on_trouble(
                    f"{self._path} has unknown keys: {unknown}. "
                    "No choices are saved until it is mended. Delete it to start afresh."
                )

    def remember(self, **changes: Any) -> None:
        """Saves only what has changed, so that another host's choices stay."""
        before, self.current = self.current, replace(self.current, **changes)
        if self.current != before:
            old = to_json(before)
            self._unsaved |= {key: value for key, value in to_json(self.current).items() if value != old[key]}
        if self._unsaved and not self._read_only:
            # The journal reports a disk that cannot be written. A damaged file may be mendable, so it stays.
            with contextlib.suppress(OSError, *DAMAGE):
                rewrite(self._path, VERSION, self._merged)
                self._unsaved = {}

    def _merged(self) -> Document:
        stored = read_document(self._path, VERSION) or {}
        found: Document = to_json(_parse(stored))
        if any(_unknown_keys(stored, found)):
            raise ValueError("saving would erase a misspelt key")
        return found | self._unsaved | {"heard_as": found["heard_as"] | self._unsaved.get("heard_as", {})}


def _unknown_keys(stored: Any, known: Any) -> Iterator[str]:
    """At any depth, each with the nearest spelling."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            if key in known:
                yield from _unknown_keys(value, known[key])
            else:
                near = difflib.get_close_matches(key[:40].lower(), known, n=1)
                yield repr(key[:40]) + (f" (did you mean {near[0]}?)" if near else "")
    elif isinstance(stored, list):
        for pair in zip(stored, known, strict=False):
            yield from _unknown_keys(*pair)


def _parse(values: Document) -> Settings:
    settings = from_json(Settings, values)
    check_house(settings.house)
    clean_names(settings.players)
    if not (0 < settings.volume < 10 and 0 < settings.speed < 10):
        raise ValueError("impossible volume or speed")
    sizes = [name.removeprefix("whisper-") for name in catalogue.models() if name.startswith("whisper-")]
    if settings.whisper_size not in (None, *sizes):
        raise ValueError(f"whisper_size is {settings.whisper_size!r:.20}: use {' or '.join(sizes)}")
    return replace(settings, house=settings.house.with_every_game())
