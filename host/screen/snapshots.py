"""Follows the host's notices on the loop, and takes a snapshot after each turn."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..game.commands import Command
from ..game.events import Undone
from ..game.state import Phase
from ..language.remarks import Flourish
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.notices import Celebrated, Changed, Counted, Forbidden, Happened, Heard, Notice, Said, Trouble
from .captions import Captions
from .markup import as_html
from .recap import recap
from .set_up import set_up_view
from .snapshot import Json, Snapshot
from .words import Words

KEPT = 500  # a tap on an older one is simply too late


@dataclass(frozen=True)
class Published:
    snapshot: Snapshot
    tapped: set[tuple[int | None, Command]] = field(default_factory=set)  # by whom, and what


class Snapshots:
    def __init__(
        self, lobby: Lobby, on_view: Callable[[Snapshot | Json], None], on_trouble: Callable[[str], None]
    ) -> None:
        self.published: dict[int, Published] = {}
        self.captions = Captions()
        self._lobby = lobby
        self._host: Host | None = None
        self._on_view = on_view
        self._on_trouble = on_trouble
        self._number = self._turn = self._recaps_asked = self._seconds_left = 0
        self._undone: Command | None = None
        self._flourish: Flourish | None = None
        self._saying: list[str] = []
        self._heard_this_turn = False
        self._recap: tuple[int, str] | None = None  # and the turn that it is of
        lobby.notices.subscribe(self._notice)

    def publish(self) -> None:
        if self._lobby.host is None:
            self._on_view(set_up_view(self._lobby, self.captions))
            return
        if self._lobby.host is not self._host:
            self._begin_night()
        self._number += 1
        snapshot = self.take(self._lobby.host)
        self.published[snapshot.number] = Published(snapshot)
        self.published.pop(snapshot.number - KEPT, None)
        self._on_view(snapshot)

    def _begin_night(self) -> None:
        self._turn += self._host is not None
        self._host, self._undone, self._flourish = self._lobby.host, None, None
        self._seconds_left = 0
        self.published.clear()

    def take(self, host: Host) -> Snapshot:
        history, attention = host.night.history, host.attention
        return Snapshot(
            number=self._number,
            turn=self._turn,
            started=host.night.setup.started,
            state=host.state,
            house=host.night.house,
            last=history.last,
            undone=self._undone,
            can_redo=history.can_redo,
            expected=host.expected(),
            question=attention.question,
            paused=attention.paused,
            mode=attention.mode,
            verbosity=host.script.verbosity,
            examples=tuple(host.examples()),
            captions=self.captions,
            recap=self.recap(host) if host.state.phase is Phase.GAME_OVER else None,
            recaps_asked=self._recaps_asked,
            seconds_left=self._seconds_left,
            flourish=self._flourish,
        )

    def recap(self, host: Host) -> str:
        if self._recap is None or self._recap[0] != self._turn:
            self._recap = self._turn, as_html(recap(host.night.history, Words(host.night.house)))
        return self._recap[1]

    def _notice(self, notice: Notice) -> None:
        match notice:
            case Heard(verdict, command):
                self.captions = self.captions.after(notice, same_turn=self._heard_this_turn)
                self._heard_this_turn = True
                self._recaps_asked += verdict == "act" and command == "recap"
            case Forbidden(text):
                self.captions = self.captions._replace(refusal=text)
            case Said(text):
                self._saying.append(text)
            case Happened(events):
                self._turn += 1
                self._undone = next((event.command for event in events if isinstance(event, Undone)), None)
                self._flourish = None
            case Celebrated(flourish):
                self._flourish = flourish
            case Counted(seconds_left):
                self._seconds_left = seconds_left
            case Trouble(text):
                self._on_trouble(text)
            case Changed():
                self.captions = self.captions._replace(said=" ".join(self._saying) or self.captions.said)
                self._saying.clear()
                self._heard_this_turn = False
                self.publish()
