"""A host in this process, with a clock that the test moves."""

from pyramid_host.hearing.lines import Candidate, Line, Lull
from pyramid_host.reading.verdict import Reading
from pyramid_host.storage.rules_file import parse_rules
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Heard, Notices, Said


def reading(verdict, text, options=(), unclear="", **of_the_line):
    """As the reader might give it."""
    return Reading(verdict, Line(text, [], 0, 1, **of_the_line), options, unclear=unclear)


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

    def say(self, words, after=3.0, **more):
        """Half a second of speech, `after` the last. `words` is a text, or several with their log-odds."""
        odds = {words: 7.0} if isinstance(words, str) else words
        candidates = [Candidate(*entry) for entry in odds.items()]
        start, self.now = self.now + after, self.now + after + 0.5
        self.host.hear(Line(max(odds, key=odds.get), candidates, start, self.now, **more))

    def wait(self, seconds=4.0):
        self.now += seconds
        self.host.hear(Lull(self.now))

    def taken(self):
        """The commands since this was last asked, with a question mark for those asked about."""
        heard = [one for one in self.notices if isinstance(one, Heard) and one.verdict != "ignore"]
        self.notices[:] = [one for one in self.notices if not isinstance(one, Heard)]
        return [one.command + "?" * (one.verdict == "ask") for one in heard]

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
