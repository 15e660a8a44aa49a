"""A host in this process, with the screen's snapshots of it and no server."""

import json

from pyramid_host.screen.messages import Envelope
from pyramid_host.screen.snapshots import Snapshots
from pyramid_host.screen.taps import Taps
from pyramid_host.storage.house import House
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.notices import Notices


def empty_lobby(saving=False):
    notices = Notices()
    settings = SettingsFile(notices.trouble)

    def make_host(night, journal):
        return Host(night, notices, settings, journal if saving else None)

    return Lobby(notices, settings, settings.current.house, make_host)


def parts_of(view):
    if isinstance(view, dict):
        yield view
    for inner in view.values() if isinstance(view, dict) else view if isinstance(view, list | tuple) else ():
        yield from parts_of(inner)


def labelled(view, label):
    return next(part for part in parts_of(view) if part.get("label") == label)


class Watched:
    """With no names, it stays on the set-up page."""

    def __init__(self, script="", house=None, names=("Alice", "Bob", "Carol", "Dave"), saving=False):
        self.lobby = empty_lobby(saving)
        snapshots = Snapshots(self.lobby, lambda now: setattr(self, "now", now), print)
        self._taps = Taps(self.lobby, snapshots)
        if names:
            self.lobby.start(names, house or House().with_rules(rows=2))
            self.play(script)
        else:
            self.lobby.look_for_recent()
            snapshots.publish()

    @property
    def host(self):
        return self.lobby.host

    def play(self, script):
        """Lines separated by semicolons."""
        for line in script.split(";"):
            assert self.host.type(line), line

    def tap(self, tap, seat=None):
        return self._taps.carry_out(tap, is_phone=seat is not None, seat=seat)

    def read(self, message):
        return Envelope(None, getattr(self.now, "number", 0), 0.0, json.loads(json.dumps(message))).read()

    def send(self, **message):
        return self.tap(self.read(message))

    def press(self, view, label):
        self.send(**labelled(view, label)["tap"])

    def sheet(self, name):
        return self._taps.sheet_maker(name)()
