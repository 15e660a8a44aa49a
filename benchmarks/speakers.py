"""How often the host names the speaker rightly, and wrongly. docs/voices.md has the method.

python -m benchmarks.speakers AUDIO_FOLDER [--cases TALK.tsv] [--clips N] [--size tiny]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import soxr
from scipy.signal import lfilter

from pyramid_host.audio.files import read_recording
from pyramid_host.audio.samples import RATE, Samples
from pyramid_host.hearing.engines import WHISPER_SIZES, load_whisper
from pyramid_host.hearing.speakers.known import KnownVoices, Lesson
from pyramid_host.hearing.speakers.voiceprint import Voiceprint
from simulation import HALVES
from simulation.cases import read_cases, shuffled, speech_of, voice_of
from simulation.mixing import LEVELS, in_noise, trimmed
from simulation.readers import by_reader, excerpt
from simulation.recordings import Recordings
from simulation.rooms import ROOMS, in_room

KNOWN_SECONDS = 3
TABLES = 100
SEATS = [*ROOMS["report"], *ROOMS["tune"]]  # the head was trained in none of them

Change = Callable[[Samples, int], Samples]  # of a clip, for the person with this number


class Person(NamedTuple):
    known: Samples
    clips: list[Samples]


class Prints(NamedTuple):
    known: list[Voiceprint]  # in each kind of noise
    clips: list[Voiceprint]


def as_recorded(speech: Samples, person: int) -> Samples:
    return speech


def seated(speech: Samples, person: int) -> Samples:
    return in_room(speech, SEATS[person % len(SEATS)])[: len(speech) + RATE // 10]


def moved(speech: Samples, person: int) -> Samples:
    """Into the next person's seat, which is the worst that can happen."""
    return seated(speech, person + 1)


def raised(speech: Samples, person: int) -> Samples:
    """A stand-in for a louder voice: higher by a semitone, and brighter."""
    return seated(lfilter([1, -0.5], [1], soxr.resample(speech, RATE * 1.06, RATE)), person)


def readers(audio: Path, clips: int, rng: np.random.Generator) -> list[Person]:
    return [
        Person(
            excerpt(max(passages[:2], key=len), KNOWN_SECONDS, rng),
            [excerpt(passages[2 + n % (len(passages) - 2)], 1, rng) for n in range(clips)],
        )
        for passages in by_reader(list(audio.glob("people/report/*"))).values()
    ]


def from_short_clips(said: dict[str, list[Samples]], clips: int) -> list[Person]:
    """Each is known by their first clips, joined. Those with none to spare are left out."""
    people = []
    for all_clips in said.values():
        known = int(np.searchsorted(np.cumsum([len(clip) for clip in all_clips]), KNOWN_SECONDS * RATE)) + 1
        if len(all_clips) >= known + 3:
            people.append(
                Person(np.concatenate(all_clips[:known])[: KNOWN_SECONDS * RATE], all_clips[known:][:clips])
            )
    return people


def lone_words(audio: Path, clips: int) -> list[Person]:
    said = defaultdict(list)
    for word in (word for half in HALVES for word in Recordings(audio, half).of_kind("word")):
        said[word.speaker].append(trimmed(read_recording(word.path)))
    return from_short_clips(said, clips)


def natural_voices(cases: Path, clips: int) -> list[Person]:
    said = defaultdict(list)
    for case in shuffled(read_cases(cases)):
        if len(lines := said[voice_of(case, "report")[0]]) < clips + 3:
            lines.append(speech_of(case, "report"))
    return from_short_clips(said, clips)


class Bench:
    def __init__(self, audio: Path, size: str) -> None:
        self._whisper = load_whisper(size, threads=1)
        self._noises = list(Recordings(audio, "report").noises.values())
        self._rng = np.random.default_rng(1)

    def prints(
        self, people: Sequence[Person], level: int | None, before: Change, after: Change
    ) -> list[Prints]:
        """Clips take each kind of noise in turn."""
        kinds = range(len(self._noises))
        return [
            Prints(
                [self._heard(before(person.known, number), level, kind) for kind in kinds],
                [self._heard(after(clip, number), level, number + n) for n, clip in enumerate(person.clips)],
            )
            for number, person in enumerate(people)
        ]

    def shares(self, prints: Sequence[Prints], players: int, *, learns: bool = False) -> str:
        """Right, wrong, and strangers taken for a player, over random tables.

        One that `learns` takes each clip, once judged, as the host takes an answer to a give.
        """
        count = Counter()
        for night in range(TABLES):
            table, known = self._rng.permutation(len(prints))[:players].tolist(), KnownVoices()
            for person in table:  # all in the same kind of noise, as at one party
                known.add(Lesson(person, prints[person].known[night % len(self._noises)]))
            clips = [(person, clip) for person, one in enumerate(prints) for clip in one.clips]
            for person, clip in Random(str(table)).sample(clips, len(clips)):
                named = known.who(clip)
                outcome = "unsure" if named is None else "right" if named == person else "wrong"
                count[person in table, outcome] += 1
                if learns and known.could_be(person, clip):
                    known.add(Lesson(person, clip, cause=clip))
        seen = [sum(n for (playing, _), n in count.items() if playing == wanted) for wanted in (False, True)]
        right, wrong = (100 * count[True, outcome] / seen[1] for outcome in ("right", "wrong"))
        strangers = f"{100 * count[False, 'wrong'] / seen[0]:.0f}" if seen[0] else "-"
        return f"{right:.0f} / {wrong:.1f} / {strangers}"

    def _heard(self, speech: Samples, level: int | None, noise: int) -> Voiceprint:
        noise = self._noises[noise % len(self._noises)]
        samples = in_noise(speech.astype(np.float32), noise, level, self._rng, before=0.2, after=0.1)
        return self._whisper.voiceprint(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder that docs/benchmarks.md describes")
    parser.add_argument("--cases", type=Path, help="lines for Kokoro's reporting voices to say")
    parser.add_argument("--clips", type=int, default=12, help="for each person, row and level")
    parser.add_argument("--size", choices=WHISPER_SIZES, default="base")
    args = parser.parse_args()
    bench, real = Bench(args.audio, args.size), readers(args.audio, args.clips, np.random.default_rng(0))
    fewer = [person._replace(clips=person.clips[: args.clips // 2]) for person in real]
    rows = [
        ("Real readers", real, as_recorded, as_recorded),
        ("... each in a seat of their own", fewer, seated, seated),
        ("... moved to another's seat", fewer, seated, moved),
        ("... raising their voice", fewer, seated, raised),
        ("Lone real words", words := lone_words(args.audio, args.clips // 2), as_recorded, as_recorded),
    ]
    if args.cases:
        rows.append(("Kokoro, seated", natural_voices(args.cases, args.clips // 3), seated, seated))
    print(f"| % right / wrong / strangers named | {' | '.join(LEVELS)} |\n|---|---|---|---|")
    for name, people, before, after in rows:
        prints = [bench.prints(people, level, before, after) for level in LEVELS.values()]
        label = f"{name} ({len(people)} people, {sum(len(person.clips) for person in people)} clips)"
        ways = {label: partial(bench.shares, players=5)}
        if people is real:
            ways["... ten playing"] = partial(bench.shares, players=10)
        if people is real or people is words:
            ways["... learning as they answer"] = partial(bench.shares, players=5, learns=True)
        for heading, shares in ways.items():
            print(f"| {heading} | {' | '.join(map(shares, prints))} |", flush=True)


if __name__ == "__main__":
    main()
