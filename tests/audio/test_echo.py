from contextlib import closing

import numpy as np
import pytest
import soxr

from pyramid_host.audio.echo import EchoCanceller
from pyramid_host.audio.echo_delay import WINDOW, find_delay
from pyramid_host.audio.samples import RATE, silence
from pyramid_host.voice.renderer import Renderer
from tests.speech import babble

LINES = ["Alice drinks 4. Bob, turn the next card.", "Seven of hearts, worth two sips. Who has a seven?"]
NOISE = 0.001


@pytest.fixture(scope="module")
def host():
    with closing(Renderer("system")) as renderer:
        first, second = map(renderer.render, LINES)
    return np.concatenate([silence(1), first, silence(1.5), second, silence(1.5)])


@pytest.fixture(scope="module")
def shout():
    with closing(Renderer("English (America)")) as renderer:
        higher = soxr.resample(renderer.render("Bullshit!", speed=0.8), RATE, RATE / 1.3)
    return 0.3 * higher


def echo_of(played, *, delay=0.1, ring=0.4, drift=0, loudness=0.6):
    time = np.arange(round(ring * RATE)) / RATE
    room = np.random.default_rng(1).standard_normal(len(time)) * 10 ** (-3 * time / ring)
    room *= 0.5 / np.linalg.norm(room)
    room[0] = 1
    distorted = soxr.resample(np.tanh(1.5 * played) / 1.5, RATE, RATE * (1 + drift))
    size = 2 * len(played)
    rung = np.fft.irfft(np.fft.rfft(distorted, size) * np.fft.rfft(room, size))
    return loudness * np.concatenate([silence(delay), rung])[: len(played)]


def with_noise(sound):
    return (sound + NOISE * np.random.default_rng(2).standard_normal(len(sound))).astype(np.float32)


def cancel(mic, played, block=640, canceller=None):
    canceller = canceller or EchoCanceller()
    blocks = [canceller.process(mic[i : i + block], played[i : i + block]) for i in range(0, len(mic), block)]
    return np.concatenate(blocks)


def decibels_over_noise(samples):
    tenths = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
    return 20 * np.log10(tenths.std(axis=1) / NOISE)


@pytest.mark.parametrize(("delay", "ring", "drift"), [(0.04, 0.2, 0), (0.15, 0.4, -5e-5), (0.3, 0.6, 1e-4)])
def test_the_host_vanishes_from_its_first_word_and_the_background_holds_steady(host, delay, ring, drift):
    mic = with_noise(echo_of(host, delay=delay, ring=ring, drift=drift))
    assert decibels_over_noise(mic).max() > 30
    assert np.abs(decibels_over_noise(cancel(mic, host))).max() < 3


@pytest.mark.parametrize("change", [{"delay": 0.14}, {"delay": 0.08}, {"loudness": 1.5}])
def test_the_host_stays_hidden_when_its_echo_changes(host, change):
    mic = with_noise(np.concatenate([echo_of(host), echo_of(host, **change)]))
    assert decibels_over_noise(cancel(mic, np.tile(host, 2))).max() < 4


@pytest.mark.parametrize(("before", "after"), [(None, 2.45), (0.1, 1.0), (2.0, 0.1)])
def test_a_wireless_loudspeaker_is_found_within_its_first_words(host, before, after):
    line = np.concatenate([host[: 4 * RATE], silence(3)])
    earlier = [echo_of(line, delay=before)] if before else []
    mic = with_noise(np.concatenate([*earlier, echo_of(line, delay=after)]))
    cleaned = cancel(mic, np.resize(line, len(mic)))[-len(line) :]
    assert decibels_over_noise(cleaned[round((2 + after) * RATE) :]).max() < 4


def test_a_player_over_the_host_is_noticed_and_a_changing_echo_never_is(host, shout):
    canceller, line = EchoCanceller(), host[: 5 * RATE]
    for change in ({}, {"delay": 0.14}, {"loudness": 1.5}, {}):
        mic = with_noise(echo_of(line, **change))
        for second in range(0, len(line), RATE):
            canceller.process(mic[second : second + RATE], line[second : second + RATE])
            assert not canceller.player_spoke(2)
    mic[2 * RATE : 2 * RATE + len(shout)] += 2 * shout
    canceller.process(mic[: 3 * RATE], line[: 3 * RATE])
    assert canceller.player_spoke(1)


@pytest.mark.parametrize("loudness", [0.6, 0], ids=["loudspeaker", "headphones"])
def test_a_shout_over_the_host_comes_through(host, shout, loudness):
    moment = slice(len(host) - 4 * RATE, len(host) - 4 * RATE + len(shout))
    mic = with_noise(echo_of(host, loudness=loudness))
    mic[moment] += shout
    assert np.std(cancel(mic, host)[moment] - shout) < 0.35 * np.std(shout)


def test_on_headphones_talk_after_the_host_is_never_taken_for_its_echo(host):
    played = np.tile(np.concatenate([host[RATE : RATE + 8000], silence(2.5)]), 3)
    canceller = EchoCanceller()
    cancel(with_noise(babble(len(played))), played, canceller=canceller)
    assert canceller.delay == 0


def test_the_microphone_is_untouched_while_the_host_is_silent(host, shout):
    played = np.concatenate([host, np.zeros_like(shout), silence(1)])
    mic = with_noise(np.concatenate([echo_of(host), shout, silence(1)]))
    cleaned = cancel(mic, played)
    assert np.array_equal(cleaned[: RATE - 512], mic[: RATE - 512])
    assert np.array_equal(cleaned[len(host) :], mic[len(host) :])


def test_the_size_of_the_blocks_makes_no_difference(host):
    played = host[: 3 * RATE]
    mic = with_noise(echo_of(played))
    assert np.array_equal(cancel(mic, played, 37)[RATE + 128 :], cancel(mic, played, len(mic))[RATE + 128 :])


def test_a_muted_microphone_stays_silent(host):
    assert np.abs(cancel(np.zeros_like(host), host)).max() < 1e-4


def test_scraps_of_sound_in_silence_are_no_echo(host, shout):
    for start in range(RATE, 3 * RATE, 1600):
        mic, played = silence(4), silence(4)
        mic[-3000:-2900], played[-30_000:-29_700] = shout[4000:4100], host[start : start + 300]
        assert find_delay(mic, played, None, WINDOW, anywhere=True) is None
