"""Continuous audio with things said in it, and what should be made of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples, silence
from pyramid_host.game.cards import RANKS
from pyramid_host.language.canonical import rank_word

from . import script
from .material import Material, in_room, looped, loudest_frame, spoken, trimmed

SEED = 1
LEVELS = {"clean": None, "12 dB": 12, "6 dB": 6}
ROOMS = {"tune": range(6), "report": range(6, 12)}
_TAIL_SECONDS = 1.6
_ANSWERED_IN = {
    "yes": "asked to confirm",
    "no": "asked to confirm",
    "marvin": "asked who",
    "sheila": "asked who",
}


@dataclass(frozen=True)
class Moment:
    """A state of the game at one table."""

    state: str
    names: tuple[str, ...]  # the first three are {a}, {b} and {c}


@dataclass(frozen=True)
class Saying:
    moment: Moment
    text: str
    voice: str
    samples: Samples
    seconds: float  # to the end of the speech, without the room's ringing
    meant: tuple[str, ...]  # empty for talk


@dataclass(frozen=True)
class Trial:
    saying: Saying
    opens: float  # from here on the game is in the saying's state
    start: float
    host_says: str = ""

    @property
    def end(self) -> float:
        return self.start + self.saying.seconds


@dataclass(frozen=True)
class Scene:
    noise: str
    samples: Samples
    trials: tuple[Trial, ...]
    played: Samples | None = None  # what the host's loudspeaker sent meanwhile

    def trial_at(self, at: float) -> Trial:
        return [trial for trial in self.trials if trial.opens <= at + 0.2][-1]


class Reaction(NamedTuple):
    at: float  # some moment of the utterance
    verdict: str
    commands: tuple[str, ...]
    decided: float = 0.0  # how much audio had come in by then


def every_set(material: Material) -> dict[str, list[Scene]]:
    rng = np.random.default_rng(SEED)
    noises = material.noises(rng)
    said = {
        "commands": commands(material, len(material.voices) * len(script.COMMANDS), rng),
        "real words": real_words(material),
    }
    talk = table_talk(material, 222, rng) + real_words(material, "other-word")
    sets = {
        f"{kind}, {level}": list(staged(sayings, noises, snr, rng))
        for kind, sayings in said.items()
        for level, snr in LEVELS.items()
    }
    sets["table talk"] = [*staged(talk[::2], noises, None, rng), *staged(talk[1::2], noises, 12, rng)]
    sets["chatter and music"] = list(idle(material, noises, 60, rng))
    sets["over the host"] = list(over_the_host([s for s in said["commands"][:62] if "~" not in s.text], rng))
    return sets


def commands(material: Material, count: int, rng: np.random.Generator) -> list[Saying]:
    sayings = []
    for index in range(count):
        state, text, meant = script.COMMANDS[index % len(script.COMMANDS)]
        voice = material.voices[(index + index // len(script.COMMANDS)) % len(material.voices)]
        sayings.append(_saying(material, state, text, meant, voice, rng))
    return sayings


def table_talk(material: Material, count: int, rng: np.random.Generator) -> list[Saying]:
    lines = (*script.TALK_IN_BOTH, *script.TALK[material.half == "report" :: 2])
    states, voices = list(script.STATES), material.voices
    return [
        _saying(
            material,
            states[i % len(states)],
            lines[i % len(lines)],
            "",
            voices[rng.integers(len(voices))],
            rng,
        )
        for i in range(count)
    ]


def real_words(material: Material, kind: str = "word") -> list[Saying]:
    sayings = []
    for index, recording in enumerate(material.recordings(kind)):
        state = _ANSWERED_IN.get(recording.text, "challenge")
        meant = {"challenge": f"show {recording.text}", "asked who": recording.text.title()}.get(
            state, recording.text
        )
        if kind == "other-word":
            state = ("challenge", "asked who", "asked to confirm")[index % 3]
        samples = trimmed(read_recording(recording.path))
        moment = Moment(state, script.ANSWERING_TABLE)
        sayings.append(
            Saying(
                moment,
                recording.text,
                recording.path.stem,
                samples,
                len(samples) / RATE,
                (meant,) * (kind == "word"),
            )
        )
    return sayings


def staged(
    sayings: Sequence[Saying], noises: dict[str, Samples], snr: float | None, rng: np.random.Generator
) -> Iterator[Scene]:
    """One to eight sayings a scene, so that some come just after the host has started listening."""
    waiting = [sayings[index] for index in rng.permutation(len(sayings))]
    number = 0
    while waiting:
        size = (1, 4, 2, 8)[number % 4]
        name = list(noises)[number % len(noises)]
        yield _scene(waiting[:size], "quiet" if snr is None else name, noises[name], snr, rng)
        waiting, number = waiting[size:], number + 1


def idle(
    material: Material, noises: dict[str, Samples], minutes: float, rng: np.random.Generator
) -> Iterator[Scene]:
    """Talk and music alone, a minute at a time, through every state."""
    for number in range(round(minutes)):
        name = list(noises)[number % len(noises)]
        moment = Moment(list(script.STATES)[number % len(script.STATES)], _table(material, rng))
        nothing = Saying(moment, name, name, silence(0), 0, ())
        yield Scene(name, looped(noises[name], 60 * RATE, rng), (Trial(nothing, 0, 0),))


def over_the_host(sayings: Sequence[Saying], rng: np.random.Generator) -> Iterator[Scene]:
    """The host talks through a distorting loudspeaker, as loud as the players; every other time, alone."""
    for first in range(0, len(sayings), 3):
        trials, voice, length = [], [], 0.0
        for saying in sayings[first : first + 3]:
            for said in (saying, replace(saying, samples=silence(0.1), meant=())):
                line = str(rng.choice(script.HOST_LINES)).format(*said.moment.names[::-1])
                voice.append(spoken("espeak:en", line))
                trials.append(Trial(said, length, length + rng.uniform(1.2, 2.2), line))
                length = max(trials[-1].end, length + len(voice[-1]) / RATE) + _TAIL_SECONDS
        played, players = silence(length), silence(length)
        for trial, clip in zip(trials, voice, strict=True):
            _add(played, trial.opens, clip, 2048 * 0.15**2)
            _add(players, trial.start, trial.saying.samples, 2048 * 0.1**2)
        delayed = np.concatenate([silence(rng.uniform(0.08, 0.25)), np.tanh(1.5 * played)])
        _add(players, 0, in_room(delayed, int(rng.choice(ROOMS["report"])))[: len(played)], 2048 * 0.1**2)
        yield Scene(
            "echo", players + rng.normal(0, 1e-3, len(played)).astype(np.float32), tuple(trials), played
        )


def _add(mix: Samples, seconds: float, clip: Samples, loudest: float) -> None:
    at = round(seconds * RATE)
    mix[at : at + len(clip)] += clip * np.float32(np.sqrt(loudest / loudest_frame(clip)))


def _scene(
    sayings: list[Saying], name: str, noise: Samples, snr: float | None, rng: np.random.Generator
) -> Scene:
    trials, length = [], 0.0
    for saying in sayings:
        trials.append(Trial(saying, length, length + rng.uniform(0.7, 2.0)))
        length = trials[-1].end + _TAIL_SECONDS
    background = looped(noise, round(length * RATE), rng)
    background = background * np.float32(np.sqrt(2048 * 0.04**2 / loudest_frame(background)))
    mix = background.copy() if snr is not None else rng.normal(0, 1e-4, len(background)).astype(np.float32)
    for trial in trials:
        around = background[round(trial.opens * RATE) : round((trial.end + _TAIL_SECONDS) * RATE)]
        # In a lull people do not drop to a whisper, so the noise counts as at most 6 dB below its loudest.
        energy = max(loudest_frame(around), loudest_frame(background) / 4) * 10 ** ((snr or 9) / 10)
        _add(mix, trial.start, trial.saying.samples, energy)
    return Scene(name, np.clip(mix, -1, 1), tuple(trials))


def _saying(
    material: Material, state: str, text: str, meant: str, voice: str, rng: np.random.Generator
) -> Saying:
    names = _table(material, rng)
    ranks = [rank_word(int(rank)) for rank in rng.choice(RANKS, 4)]
    values = dict(zip("abcrstu", (*names[:3], *ranks), strict=True))
    values["suit"] = str(rng.choice(["clubs", "diamonds", "hearts", "spades"]))
    text = text.format(**values)
    parts = [
        (spoken(voice, part if part[-1] in "?!" else f"{part}."), silence(rng.uniform(0.5, 1.3)))
        for part in text.split(" ~ ")
    ]
    dry = np.concatenate([clip for part in parts for clip in part][:-1])
    samples = in_room(dry, int(rng.choice(ROOMS[material.half])))
    commands = tuple(meant.format(**values).split("; ")) if meant else ()
    return Saying(Moment(state, names), text, voice, samples, len(dry) / RATE, commands)


def _table(material: Material, rng: np.random.Generator) -> tuple[str, ...]:
    tables = script.TABLES[material.half]
    names = tables[rng.integers(len(tables))]
    turn = int(rng.integers(len(names)))
    return names[turn:] + names[:turn]
