import numpy as np

from pyramid_host.audio.samples import RATE
from pyramid_host.hearing.listener import Listener
from pyramid_host.hearing.recogniser import Candidate
from tests.hearing.test_utterances import in_hiss
from tests.table.seated import Table


def test_a_second_look_joined_to_a_held_beginning_is_not_mixed_with_the_last_piece_alone():
    class Recogniser:
        """Tells the pieces apart by how much of them is loud, and gets the whole at the second try."""

        def __init__(self):
            self.wholes = [[], [Candidate("bob gives carol", 1.5)]]

        def recognise(self, samples, phrases):
            loud_seconds = (samples**2).sum() / 0.1**2 / RATE
            if loud_seconds > 0.75:
                return self.wholes.pop(0)
            return [Candidate("bob gives", 8.0) if loud_seconds > 0.45 else Candidate("nine", -1.0)]

    table = Table()
    table.play("flip queen")
    listener = Listener(Recogniser(), lambda _: table.host.situation())
    samples = in_hiss((3, 3.6, 10), (4.8, 5.1, 10))[: 7 * RATE]
    heard = [h for h in listener.hear_all(np.array_split(samples, 70)) if h.verdict != "ignore"]
    assert [(h.verdict, h.text) for h in heard] == [("act", "bob gives carol")]
