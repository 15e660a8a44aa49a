"""A host in this process, with a clock that the test moves."""

from pyramid_host.storage.rules_file import parse_rules
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices, Said


class Table:
    def __init__(self, rules="", names=("Alice", "Bob", "Carol"), house=None):
        self.now = 0.0
        self.notices = []
        self.sender = notices = Notices()
        notices.subscribe(self.notices.append)
        night = begin(Setup(tuple(names), house or parse_rules(rules.encode()), 0.0))
        self.host = Host(night, notices, SettingsFile(notices.trouble), clock=lambda: self.now)

    def type(self, *lines):
        """Returns the answer to the last line."""
        for line in lines:
            self.notices.clear()
            self.host.type(line)
        return self.said

    def play(self, script):
        """Lines separated by semicolons."""
        return self.type(*script.split(";"))

    @property
    def said(self):
        return " ".join(notice.text for notice in self.notices if isinstance(notice, Said))

    @property
    def state(self):
        return self.host.state

    @property
    def sips(self):
        return [player.night.sips for player in self.state.players]

    @property
    def points(self):
        return [player.night.points for player in self.state.players]
