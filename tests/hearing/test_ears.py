"""Push-to-talk and lateness, with the real listener."""

from types import SimpleNamespace

import numpy as np
import pytest

from pyramid_host.table.ears import Ears
from pyramid_host.table.loop import Loop
from tests.speech import talk
from tests.table.seated import Table


def flipped(recogniser, table, each_block):
    loop = Loop()
    ears = Ears(loop)
    samples = talk("two of clubs", "seven of hearts", "king of spades", gap=4)

    def blocks():
        for block in np.array_split(samples, len(samples) // 1600):
            each_block(ears)
            yield block

    ears.start(lambda: (ears.listen(table.host, recogniser, blocks()), loop.stop()))
    loop.run(lambda: None)
    return [card.rank for card in table.state.flipped]


def test_in_push_mode_only_what_follows_a_press_counts(recogniser):
    table = Table()
    table.play("push to talk")
    assert flipped(
        recogniser, table, lambda ears: ears.position == pytest.approx(8.5, abs=0.1) and ears.press()
    ) == [7]


def test_a_command_that_has_waited_too_long_is_not_answered(recogniser):
    def fall_behind(ears):  # a stalled laptop cannot be had on demand
        ears.microphone = SimpleNamespace(backlog=4.0 if 8 < ears.position < 12 else 0.0)

    assert flipped(recogniser, Table(), fall_behind) == [2, 13]


def test_a_recogniser_that_is_too_slow_is_reported_once(recogniser):
    microphone, complaints = SimpleNamespace(backlog=0.0), []

    def slowly(*arguments):
        microphone.backlog = 4.0
        return recogniser.recognise(*arguments)

    def catch_up(ears):
        ears.microphone, microphone.backlog = microphone, 0.0
        ears.on_slow = lambda: complaints.append("slow")

    flipped(SimpleNamespace(recognise=slowly), Table(), catch_up)
    assert complaints == ["slow"]
