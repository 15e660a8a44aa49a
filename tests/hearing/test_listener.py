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


def recalled(bursts, hearings):
    """What is acted on in the recall, if the recogniser gives these hearings in turn, as text: log-odds."""
    hearings = iter(hearings)

    class Recogniser:
        def recognise(self, samples, phrases):
            return [Candidate(*entry) for entry in next(hearings).items()]

    table = Table("rows = 1")
    table.play("flip queen;next card")
    listener = Listener(Recogniser(), lambda utterance: None if utterance.early else table.host.situation())
    heard = listener.hear_all([in_hiss(*((start, start + 0.4, 10) for start in bursts))[: 8 * RATE]])
    return [hearing.text for hearing in heard if hearing.verdict == "act"]


def test_a_card_in_the_margins_of_two_pieces_counts_once():
    hearings = [{"seven ten": 8}, {"ten two": 8}, {"seven ten two": 8}, {"king": 8}]
    assert recalled([2, 2.9, 5], hearings) == ["seven ten two king"]


def test_an_um_taken_for_a_name_does_not_lose_the_cards_before_it():
    hearings = [{"four nine": 8}, {"bob": 3}, {}, {"ten seven": 8}]
    assert recalled([2, 4, 6], hearings) == ["four nine ten seven"]


def test_surer_cards_do_not_displace_the_doubtful_card_before_them():
    hearings = [{"nine": 4, "five": 2}, {"jack three": 8}, {"two": 8}]
    assert recalled([2, 4, 6], hearings) == ["nine jack three two"]
