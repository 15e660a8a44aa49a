"""Before a night has begun: what is on offer, and the two ways to begin. Terminal and screen share it."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..errors import UserError
from ..game.state import Phase
from ..language.names import clean_names
from ..storage.house import House
from ..storage.journal import Journal, saved_nights
from ..storage.saved_night import Night, Setup, begin, read_night
from ..storage.settings import SettingsFile
from .host import Host
from .notices import Changed, Notices

RECENT_HOURS = 12


class Lobby:
    def __init__(
        self,
        notices: Notices,
        settings: SettingsFile,
        house: House,
        make_host: Callable[[Night, Journal], Host],
    ) -> None:
        self.notices = notices
        self.house = house  # the rules on offer
        self.players = settings.current.players  # the names on offer
        self.unfinished: tuple[Path, Night] | None = None
        self.host: Host | None = None
        self.on_open: Callable[[Host], None] = Host.greet
        self._settings = settings
        self._make_host = make_host
        self._journal = Journal(notices.trouble)

    def look_for_unfinished(self) -> None:
        for path in saved_nights()[:1]:
            try:
                night = read_night(path)
            except UserError as error:
                self.notices.trouble(str(error))
                return
            last = night.history.last
            if (
                last
                and last.state.phase is not Phase.GAME_OVER
                and time.time() - last.time < RECENT_HOURS * 3600
            ):
                self.unfinished = path, night

    def start(self, names: Sequence[str], house: House) -> None:
        """Raises UserError for names or rules that cannot be played."""
        if self.host is None:
            night = begin(Setup(clean_names(names), house, time.time()))
            self._journal.start(night.setup)
            self._settings.remember(players=night.setup.players, house=house)
            self._open(night)

    def resume(self) -> None:
        """Carries on with the night played last. Raises UserError when it cannot."""
        if self.host is None:
            paths = [self.unfinished[0]] if self.unfinished else saved_nights()
            if not paths:
                raise UserError("There is no saved game to resume. Start one with: pyramid-host play NAME...")
            self._open(self._journal.resume(paths[0]))

    def close(self) -> None:
        self._journal.close()
        if self.host:
            state = self.host.state
            self._settings.remember(players=tuple(state.players[seat].name for seat in state.playing))

    def _open(self, night: Night) -> None:
        self.host = self._make_host(night, self._journal)
        self.on_open(self.host)
        self.notices.send(Changed())
