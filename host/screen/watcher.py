"""Follows the host's notices on the loop, and hands on a sight after each turn."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..game.commands import Command
from ..game.state import Phase
from ..table.host import Host
from ..table.lobby import Lobby
from ..table.notices import Changed, Happened, Heard, Notice, Said, Trouble
from .markup import as_html
from .recap import recap
from .setup import setup_view
from .sight import Json, Sight
from .words import Words

SIGHTS_KEPT = 500  # a tap on an older one is simply too late


@dataclass(frozen=True)
class Shown:
    sight: Sight
    tapped: set[tuple[int | None, Command]] = field(default_factory=set)  # by whom, and what


class Watcher:
    def __init__(
        self, lobby: Lobby, on_sight: Callable[[Sight | Json], None], on_trouble: Callable[[str], None]
    ) -> None:
        self.shown: dict[int, Shown] = {}
        self._lobby = lobby
        self._on_sight = on_sight
        self._on_trouble = on_trouble
        self._number = self._turn = 0
        self._saying: list[str] = []
        self._said = ""
        self._heard: Heard | None = None
        self._recap_asked = False
        self._recap: tuple[int, str] | None = None  # and the turn that it is of
        lobby.notices.subscribe(self._notice)

    def look(self) -> None:
        if self._lobby.host is None:
            self._on_sight(setup_view(self._lobby))
            return
        self._number += 1
        sight = self.take_sight(self._lobby.host)
        self.shown[sight.number] = Shown(sight)
        self.shown.pop(sight.number - SIGHTS_KEPT, None)
        self._on_sight(sight)

    def take_sight(self, host: Host) -> Sight:
        history, attention, words = host.night.history, host.attention, Words(host.night.setup.house)
        wants_recap = self._recap_asked or host.state.phase is Phase.GAME_OVER
        if wants_recap and (self._recap is None or self._recap[0] != self._turn):
            self._recap = self._turn, as_html(recap(history, words))
        return Sight(
            number=self._number,
            turn=self._turn,
            state=host.state,
            last=history.last,
            can_redo=history.can_redo,
            expected=host.expected(),
            question=attention.question,
            paused=attention.paused,
            mode=attention.mode,
            verbosity=host.script.verbosity,
            examples=tuple(host.examples()),
            said=self._said,
            heard=self._heard,
            recap=self._recap[1] if wants_recap and self._recap else None,
            words=words,
        )

    def _notice(self, notice: Notice) -> None:
        match notice:
            case Heard(verdict, command):
                self._heard = notice
                if verdict != "ignore":
                    self._recap_asked = verdict == "act" and command == "recap"
            case Said(text):
                self._saying.append(text)
            case Happened():
                self._turn += 1
            case Trouble(text):
                self._on_trouble(text)
            case Changed():
                self._said = " ".join(self._saying) or self._said
                self._saying.clear()
                self.look()
