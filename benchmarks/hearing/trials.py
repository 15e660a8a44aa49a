"""The sets of trials: each is one thing said, in one state of the game, with what should be made of it."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples, silence
from simulation.cases import TUNING_LINES, Case, read_cases, shuffled, speech_of
from simulation.microphones import with_auto_gain, with_noise_gate
from simulation.mixing import LEVELS, in_noise, levelled, looped, trimmed, with_energy
from simulation.recordings import Recording, Recordings
from simulation.rooms import ROOMS, in_room
from simulation.tables import ANSWERING_TABLE, RANKS, SUITS, TABLES
from simulation.voices import PLAIN, spoken

from . import script

_ANSWERED_IN = {
    "yes": "asked to confirm",
    "no": "asked to confirm",
    "marvin": "asked who",
    "sheila": "asked who",
}
_SECONDS_BEFORE, _SECONDS_AFTER = (0.7, 2.5), 1.6


class Trial(NamedTuple):
    case: Case
    level: str
    samples: Samples | None = None  # none when the line is typed
    source: str = ""  # the voice and the noise, for the list of mistakes
    played: Samples | None = None  # what the host's loudspeaker sent meanwhile
    voices: dict[str, Samples] | None = None  # the players' introductions


Set = Iterator[list[Trial]]  # each saying at all of its levels


def commands(recordings: Recordings) -> Set:
    return _synthetic(recordings, "command", script.COMMANDS)


def recall_lists(recordings: Recordings) -> Set:
    return _synthetic(recordings, "recall", script.RECALL_LISTS)


def near_misses(recordings: Recordings) -> Set:
    """Synthetic talk that comes close to a command, and real people's lone words that are none."""
    lines = (*script.TALK_IN_BOTH, *script.TALK[recordings.half == "report" :: 2])
    every = [(state, line, "ignore") for state in script.STATES for line in lines]
    synthetic = _synthetic(recordings, "talk", every)
    states = cycle(("challenge", "asked who", "asked to confirm"))
    for number, word in enumerate(recordings.of_kind("other-word")):
        yield from (next(synthetic) for _ in range(3))
        case = _case("talk", next(states), ANSWERING_TABLE, word.text, "ignore")
        yield _at_levels(case, _clip(word), word.path.stem, recordings, number)
    yield from synthetic


def lone_words(recordings: Recordings) -> Set:
    words = recordings.of_kind("word")
    for number, place in enumerate(_rng("words").permutation(len(words))):
        word = words[place]
        state = _ANSWERED_IN.get(word.text, "challenge")
        wanted = {"challenge": f"show {word.text}", "asked who": word.text.title()}.get(state, word.text)
        case = _case("word", state, ANSWERING_TABLE, word.text, wanted)
        yield _at_levels(case, _clip(word), word.path.stem, recordings, number)


def real_recall_lists(recordings: Recordings) -> Set:
    """Four of one speaker's digits, strung together."""
    digits = defaultdict(list)
    for word in recordings.of_kind("word"):
        if word.text in RANKS:
            digits[word.speaker].append(word)
    for number, speaker in enumerate(cycle(name for name in digits if len(digits[name]) >= 4)):
        rng = _rng("digits", number)
        words = [digits[speaker][place] for place in rng.permutation(len(digits[speaker]))[:4]]
        speech = _strung([levelled(_clip(word)) for word in words], rng, 0.1, 0.7)
        said = " ".join(word.text for word in words)
        yield _at_levels(
            _case("recall", "recall", ANSWERING_TABLE, said, said), speech, speaker, recordings, number
        )


def turned_over(recordings: Recordings) -> Set:
    """Both kinds of list in turn, once the hand has been named with about one card in three wrong."""
    lists = chain.from_iterable(zip(recall_lists(recordings), real_recall_lists(recordings), strict=False))
    for number, trials in enumerate(lists):
        rng, case = _rng("turned", number), trials[0].case
        named = " ".join(rng.choice(RANKS) if rng.random() < 1 / 3 else card for card in case.wanted.split())
        yield [trial._replace(case=case._replace(state=f"{case.state} ; {named}")) for trial in trials]


def natural_talk(recordings: Recordings, table: Path, *, aloud: bool) -> Set:
    """Speaking a table's lines takes minutes, the first time."""
    cases = shuffled(read_cases(table))[: TUNING_LINES if recordings.half == "tune" else None]
    for number, case in enumerate(cases):
        trials = [Trial(case, "typed")]
        if aloud:
            speech = _seated(speech_of(case, recordings.half), recordings.half, _rng(case.said))
            trials += _at_levels(case, speech, "kokoro", recordings, number)
        yield trials


def chatter(recordings: Recordings) -> Set:
    """Talk and music alone, a minute at a time, through every state."""
    for number, noise, state in zip(count(), cycle(recordings.noises), cycle(script.STATES)):
        rng = _rng("chatter", number)
        case = _case("chatter", state, _table(recordings.half, rng), noise, "ignore")
        yield [Trial(case, "alone", looped(recordings.noises[noise], 60 * RATE, rng), f"minute {number}")]


def over_the_host(recordings: Recordings) -> Set:
    """The host says two lines through a distorting loudspeaker, and a player cuts into the second."""
    for number, (case, speech, voice) in enumerate(_sayings(recordings.half, "command", script.COMMANDS)):
        rng = _rng("echo", number)
        lines = rng.choice(script.HOST_LINES, 2, replace=False)
        first, second = (spoken("espeak:en", line.format(*case.players.split(","))) for line in lines)
        start = len(first) + round(rng.uniform(1.7, 2.7) * RATE)
        length = max(start + len(speech), len(first) + len(second) + RATE) + round(_SECONDS_AFTER * RATE)
        played = with_energy(
            _placed(np.concatenate([first, silence(0.5), second]), 0, length), 2048 * 0.15**2
        )
        echo = _seated(np.tanh(1.5 * played), recordings.half, rng)
        parts = _placed(echo, round(rng.uniform(0.08, 0.25) * RATE), length), _placed(speech, start, length)
        heard = sum(with_energy(part, 2048 * 0.1**2) for part in parts) + rng.normal(0, 1e-3, length)
        yield [Trial(case, "quiet", heard.astype(np.float32), voice, played)]


def through_a_laptop(recordings: Recordings) -> Set:
    """The phrase card, behind a noise gate and automatic gain."""
    for trials in commands(recordings):
        yield [trial._replace(samples=with_auto_gain(with_noise_gate(trial.samples))) for trial in trials]


class Described(NamedTuple):
    make: Callable[[Recordings], Set]
    title: str
    size: int  # by default


SETS = {
    "commands": Described(commands, "Phrase-card commands, synthetic", 114),
    "laptop": Described(through_a_laptop, "... with a noise gate and automatic gain", 38),
    "words": Described(lone_words, "Lone words, real people", 124),
    "recall": Described(recall_lists, "Recall lists, synthetic", 30),
    "real-recall": Described(real_recall_lists, "Recall lists, real digits", 30),
    "turned": Described(turned_over, "Both kinds, as the cards are turned over", 60),
    "near-misses": Described(near_misses, "Near misses", 48),
    "echo": Described(over_the_host, "Commands over the host's voice", 38),
    "chatter": Described(chatter, "Chatter and music", 30),
}


def _synthetic(recordings: Recordings, kind: str, lines: Sequence[tuple[str, str, str]]) -> Set:
    for number, (case, speech, voice) in enumerate(_sayings(recordings.half, kind, lines)):
        yield _at_levels(case, speech, voice, recordings, number + number // len(PLAIN[recordings.half]))


def _sayings(
    half: str, kind: str, lines: Sequence[tuple[str, str, str]]
) -> Iterator[tuple[Case, Samples, str]]:
    """Round and round the lines, each time with other voices, names and cards."""
    for number, (state, text, wanted) in enumerate(
        cycle(lines[n] for n in _rng(kind).permutation(len(lines)))
    ):
        rng = _rng(kind, number)
        voice = PLAIN[half][(number % len(lines) + number // len(lines)) % len(PLAIN[half])]
        names = _table(half, rng)
        values = dict(
            zip("abcrstu", (*names[:3], *rng.choice(RANKS, 4)), strict=True),
            suit=rng.choice(SUITS),
        )
        case = _case(kind, state, names, text.format(**values), wanted.format(**values))
        parts = [spoken(voice, part if part[-1] in "?!" else f"{part}.") for part in case.said.split(" ~ ")]
        yield case, _seated(_strung(parts, rng, 0.5, 1.3), half, rng), voice


def _at_levels(case: Case, speech: Samples, voice: str, recordings: Recordings, number: int) -> list[Trial]:
    name = list(recordings.noises)[number % len(recordings.noises)]
    trials = []
    for level, decibels in LEVELS.items():
        rng = _rng(case.said, number)
        margins = rng.uniform(*_SECONDS_BEFORE), _SECONDS_AFTER
        mix = in_noise(speech, recordings.noises[name], decibels, rng, *margins)
        trials.append(Trial(case, level, mix, f"{voice} in {name}" if decibels else voice))
    return trials


def _case(kind: str, state: str, names: Sequence[str], said: str, wanted: str) -> Case:
    game, lines = script.STATES[state]
    path = " ; ".join((f"game={game}", "rows=3", *lines)).format(**dict(zip("abc", names, strict=False)))
    return Case(kind, ",".join(sorted(names)), path, said, wanted)


def _table(half: str, rng: np.random.Generator) -> tuple[str, ...]:
    names = TABLES[half][rng.integers(len(TABLES[half]))]
    turn = int(rng.integers(len(names)))
    return names[turn:] + names[:turn]


def _clip(recording: Recording) -> Samples:
    return trimmed(read_recording(recording.path))


def _seated(speech: Samples, half: str, rng: np.random.Generator) -> Samples:
    return in_room(speech, int(rng.choice(ROOMS[half])))


def _strung(clips: list[Samples], rng: np.random.Generator, least: float, most: float) -> Samples:
    return np.concatenate([part for clip in clips for part in (clip, silence(rng.uniform(least, most)))][:-1])


def _placed(clip: Samples, start: int, length: int) -> Samples:
    return np.pad(clip, (start, length))[:length]


def _rng(name: str, number: int = 0) -> np.random.Generator:
    """Each trial has its own seed, so a small run is the beginning of a large one."""
    return np.random.default_rng([zlib.crc32(name.encode()), number])
