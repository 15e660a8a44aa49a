"""Commands that are for the host itself. They leave the game alone and are not saved."""

from dataclasses import dataclass
from typing import Literal

from ..game.commands import Command

Verbosity = Literal["brief", "normal", "chatty"]
ListenMode = Literal["open", "host", "push"]


@dataclass(frozen=True)
class Request(Command):
    pass


@dataclass(frozen=True)
class Tell(Request):
    topic: Literal["score", "repeat", "help", "rules", "recap"]


@dataclass(frozen=True)
class Pause(Request):
    pass


@dataclass(frozen=True)
class Resume(Request):
    pass


@dataclass(frozen=True)
class AdjustVoice(Request):
    change: Literal["louder", "quieter", "slower", "faster"]


@dataclass(frozen=True)
class SetVerbosity(Request):
    level: Verbosity


@dataclass(frozen=True)
class SetListening(Request):
    mode: ListenMode


@dataclass(frozen=True)
class Pick(Request):
    """The answer to "Ace or eight?" or "Jon or Don?". "Jack" can be both."""

    rank: int | None = None
    seat: int | None = None
