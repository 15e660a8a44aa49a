"""Before a night has begun: what is on offer, and the two ways to begin. Terminal and screen share it."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..errors import UserError
from ..game.state import Phase
from ..language.names import clean_names
from ..language.words import plain_words
from ..storage.house import House
from ..storage.journal import Journal, played_nights, saved_nights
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
        try:
            self.unfinished = _unfinished()
        except UserError as error:
            self.notices.trouble(str(error))

    def start(self, names: Sequence[str], house: House) -> None:
        """Raises UserError for names or rules that cannot be played."""
        if self.host is None:
            night = begin(Setup(clean_names(names), house, time.time()))
            self._journal.start(night.setup)
            self._settings.remember(players=night.setup.players, house=house)
            self._open(night)

    def resume(self, names: Sequence[str] = ()) -> None:
        """Carries on with the night played last, if it had these players. Raises UserError when it cannot."""
        if self.host is None:
            night = self._journal.resume(self.unfinished[0] if self.unfinished else _night_to_resume())
            seated = [player.name for player in night.history.state.players]
            if not set(map(plain_words, names)) <= set(map(plain_words, (*seated, *night.setup.players))):
                self._journal.close()
                raise UserError(
                    f"The saved game is for {', '.join(seated)}. "
                    "Leave out the names to carry on with it, or leave out --resume to start a new one."
                )
            self._open(night)

    def close(self) -> None:
        self._journal.close()
        if self.host:
            state = self.host.state
            self._settings.remember(players=tuple(state.players[seat].name for seat in state.playing))

    def _open(self, night: Night) -> None:
        self.host = self._make_host(night, self._journal)
        self.on_open(self.host)
        self.notices.send(Changed())


def _unfinished() -> tuple[Path, Night] | None:
    for path in played_nights()[:1]:
        if _is_recent(path):
            night = read_night(path)
            if night.history.state.phase is not Phase.GAME_OVER:
                return path, night
    return None


def _night_to_resume() -> Path:
    saved = saved_nights()
    if not saved:
        raise UserError("There is no saved game to resume. Start one with: pyramid-host play NAME...")
    # After a crash, it is easy to start a new night by mistake. That must not hide the real one.
    if saved[:1] != played_nights()[:1] and (unfinished := _unfinished()):
        return unfinished[0]
    return saved[0]


def _is_recent(path: Path) -> bool:
    return time.time() - path.stat().st_mtime < RECENT_HOURS * 3600
