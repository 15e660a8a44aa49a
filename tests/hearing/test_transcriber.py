"""From running audio to lines, with the real Whisper and no game."""

from difflib import SequenceMatcher
from itertools import cycle, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from pyramid_host.audio.samples import RATE, silence
from pyramid_host.hearing.engines import load_whisper
from pyramid_host.hearing.lines import Candidate
from pyramid_host.hearing.recogniser import Turn, Words
from pyramid_host.hearing.transcriber import Transcriber
from pyramid_host.language.words import plain_words
from simulation.microphones import with_auto_gain, with_noise_gate
from tests.hearing.written import lines_in
from tests.speech import babble, in_babble, spoken, talk
from tests.table.seated import Table

VOICES = {"Alice": "slt", "Bob": "awb", "Carol": "rms"}
EXCHANGE = (
    "seven of hearts",
    "Carol drinks",
    "I don't believe you",
    "then you will be sorry",
    "show us the card",
)


@pytest.fixture(scope="module")
def whisper():
    return load_whisper(None)


@pytest.fixture(scope="module")
def company(whisper):
    host = Table().host
    for name, voice in VOICES.items():
        host.speakers.teach(
            name, [whisper.voiceprint(talk(f"Hi, I'm {name}, and I'm ready to play", voice=voice, gap=0.3))]
        )
    return host.company


def in_hiss(seconds):
    return np.random.default_rng(0).normal(0, 0.002, round(seconds * RATE)).astype(np.float32)


def with_speech(background, at, speech):
    mixed = background.copy()
    mixed[round(at * RATE) :][: len(speech)] += speech
    return mixed


def taking_turns(texts, gap):
    """The voices go round the table. Returns the sound, and when each line ends."""
    sound, ends = silence(4 * len(texts)), [1.0]
    for text, voice in zip(texts, cycle(VOICES.values())):
        sound = with_speech(sound, ends[-1] + gap, spoken(text, voice))
        ends.append(ends[-1] + gap + len(spoken(text, voice)) / RATE)
    return sound[: round(ends[-1] * RATE)], ends[1:]


def texts(lines):
    return [" ".join(plain_words(line.text)) for line in lines]


def share_written(text, lines):
    said, written = plain_words(text), plain_words(" ".join(texts(lines)))
    return sum(
        block.size for block in SequenceMatcher(None, said, written, False).get_matching_blocks()
    ) / len(said)


@pytest.mark.parametrize("gap", [0.3, 0.05])
def test_talk_is_cut_where_the_speaker_changes(whisper, company, gap):
    lines = lines_in(whisper, taking_turns(EXCHANGE, gap)[0], company)
    assert [line.speaker for line in lines] == [0, 1, 2, 0, 1]
    assert share_written(" ".join(EXCHANGE), lines) >= 0.75


def test_most_lines_that_overlap_still_come_apart(whisper, company):
    lines = lines_in(whisper, taking_turns(EXCHANGE, -0.15)[0], company)
    speakers = iter([0, 1, 2, 0, 1])
    assert len(lines) >= 4
    assert all(line.speaker in speakers for line in lines)  # in that order


def test_people_who_never_stop_lose_no_line_and_nine_in_ten_come_within_a_second(whisper, company):
    sound, ends = taking_turns(EXCHANGE * 4, 0.1)
    transcriber = Transcriber(whisper, company)
    given = [(line, transcriber.now) for line in transcriber.feed(np.concatenate([sound, silence(1.5)]))]
    assert share_written(" ".join(EXCHANGE * 4), [line for line, _ in given if line.settled]) >= 0.8
    waits = [
        min((now for line, now in given if abs(line.end - end) < 0.3), default=np.inf) - end for end in ends
    ]
    assert np.quantile(waits, 0.9) < 1, waits
    assert max(waits) < 1.5, waits


def test_a_long_sentence_is_written_to_its_end(whisper):
    story = (
        "we drove along the coast all afternoon and stopped wherever the water looked warm enough for "
        "swimming and then we found a little place that sold fish and sat outside it until the "
        "sun went down behind the hills"
    )
    lines = lines_in(whisper, talk(story, voice="awb"))
    assert share_written(story, lines) >= 0.8
    assert texts(lines)[0].startswith("we drove")
    assert texts(lines)[-1].endswith("the hills")


def test_a_sentence_that_outgrows_the_window_does_not_become_the_rooms_noise(whisper):
    story = "right so I have been sitting on this one all night long and after what you did to me in the "
    story += "last round I think it is only fair and proper that you should have the next one yourself"
    sound = with_speech(in_hiss(13), 0.9, spoken(story, "rms"))
    assert texts(lines_in(whisper, sound))[-1].endswith("yourself")


def test_a_long_sentence_in_babble_stays_whole(whisper, company):
    sentence = "go on Carol get that down you and do not make a face about it"
    assert share_written(sentence, lines_in(whisper, in_babble(talk(sentence), 15), company)) >= 0.8


def test_the_lines_are_the_same_however_the_audio_is_divided(whisper, company):
    sound = np.concatenate([taking_turns(EXCHANGE[:3], 0.1)[0], silence(1.5)])
    transcriber = Transcriber(whisper, company)
    in_blocks = [
        line for block in np.array_split(sound, 333) for line in transcriber.feed(block) if line.settled
    ]
    assert [(one.text, one.end) for one in in_blocks] == [
        (one.text, one.end) for one in lines_in(whisper, sound, company)
    ]


@pytest.mark.parametrize("hiss", [0, 4])
@pytest.mark.parametrize("lead", [0, 0.3, 1, 3])
def test_a_command_at_the_very_start_is_one_whole_line(whisper, lead, hiss):
    sound = with_speech(hiss * in_hiss(6), lead, spoken("seven of hearts"))
    (words,) = map(str.split, texts(lines_in(whisper, sound)))
    assert (words[0], words[-1]) == ("seven", "hearts")


@pytest.mark.parametrize("peak_dbfs", [-40, -56])
def test_a_faint_voice_in_a_silent_room_is_found(whisper, company, peak_dbfs):
    speech = spoken("Alice drinks") * np.float32(10 ** (peak_dbfs / 20) / 0.4)
    assert texts(lines_in(whisper, with_speech(in_hiss(5) / 100, 2, speech), company)) == ["alice drinks"]


@pytest.mark.parametrize("wait", [0.8, 4])
@pytest.mark.parametrize("loud", ["music", "player"])
def test_a_quiet_voice_is_found_within_a_second_of_something_loud(whisper, company, loud, wait):
    room = in_hiss(12) / 2
    room[RATE : 5 * RATE] += (
        babble(4 * RATE) if loud == "music" else np.resize(spoken("what a day"), 4 * RATE)
    )
    lines = lines_in(whisper, with_speech(room, 5 + wait, spoken("Carol drinks") / 8), company)
    assert texts(lines)[-1] == "carol drinks"


def test_a_louder_voice_is_found_in_the_middle_of_steady_talk(whisper, company):
    sound = with_speech(np.concatenate([silence(1), babble(11 * RATE) / 6]), 9, spoken("Bob gives Alice"))
    assert "bob gives alice" in texts(lines_in(whisper, sound, company))


def test_a_laptops_gate_and_gain_lose_no_line(whisper, company):
    sound = talk(*EXCHANGE[:3], gap=1.2)
    lines = lines_in(whisper, with_auto_gain(with_noise_gate(sound + in_hiss(len(sound) / RATE))), company)
    assert texts(lines) == ["seven of hearts", "carol drinks", "i dont believe you"]


def test_words_that_an_engine_hears_in_a_steady_roar_are_doubted():
    def turns(window, phrases):
        is_heard = window.done < 6 and window.start < 6.5 < window.start + len(window.samples) / RATE
        words = Words("ace of spades", [Candidate("ace of spades", 3.0)])
        return [Turn(6.0, 6.5, lambda: words, lambda: None)] * is_heard

    roar, engine = in_hiss(10) * 40, SimpleNamespace(turns=turns)
    (made_up,) = lines_in(engine, roar)
    (shouted,) = lines_in(engine, with_speech(roar, 6, in_hiss(0.5) * 160))
    assert shouted.odds["ace of spades"] == pytest.approx(np.exp(3))
    assert made_up.odds["ace of spades"] < np.exp(3) / 5


def test_a_line_comes_unsettled_at_the_first_pause(whisper):
    transcriber, speech = Transcriber(whisper, Table().host.company), spoken("Alice drinks")
    given = [(line.settled, transcriber.now) for line in transcriber.feed(talk("Alice drinks"))]
    assert [settled for settled, _ in given] == [False, True]
    assert given[0][1] - 2 - len(speech) / RATE < 0.25


def test_a_line_is_not_written_again_when_its_echo_stirs_the_room(whisper, company):
    knock = in_hiss(0.1) * 20
    for after in (0.55, 0.65, 0.8):
        speech = spoken("what time is the last train")
        sound = with_speech(with_speech(in_hiss(6) / 10, 2, speech), 2 + len(speech) / RATE + after, knock)
        assert sum("last train" in text for text in texts(lines_in(whisper, sound, company))) == 1


def test_a_still_room_is_soon_left_alone(whisper):
    looks = []
    lines_in(
        SimpleNamespace(turns=lambda *given: looks.append(given[0].start) or whisper.turns(*given)),
        in_hiss(30),
    )
    assert max(looks) < 2


@pytest.mark.parametrize(("gap", "most"), [(-0.05, 0.2), (0.05, 0.02), (0.15, 0.02)])
def test_a_wording_that_takes_in_the_next_line_is_unlikely(whisper, company, gap, most):
    ranks = ("nine", "king", "three", "queen", "five", "jack", "seven", "two", "six")
    lines = lines_in(whisper, taking_turns(ranks, gap)[0], company)
    assert len(lines) > len(ranks) / 2
    for line, following in pairwise(lines):
        doubled = (odds for text, odds in line.odds.items() if text.endswith(f" {following.text}"))
        assert sum(doubled) < most * sum(line.odds.values()), (line, following)


@pytest.mark.parametrize("voice", ["slt", "awb", "rms"])
@pytest.mark.parametrize("gap", [0.0, 0.1, 0.2])
def test_no_wording_of_a_line_stops_long_before_the_line_does(whisper, company, voice, gap):
    speech = talk("king of diamonds", "oh Siobhan that's yours for interrupting", voice=voice, gap=gap)
    for line in lines_in(whisper, with_speech(in_hiss(7), 1, speech), company):
        cut_short = (
            odds for text, odds in line.odds.items() if len(text.split()) < len(line.text.split()) - 3
        )
        assert sum(cut_short) < 0.05 * sum(line.odds.values())
