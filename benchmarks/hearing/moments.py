"""The real host, brought to each state of the game."""

from functools import cache

from pyramid_host.hearing.verdict import Situation
from pyramid_host.storage.house import House
from pyramid_host.storage.saved_night import Setup, begin
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.attention import ANSWER_SECONDS
from pyramid_host.table.host import Host
from pyramid_host.table.notices import Notices

from .scenes import Moment, Scene
from .script import STATES


@cache
def situation_at(moment: Moment, seconds_later: float = 0.0) -> Situation:
    game, lines = STATES[moment.state]
    night = begin(Setup(tuple(sorted(moment.names)), House().starting_with(game).with_rules(rows=3), 0))
    now = 0.0
    host = Host(night, Notices(), SettingsFile(print, read_only=True), clock=lambda: now)
    for line in lines:
        understood = host.type(line.format(**dict(zip("abc", moment.names, strict=False))), as_if_spoken=True)
        assert understood, line
    now = seconds_later
    return host.situation()


def situation_in(scene: Scene, at: float) -> Situation:
    trial = scene.trial_at(at)
    return situation_at(trial.saying.moment, 0 if at - trial.opens < ANSWER_SECONDS else 2 * ANSWER_SECONDS)
