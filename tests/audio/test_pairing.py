from collections import deque

import numpy as np

from pyramid_host.audio.pairing import Pairing


def partners(arrivals):
    """Records a block at each step, while the given number are played. Played blocks count from 1."""
    played, waiting, count, taken = deque(), 0, 0, []
    pairing = Pairing(played)
    for arrived in arrivals:
        played.extend(np.full(1, count + i + 1) for i in range(arrived))
        count += arrived
        blocks = pairing.take(waiting + 1, 3)
        waiting += 1 - len(blocks)
        taken += [int(block[0]) for block in blocks]
    return taken


def test_a_hiccup_causes_no_slip():
    assert partners([1] * 10 + [0, 0, 0, 4] + [1] * 10) == list(range(1, 25))


def test_the_microphone_does_not_wait_for_a_loudspeaker_that_has_gone():
    assert len(partners([1] * 10 + [0] * 40)) >= 47


def test_played_blocks_do_not_pile_up():
    assert partners([7] + [1] * 19)[-1] == 25
