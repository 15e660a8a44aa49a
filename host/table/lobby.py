"""Before a night has begun: the choices so far, and the two ways to begin.

The page, the terminal and the voice all change the same choices.
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..errors import UserError
from ..game.rules import MAX_PLAYERS
from ..language.names import clean_name, clean_names
from ..language.words import plain_words
from ..storage.house import House, check_player_count
from ..storage.journal import Journal
from ..storage.nights import night_numbered, played_nights, put_first, saved_nights
from ..storage.rules_file import unused_names
from ..storage.saved_night import Night, Setup, begin, read_night
from ..storage.settings import SettingsFile
from .host import Host
from .notices import Changed, Happened, Notice, Notices

RECENT_HOURS = 12
MAX_RECENT = 3


class Lobby:
    def __init__(
        self,
        notices: Notices,
        settings: SettingsFile,
        house: House,
        make_host: Callable[[Night, Journal], Host],
    ) -> None:
        self.notices = notices
        self.house = house
        self.players = settings.current.players
        self.last_time = settings.current  # what the choices began as
        self.former_names: dict[str, str] = {}  # of those who have been renamed
        self.recent: list[tuple[Path, Night]] = []
        self.host: Host | None = None
        self.on_open: Callable[[Host], None] = Host.greet
        self.on_rename: Callable[[str, str], None] = lambda old, new: None
        self._settings = settings
        self._make_host = make_host
        self._journal = Journal(notices.trouble)
        notices.subscribe(self._notice)

    @property
    def playing(self) -> Path | None:
        """The file of the night that is on."""
        return self._journal.path

    def look_for_recent(self) -> None:
        """Finds the nights to offer, whether or not their last game was finished."""
        self.recent = []
        for path in filter(_is_recent, played_nights()[:MAX_RECENT]):
            try:
                self.recent.append((path, read_night(path)))
            except UserError as error:
                self.notices.trouble(str(error))

    def seat(self, names: Sequence[str]) -> None:
        """Raises UserError for names that cannot be played with. Too few may still become enough."""
        if len(names) > MAX_PLAYERS:
            check_player_count(len(names))
        self.players = clean_names(names)
        self.notices.send(Changed())

    def rename(self, old: str, new: str) -> None:
        self.players = clean_names([new if name == old else name for name in self.players])
        self.former_names[clean_name(new)] = self.former_names.pop(old, old)
        self.on_rename(old, clean_name(new))
        self.notices.send(Changed())

    def choose(self, house: House) -> None:
        self.house = house
        self.notices.send(Changed())

    def start(self, names: Sequence[str], house: House) -> None:
        """Raises UserError for names or rules that cannot be played."""
        if self.host is None:
            self.start_another(names, house)

    def start_another(self, names: Sequence[str], house: House) -> None:
        """Leaves any night that is on, which stays saved. Raises UserError, and then plays on."""
        night = begin(Setup(clean_names(names), house, time.time()))
        self._journal.close()
        self._journal.start(night.setup)
        if remark := unused_names(house.wording, night.setup.players):
            self.notices.trouble(remark)
        self._open(night)

    def resume(self, names: Sequence[str] = (), number: int | None = None) -> None:
        """Carries on with a night, if it had these players. Raises UserError when it cannot.

        `number` is its place in `pyramid-host nights`. Without one, it is the night played last.
        """
        if number is not None:
            self.take_up(night_numbered(number), names)
        else:
            self.take_up(self.recent[0][0] if self.recent else _last_night(), names)

    def take_up(self, path: Path, names: Sequence[str] = ()) -> None:
        if self.host is None:
            night = self._journal.resume(path)
            seated = [player.name for player in night.history.state.players]
            if not set(map(plain_words, names)) <= set(map(plain_words, (*seated, *night.setup.players))):
                self._journal.close()
                raise UserError(
                    f"The saved game is for {', '.join(seated)}. "
                    "Leave out the names to carry on with it, or leave out --resume to start a new one."
                )
            put_first(path)
            self._open(night)

    def switch_to(self, path: Path) -> None:
        """Leaves the night that is on, which stays saved. Raises UserError, and then plays on."""
        journal = Journal(self.notices.trouble)
        night = journal.resume(path)
        self._journal.close()
        self._journal = journal
        put_first(path)
        self._open(night)

    def close(self) -> None:
        self._journal.close()

    def _notice(self, notice: Notice) -> None:
        if isinstance(notice, Happened):
            self._remember_the_table()

    def _remember_the_table(self) -> None:
        """At every change, since the host may be killed at any time."""
        if self.host:
            state = self.host.state
            players = tuple(state.players[seat].name for seat in state.playing)
            self._settings.remember(players=players, house=self.host.night.house)

    def _open(self, night: Night) -> None:
        self.host = self._make_host(night, self._journal)
        self._remember_the_table()
        self.on_open(self.host)
        self.notices.send(Changed())


def _last_night() -> Path:
    saved, played = saved_nights(), played_nights()
    if not saved:
        raise UserError("There is no saved game to resume. Start one with: pyramid-host play NAME...")
    # After a crash, it is easy to start a new night by mistake. That must not hide the real one.
    return played[0] if played and _is_recent(played[0]) else saved[0]


def _is_recent(path: Path) -> bool:
    return time.time() - path.stat().st_mtime < RECENT_HOURS * 3600
