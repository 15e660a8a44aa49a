import numpy as np
import pytest

from pyramid_host.audio.samples import RATE, silence
from pyramid_host.hearing.utterances import Segmenter
from tests.speech import spoken


@pytest.mark.parametrize("lead", [0, 0.2, 0.5, 1, 3])
@pytest.mark.parametrize("voice", ["espeak:en", "slt"])
def test_a_command_early_in_a_quiet_recording_is_one_whole_utterance(lead, voice):
    speech = spoken("seven of hearts", voice)
    found = [u for u in Segmenter().feed(np.concatenate([silence(lead), speech, silence(1)])) if not u.early]
    assert len(found) == 1
    assert found[0].end + found[0].margins[1] / RATE > lead + len(speech) / RATE - 0.05


def in_hiss(*bursts):
    """Eight seconds of steady noise, with (start, end, gain) making stretches of it louder."""
    samples = np.random.default_rng(0).normal(0, 0.01, 8 * RATE).astype(np.float32)
    for start, end, gain in bursts:
        samples[round(start * RATE) : round(end * RATE)] *= gain
    return samples


def span(utterance):
    first = utterance.start - utterance.margins[0] / RATE
    return first, first + len(utterance.samples) / RATE


def test_a_second_look_has_more_at_both_ends():
    segmenter, looks = Segmenter(), []
    for utterance in segmenter.feed(in_hiss((4, 4.6, 10))):
        if abs(utterance.start - 4) < 0.2 and not utterance.early:
            looks.append(span(utterance))
            if not utterance.widened:
                segmenter.look_again(utterance)
    (first, last), (wider_first, wider_last) = looks
    assert wider_first < first - 0.3 and wider_last > last + 0.5


def test_a_margin_does_not_begin_in_the_middle_of_a_louder_sentence():
    found = Segmenter().feed(in_hiss((3.5, 4.5, 3), (5.1, 5.4, 2.2)))
    beginnings = [span(utterance)[0] for utterance in found if abs(utterance.start - 5.1) < 0.2]
    assert beginnings and max(beginnings) < 3.5
