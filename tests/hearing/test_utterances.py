import numpy as np
import pytest

from pyramid_host.audio.samples import RATE, silence
from pyramid_host.hearing.utterances import Segmenter
from tests.speech import babble, spoken


def in_hiss(*bursts, seconds=8):
    """Steady noise, with (start, end, gain) making stretches of it louder."""
    samples = np.random.default_rng(0).normal(0, 0.002, seconds * RATE).astype(np.float32)
    for start, end, gain in bursts:
        samples[round(start * RATE) : round(end * RATE)] *= gain
    return samples


def clips(samples, final=True):
    """From and until when each one runs, in seconds."""
    found = Segmenter().feed(np.concatenate([samples, silence(1)]))
    return [(u.offset / RATE, (u.offset + len(u.samples)) / RATE) for u, is_end in found if is_end == final]


def has_clip(samples, start, end):
    return any(start - 1 < first <= start and end <= last < end + 1 for first, last in clips(samples))


def with_speech(background, at, speech):
    mixed = background.copy()
    mixed[round(at * RATE) :][: len(speech)] += speech
    return mixed, at, at + len(speech) / RATE


@pytest.mark.parametrize("hiss", [0, 1, 4])
@pytest.mark.parametrize("lead", [0, 0.1, 0.3, 0.5, 1, 3])
@pytest.mark.parametrize("voice", ["espeak:en", "slt"])
def test_a_command_at_the_very_start_is_one_whole_utterance(lead, voice, hiss):
    assert has_clip(*with_speech(hiss * in_hiss(), lead, spoken("seven of hearts", voice)))


@pytest.mark.parametrize("peak_dbfs", [-40, -56])
def test_a_faint_voice_in_a_silent_room_is_found(peak_dbfs):
    speech = spoken("Alice drinks") * np.float32(10 ** (peak_dbfs / 20) / 0.4)
    assert has_clip(*with_speech(in_hiss() / 100, 2, speech))


@pytest.mark.parametrize("wait", [0.8, 1, 4])
@pytest.mark.parametrize("loud", ["music", "player"])
def test_a_quiet_voice_is_found_within_a_second_of_something_loud(loud, wait):
    room = in_hiss(seconds=16) / 2
    room[RATE : 9 * RATE] += (
        babble(8 * RATE) if loud == "music" else np.resize(spoken("what a day"), 8 * RATE)
    )
    assert has_clip(*with_speech(room, 9 + wait, spoken("Carol drinks") / 8))


def test_a_long_sentence_in_babble_stays_whole():
    sentence = spoken(
        "Go on Carol, get that down you, and do not make a face about it, you have had far worse"
    )
    assert has_clip(*with_speech(babble(14 * RATE) / 8, 4, sentence))


def test_a_louder_voice_is_found_in_the_middle_of_steady_talk():
    talk = np.concatenate([silence(1), babble(14 * RATE) / 6])
    assert has_clip(*with_speech(talk, 9, spoken("Bob gives Alice")))


def test_the_less_it_stands_out_the_longer_a_pause_must_be():
    def pause(gain):
        segmenter = Segmenter()
        return next(segmenter.now for u, _ in segmenter.feed(in_hiss((4, 4.6, gain))) if u.start > 3) - 4.6

    assert pause(30) < 0.25 < pause(5) < pause(2) < 0.6


def test_the_final_clip_has_more_at_both_ends():
    samples = in_hiss((4, 4.6, 3))
    (first, last), (wider_first, wider_last) = clips(samples, final=False)[-1], clips(samples)[-1]
    assert wider_first < first - 0.2 and wider_last > last + 0.2


def test_endless_sound_is_never_one_endless_clip():
    assert all(last - first < 12 for first, last in clips(np.concatenate([silence(1), babble(30 * RATE)])))


def test_the_next_clip_holds_nothing_of_a_command_that_was_taken():
    segmenter, beginnings = Segmenter(), []
    for utterance, _ in segmenter.feed(in_hiss((3, 3.4, 30), (3.7, 4.1, 30))):
        if utterance.start > 2:
            beginnings.append(utterance.offset / RATE)
            segmenter.take()
    assert len(beginnings) == 2 and 3.4 < beginnings[1] < 3.7


def test_a_clip_does_not_begin_with_the_last_words_of_earlier_talk():
    *_, (first, _) = clips(in_hiss((3, 4, 4), (4.9, 5.2, 2.2)))
    assert 4 < first < 4.9


@pytest.mark.parametrize(("kept", "start"), [(False, 3.9), (True, 3)])
def test_something_louder_takes_over_unless_a_command_has_begun(kept, start):
    segmenter = Segmenter()
    for utterance, _ in segmenter.feed(in_hiss((3, 3.3, 2.5), (3.9, 4.3, 6))):
        if kept and utterance.start > 2:
            segmenter.keep_start()
    assert utterance.start == pytest.approx(start, abs=0.1)
