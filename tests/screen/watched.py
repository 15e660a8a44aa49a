"""A host in this process, with the screen's watcher on it and no server."""

from pyramid_host.screen.taps import carry_out
from pyramid_host.screen.watcher import Watcher
from pyramid_host.storage.house import House
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.notices import Notices


def empty_lobby():
    notices = Notices()
    settings = SettingsFile(notices.trouble)
    return Lobby(notices, settings, House(), lambda night, _journal: Host(night, notices, settings))


class Watched:
    def __init__(self, script="", house=None, names=("Alice", "Bob", "Carol", "Dave")):
        self.lobby = empty_lobby()
        self._watcher = Watcher(self.lobby, lambda sight: setattr(self, "sight", sight), print)
        self.lobby.start(names, house or House().with_rules(rows=2))
        self.host = self.lobby.host
        self.play(script)

    def play(self, script):
        """Lines separated by semicolons."""
        for line in script.split(";"):
            assert self.host.type(line), line

    def tap(self, tap, seat=None):
        carry_out(tap, seat, self.lobby, self._watcher)
