"""What the host tells its outputs: the voice, the terminal, the screen and `--json`."""

from collections.abc import Callable
from dataclasses import dataclass

from ..game.events import Event
from ..language.remarks import Flourish
from ..reading.verdict import Verdict


@dataclass(frozen=True)
class Heard:
    verdict: Verdict
    command: str | None  # in its canonical form
    text: str  # as typed or transcribed; empty for a tap
    speaker: str | None = None  # a player's name
    unclear: str = ""  # for an ignored line that was plainly a try at a move: what the host asks back


@dataclass(frozen=True)
class Said:
    text: str
    keep: bool = False  # says who drinks, so a summary takes its place if it is cut short
    aloud: bool = True
    in_full: bool = False  # no interruption cuts it short
    remark: bool = False  # for a lull, and dropped if none comes


@dataclass(frozen=True)
class Forbidden:
    """The command just heard changed nothing. The explanation is also `Said`."""

    text: str


@dataclass(frozen=True)
class Interrupted:
    """The table has spoken, so whatever the host is saying gives way."""

    retract: bool = False  # even who drinks, which is no longer true


@dataclass(frozen=True)
class Happened:
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Celebrated:
    """The move that has just happened is a big moment."""

    flourish: Flourish


@dataclass(frozen=True)
class Counted:
    seconds_left: int  # of a countdown; 0 once it is over


@dataclass(frozen=True)
class Trouble:
    text: str


@dataclass(frozen=True)
class Changed:
    """A turn is over: views should be drawn again."""


Notice = Heard | Said | Forbidden | Interrupted | Happened | Celebrated | Counted | Trouble | Changed


class Notices:
    def __init__(self) -> None:
        self._subscribers: list[Callable[[Notice], None]] = []

    def subscribe(self, subscriber: Callable[[Notice], None]) -> None:
        """Subscribers are called by the loop that owns the game, and must not block."""
        self._subscribers.append(subscriber)

    def send(self, notice: Notice) -> None:
        for subscriber in self._subscribers:
            subscriber(notice)

    def trouble(self, text: str) -> None:
        self.send(Trouble(text))

    def announce(self, text: str) -> None:
        """For what the table must know, even if nobody is looking at the screen."""
        self.send(Trouble(text))
        self.send(Said(text.replace(" > ", ", "), in_full=True))  # a voice would read a menu's arrows out
        self.send(Changed())
