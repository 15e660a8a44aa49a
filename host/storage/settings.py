"""Choices that are remembered for next time."""

import contextlib
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import UserError
from ..language.names import clean_names
from ..language.requests import Verbosity
from .codec import from_json, to_json
from .home import home
from .house import House, check_house
from .text import decode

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
        self._writable = not read_only
        self.current = Settings()
        try:
            self.current = _parse(self._path.read_bytes())
        except OSError:
            pass  # nothing is remembered yet
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError, UserError) as error:
            self._writable = False  # it may be a newer host's, or mendable
            on_trouble(f"Ignoring {self._path} ({error!s:.80}). Delete it to have choices remembered again.")

    def remember(self, **changes: Any) -> None:
        before, self.current = self.current, replace(self.current, **changes)
        if self._writable and self.current != before:
            with contextlib.suppress(OSError):  # the journal reports a disk that cannot be written
                self._path.parent.mkdir(parents=True, exist_ok=True)
                draft = self._path.with_suffix(".part")
                with draft.open("w", encoding="utf-8") as file:
                    json.dump({"version": VERSION, **to_json(self.current)}, file, indent=1)
                    file.flush()
                    os.fsync(file.fileno())  # or a flat battery can leave the new name on an empty file
                draft.replace(self._path)


def _parse(data: bytes) -> Settings:
    values = json.loads(decode(data))
    if (version := values.pop("version")) != VERSION:
        raise ValueError(f"it has format version {version!r:.20}, and this host reads {VERSION}")
    settings = from_json(Settings, values)
    check_house(settings.house)
    clean_names(settings.players)
    if not (0 < settings.volume < 10 and 0 < settings.speed < 10):
        raise ValueError("impossible volume or speed")
    return replace(settings, house=settings.house.with_every_game())
