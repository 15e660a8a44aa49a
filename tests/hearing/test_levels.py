"""How far a sound stands out from the room."""

import pytest

from pyramid_host.hearing.levels import Levels


@pytest.mark.parametrize(("quiet_frames", "stands_out"), [(0, False), (10, True)])
def test_what_was_going_on_when_listening_began_does_not_stand_out(quiet_frames, stands_out):
    levels = Levels()
    for power in [1e-9] * quiet_frames + [1e-3] * 25:
        levels.add(power)
    assert (levels.over_the_room(0, levels.now) > 6) == stands_out
