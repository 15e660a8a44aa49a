"""Push-to-talk and lateness, with the real transcriber."""

import time
from types import SimpleNamespace

import numpy as np
import pytest

from pyramid_host.table.ears import Audience, Ears
from pyramid_host.table.loop import Loop
from tests.speech import talk
from tests.table.seated import Table

CARDS = ("two of clubs", "seven of hearts", "king of spades")


class Microphone:
    """Plays a recording. A stalled laptop cannot be had on demand, so the test sets the backlog."""

    def __init__(self, each_block=lambda ears: None, is_player=False):
        samples = talk(*CARDS, gap=4)
        self.backlog, self.complaints = 0.0, []
        self._blocks = iter(np.array_split(samples, len(samples) // 1600))
        self._each_block, self._is_player = each_block, is_player
        self._loop = Loop()
        self._ears = Ears(self._loop)

    def read(self, timeout):
        self.backlog = self._each_block(self._ears) or 0.0
        if (block := next(self._blocks, None)) is None:
            self._loop.stop()
            time.sleep(timeout)
        return block

    def player_spoke(self, seconds):
        return self._is_player

    def flipped(self, recogniser, table, host_said=""):
        audience = Audience(lambda: table.host, lambda: table.host.attention.mode == "push")
        arguments = (self, recogniser, audience, lambda _: host_said, lambda: self.complaints.append("slow"))
        self._ears.start(lambda: self._ears.hear_microphone(*arguments))
        self._loop.run(lambda: None)
        self._ears.close()
        return [card.rank for card in table.state.flipped]


def test_in_push_mode_only_what_follows_a_press_counts(recogniser):
    table = Table()
    table.play("push to talk")
    microphone = Microphone(lambda ears: ears.position == pytest.approx(8.5, abs=0.1) and ears.press())
    assert microphone.flipped(recogniser, table) == [7]


def test_a_command_that_has_waited_too_long_is_not_answered(recogniser):
    assert Microphone(lambda ears: 4.0 * (8 < ears.position < 12)).flipped(recogniser, Table()) == [2, 13]


@pytest.mark.parametrize(("is_player", "flipped"), [(False, [2, 13]), (True, [2, 7, 13])])
def test_the_hosts_own_words_are_obeyed_only_from_a_player(recogniser, is_player, flipped):
    assert Microphone(is_player=is_player).flipped(recogniser, Table(), "Seven of hearts, 2 sips.") == flipped


def test_a_recogniser_that_is_too_slow_is_reported_once(recogniser):
    microphone = Microphone()

    def slowly(*arguments):
        microphone.backlog = 4.0
        return recogniser.turns(*arguments)

    microphone.flipped(SimpleNamespace(turns=slowly), Table())
    assert microphone.complaints == ["slow"]
