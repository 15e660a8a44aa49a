"""A small sample of the hearing benchmark, on the real model, so that hearing cannot get worse unnoticed."""

import numpy as np
import pytest

from pyramid_host.audio.echo import EchoCanceller
from pyramid_host.audio.samples import RATE, silence
from pyramid_host.hearing.transcriber import Transcriber
from simulation.microphones import with_auto_gain
from tests.speech import babble, in_babble, spoken, talk
from tests.table.seated import Table

CARD_UP = "flip queen"
GIVE_OPEN = "flip queen;Alice drinks"
CHALLENGE = "flip queen;Alice drinks;bullshit"
RECALL = "flip queen;next card"


def hear(recogniser, samples, after, **table_options):
    """What the host acts on or asks about."""
    table = Table("rows = 1" if after == RECALL else "", **table_options)
    table.play(after)
    table.notices.clear()
    for line in Transcriber(recogniser, table.host.company).follow(
        np.array_split(samples, len(samples) // 1600)
    ):
        table.host.hear(line)
    return table.taken()


@pytest.mark.parametrize("voice", ["slt", "awb"])
def test_commands_are_found_in_unbroken_babble(recogniser, voice):
    said = talk("seven of hearts", "Bob gives Alice", "I call bullshit", "show nine", voice=voice)
    meant = ["flip seven of hearts", "Bob gives Alice", "bullshit", "show nine"]
    assert hear(recogniser, in_babble(said, 12), CARD_UP) == meant


def test_in_loud_babble_half_are_heard_and_none_wrongly(recogniser):
    said = [
        (CARD_UP, "king of spades", "flip king of spades"),
        (CARD_UP, "Carol drinks", "Carol drinks"),
        (GIVE_OPEN, "Alice calls bullshit", "Alice calls bullshit"),
        (CHALLENGE, "it's the seven of clubs", "show seven"),
        (RECALL, "four, seven, ten, king", "four seven ten king"),
    ]
    results = [
        (hear(recogniser, in_babble(talk(text, voice=voice), 6), after), meant)
        for after, text, meant in said
        for voice in ("slt", "awb")
    ]
    assert sum(heard == [meant] for heard, meant in results) >= 5, results
    assert not [one for heard, meant in results for one in heard if one != meant and not one.endswith("?")]


@pytest.mark.parametrize("voice", ["slt", "awb"])
def test_commands_are_found_when_automatic_gain_lets_none_stand_out(recogniser, voice):
    said = talk("seven of hearts", "Bob gives Alice", "I call bullshit", "show nine", voice=voice, gap=3.0)
    heard = hear(recogniser, with_auto_gain(in_babble(said, 15)), CARD_UP)
    assert {"Bob gives Alice", "bullshit"} <= set(heard)


@pytest.mark.parametrize("after", [GIVE_OPEN, CHALLENGE])
def test_talk_about_the_game_makes_no_move(recogniser, after):
    said = talk(
        "I think Alice has a seven", "who drinks?", "Bob drinks too much", "that was bullshit last time"
    )
    assert hear(recogniser, said, after) == ["who drinks"]  # which is on the phrase card, and is answered


@pytest.mark.parametrize("voice", ["slt", "awb"])
def test_noise_does_not_turn_talk_into_a_command(recogniser, voice):
    said = talk("this song is bullshit", "Bob drinks like a fish", "tell me why Carol drinks", voice=voice)
    assert hear(recogniser, in_babble(said, 12), GIVE_OPEN) == []


def test_babble_alone_is_ignored(recogniser):
    assert hear(recogniser, babble(20 * RATE), CHALLENGE) == []


@pytest.mark.parametrize(
    ("after", "said", "meant"),
    [
        (CARD_UP, ["uh, okay, Alice drinks"], ["Alice drinks"]),
        (CARD_UP, ["Alice drinks, ha ha"], ["Alice drinks"]),
        (CARD_UP, ["seven of hearts, Alice drinks"], ["flip seven of hearts", "Alice drinks"]),
        (CARD_UP, ["Bob gives", 0.9, "Carol"], ["Bob gives Carol"]),
        (CARD_UP, ["seven"], ["flip seven"]),
        (GIVE_OPEN, ["no, Carol"], ["no Carol"]),
        (GIVE_OPEN + ";Bob drinks", ["bullshit", 0.6, "bullshit", 0.6, "bullshit"], ["bullshit"]),
        (CHALLENGE, ["nine"], ["show nine"]),
        (CHALLENGE, ["it's the four of spades", "what's the score"], ["show four", "score"]),
        (CARD_UP, ["Alice and", 0.5, "Carol drink"], ["Alice and Carol drink"]),
        (CARD_UP, ["Bob gives Alice", 0.8, "and Carol"], ["Bob gives Alice", "Bob gives Carol"]),
        (RECALL, ["four", 1.0, "seven", 1.5, "um", 1.0, "ten", 2.5, "king"], ["four seven ten king"]),
        (RECALL, ["four", 1.0, "seven", 1.5, "um", 1.0, "ten", 9.0, "king"], ["four seven ten", "king"]),
        (RECALL, ["nine", 0.55, "six", 0.55, "ten", 0.55, "queen"], ["nine six ten queen"]),
        (RECALL, ["four, seven", 2.0, "two, three, five, jack"], ["two three five jack"]),
        (RECALL, ["nine", 0.3, "six", 0.3, "ten", 0.3, "queen"], ["nine six ten queen"]),
        (CARD_UP, ["end game", "yes"], ["end game?", "yes"]),
        (CARD_UP + ";pause", ["Alice drinks", "resume"], ["resume"]),
        (CARD_UP + ";host mode", ["Alice drinks", "host, Bob drinks"], ["Bob drinks"]),
        (CARD_UP + ";host mode", ["Alice drinks", "Carol drinks host"], ["Carol drinks"]),
    ],
)
def test_the_ways_that_people_talk(recogniser, after, said, meant):
    assert hear(recogniser, talk(*said), after) == meant


def test_any_name_is_heard(recogniser):
    if recogniser.name == "vosk":
        pytest.skip("Vosk knows only the names in its model")
    names = ("Zoë", "Mary-Jane", "DJ", "Big Tom", "Jack")
    said = talk("Zoey drinks", "Mary Jane drinks", "D J drinks", "Big Tom drinks", "Jack drinks", voice="awb")
    assert hear(recogniser, said, CARD_UP, names=names) == [f"{name} drinks" for name in names]


def test_a_shout_is_heard_over_the_hosts_delayed_echo_and_the_echo_is_not(recogniser):
    played = talk("Bob drinks two", 0.8, "Take it or leave it, the choice is entirely up to you", voice="rms")
    ringing = np.random.default_rng(0).normal(0, 0.03, 4000) * np.exp(-np.arange(4000) / 800)
    room = np.concatenate([silence(0.15), [0.7], ringing])
    microphone = np.convolve(played, room)[: len(played)].astype(np.float32)
    assert hear(recogniser, microphone, GIVE_OPEN)  # what the canceller must prevent
    shout = spoken("bullshit!")
    microphone[5 * RATE : 5 * RATE + len(shout)] += shout
    assert hear(recogniser, EchoCanceller().process(microphone, played), GIVE_OPEN) == ["bullshit"]
