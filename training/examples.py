"""An endless supply of windows onto a conversation, each with the lines that should be written for it.

Those are whatever the people at the table say, move or not. Laughter, music and the crowd are left out.
"""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import soxr

from pyramid_host.audio.samples import RATE, Samples, silence
from simulation.conversations import gap
from simulation.mixing import levelled, loudest_frame
from simulation.recordings import Recordings
from simulation.tables import RANKS

from . import cast, people, sentences
from .clips import Clip, Person, Word
from .rooms import Party

LONGEST_SECONDS = 7.5
SAME_LINE, NEW_LINE = (0.03, 0.4), (0.6, 1.5)  # one person's pauses, in seconds


class Written(NamedTuple):
    text: str
    start: float  # seconds into the window
    end: float | None  # None when the window ends first


class Example(NamedTuple):
    samples: Samples
    names: list[str]
    done: float  # the line that ends here has been written before
    lines: list[Written]


class Company(NamedTuple):
    """Everyone who may speak, by kind. The fields are in the order of SHARES."""

    natural: Sequence[Person]
    plain: Sequence[Person]
    talkers: Sequence[Person]
    readers: Sequence[Person]
    lone_words: Sequence[Person]


SHARES = (55, 16, 13, 11, 5)


def company(audio: Path, lines: sentences.Lines, natural: int, plain: int) -> Company:
    return Company(
        [cast.natural(number, lines) for number in range(cast.CHECKING, natural)],
        [cast.plain(number, lines) for number in range(cast.CHECKING, plain)],
        people.talkers(audio, slice(people.CHECKING_DIALOGUES, None)),
        people.readers(audio, slice(people.CHECKING_READERS, None)),
        people.lone_words(Recordings(audio, "tune")),
    )


class _Turn(NamedTuple):
    person: Person
    clip: Clip
    first: int  # samples into the conversation

    @property
    def last(self) -> int:
        return self.first + len(self.clip.samples)


class Examples:
    def __init__(self, audio: Path, everyone: Company, shares: Sequence[int] = SHARES) -> None:
        self._everyone, self._shares = everyone, shares
        self._kinds = [(kind, list(accumulate(len(one.clips) for one in kind))) for kind in everyone]
        self._laughs, self._pauses = people.laughs(audio), people.pauses(audio)
        words = (clip for person in everyone.lone_words for clip in person.clips)
        self._digits = [clip for clip in words if clip.text in RANKS]
        self._shouts: dict[str, list[tuple[Person, Clip]]] = {}
        for person in (*everyone.natural, *everyone.plain):
            for clip in (clip for clip in person.clips if len(clip.words) <= 2 and clip.text not in RANKS):
                self._shouts.setdefault(clip.text, []).append((person, clip))
        talk = {"readers": everyone.readers, "synthetic": [*everyone.natural[:300], *everyone.plain[:30]]}
        self._noises = Recordings(audio, "tune").noises | {
            kind: np.concatenate([_levelled(clip) for person in some for clip in person.clips])
            for kind, some in talk.items()
        }

    def __getitem__(self, number: int) -> Example:
        """The same number gives the same words, voices, room and noise."""
        random = Random(number)
        party, names = Party(self._noises, random), sentences.table(random)
        turns = self._turns(random.choices([0, 1, 2, 3, 4], [8, 34, 32, 18, 8])[0], random)
        if not turns:
            length = _samples(random.uniform(0.8, 3))
            return Example(self._laughing(party.nobody(length), party, random, 0.3), names, 0, [])
        first, last, done = _window(turns, random)
        voices = np.zeros(last - first, np.float32)
        seats = {turn.person.voice: (party.seat(), 10 ** (random.uniform(-3, 3) / 20)) for turn in turns}
        peaks = []
        for turn in turns:
            seat, gain = seats[turn.person.voice]
            _add(voices, heard := seat(turn.clip.samples * gain), turn.first - first)
            peaks.append(loudest_frame(heard))
        if random.random() < 0.3:  # a breath, which is easily written as "and"
            turn = random.choice(turns)
            breath = seats[turn.person.voice][0](random.choice(self._pauses))
            _add(voices, breath, turn.last - first)
        voices = self._laughing(voices, party, random, 0.1)
        lines = _written(turns[bool(done) :], first, last)
        said = [name for turn in turns for name in sentences.names_in(turn.clip.text)]
        samples = party.around(voices, min(peaks), alone=len(seats) == 1)
        return Example(samples, _prompted(names, said, lines, random), done, lines)

    def _turns(self, count: int, random: Random) -> list[_Turn]:
        turns: list[_Turn] = []
        paces: dict[str, float] = {}
        is_mixed = random.random() < 0.4  # voices of one kind are harder to tell apart
        for _ in range(count):
            if is_mixed or not turns:
                kind, clips_so_far = random.choices(self._kinds, self._shares)[0]
            person = random.choices(kind, cum_weights=clips_so_far)[0]
            if turns and random.random() < 0.2:
                person = turns[-1].person
            person = next((turn.person for turn in turns if turn.person.voice == person.voice), person)
            clip = self._line(person, random)
            if turns and (chorus := self._chorus(turns)) and random.random() < 0.25:
                person, clip = random.choice(chorus)
                clip = clip._replace(samples=_levelled(clip))
            clip = _paced(clip, paces.setdefault(person.voice, random.uniform(0.86, 1.14)))
            turn = _Turn(person, clip, _start_after(turns, person, clip, random))
            if not turns or turn.last < _samples(LONGEST_SECONDS - 1):
                turns.append(turn)
        return turns

    def _chorus(self, turns: list[_Turn]) -> list[tuple[Person, Clip]]:
        """Others who can shout the last line too."""
        voices = {turn.person.voice for turn in turns}
        return [shout for shout in self._shouts.get(turns[-1].clip.text, []) if shout[0].voice not in voices]

    def _line(self, person: Person, random: Random) -> Clip:
        """One or more of their clips. Real ones are also cut short, so that they are not learnt by heart."""
        at = random.randrange(len(person.clips))
        clips = person.clips[at : at + random.choices([1, 2, 3], [8, 2, 1])[0]]
        if (
            clips[0].text in RANKS
            and any(person is one for one in self._everyone.lone_words)
            and random.random() < 0.3
        ):
            clips = random.sample(self._digits, 4)  # a recall
        elif person.is_real and random.random() < 0.15:  # a one-word answer
            clips = [_part(clips[0], [max(clips[0].words[-3:], key=lambda word: word.last - word.first)])]
        elif person.is_real and random.random() < 0.35:  # scraps, in an order that cannot be remembered
            clips = [_scrap(clip, random) for clip in random.choices(person.clips, k=len(clips) + 1)]
        elif person.is_real and len(words := clips[0].words) > 3 and random.random() < 0.5:
            clips[0] = _part(clips[0], words[random.randrange(len(words) - 1) :])
        while len(clips) > 1 and sum(len(clip.samples) for clip in clips) > 4.5 * RATE:
            clips = clips[:-1]
        samples, words = silence(0), []
        for clip in clips:
            samples = np.concatenate([samples, silence(random.uniform(*SAME_LINE) * bool(words))])
            words += [
                Word(text, len(samples) + first, len(samples) + last) for text, first, last in clip.words
            ]
            samples = np.concatenate([samples, _levelled(clip)])
        late = (
            _samples(random.uniform(0.03, 0.12))
            if random.random() < 0.04 and len(samples) > 0.8 * RATE
            else 0
        )
        samples[:late] = 0  # a noise gate that opens late
        return Clip(samples, words)

    def _laughing(self, samples: Samples, party: Party, random: Random, chance: float) -> Samples:
        if random.random() < chance:
            laugh = party.seat()(random.choice(self._laughs))
            gain = np.abs(samples).max() / np.abs(laugh).max() * random.uniform(0.25, 0.9)
            _add(samples, laugh * gain, random.randint(-len(laugh) // 2, len(samples)))
        return samples


def _start_after(turns: list[_Turn], person: Person, clip: Clip, random: Random) -> int:
    if not turns:
        return 0
    before, over = turns[-1], max(turn.last for turn in turns)
    if person is before.person:
        return over + _samples(random.uniform(*NEW_LINE))
    is_short = max(len(clip.words), len(before.clip.words)) <= 3
    if is_short and random.random() < (0.7 if clip.text == before.clip.text else 0.15):  # a chorus
        start = before.first + _samples(random.uniform(0.2, 0.4))
    else:
        start = over + _samples(gap(random.random() ** 1.4 * 0.93))
    return max(start, before.first + _samples(0.2), before.last - len(clip.samples) + _samples(0.1))


def _window(turns: list[_Turn], random: Random) -> tuple[int, int, float]:
    """Its first and last sample, and the time up to which it has been written, as in the transcriber."""
    first, done = -_samples(random.triangular(0.05, random.choice([1.2, 1.2, 2.2]), 0.3)), 0.0
    if random.random() < 0.15:  # a recording's first word, or the rest of a long sentence
        first = _samples(random.uniform(-0.03, 0.06))
    if random.random() < (0.55 if len(turns) > 1 else 0.14):
        first = turns[0].last - _samples(random.uniform(0.45, 0.9))
        first = min([first, *(turn.first - RATE // 10 for turn in turns[1:])])
        done = (turns[0].last - first) / RATE + random.gauss(0, 0.06)
    last = turns[-1].last + _samples(random.triangular(0.02, 0.9, 0.1))
    if random.random() < (0.4 if len(turns) > 1 else 0.1) and len(turns) > bool(done):
        last = random.randint(turns[-1].first + RATE // 10, turns[-1].last + RATE // 10)
    return first, min(max(last, first + _samples(done + 0.2)), first + _samples(LONGEST_SECONDS)), done


def _written(turns: list[_Turn], first: int, last: int) -> list[Written]:
    lines = []
    for turn in turns:
        words = [
            word.text for word in turn.clip.words if turn.first + 0.3 * word.first + 0.7 * word.last < last
        ]
        end = (turn.last - first) / RATE if turn.last <= last else None
        if turn.first + RATE // 10 < last:
            lines.append(Written(" ".join(words), (turn.first - first) / RATE, end))
        if end is None:
            break
    return lines


def _prompted(others: list[str], said: list[str], lines: list[Written], random: Random) -> list[str]:
    """Now and then a name is said that is not at the table, and must be written as it sounds."""
    chance = random.random()
    if chance < (0.7 if any(" ready to play" in line.text for line in lines) else 0.05):
        return random.choice([others, [], []])
    said = list(dict.fromkeys(said))
    if said and chance < 0.15:
        said[0] = sentences.look_alike(said[0], random)
    names = [*said, *others][: max(len(said), len(others) - random.randint(0, 1))]
    return random.sample(names, len(names))


def _part(clip: Clip, words: list[Word]) -> Clip:
    start = words[0].first
    return Clip(
        clip.samples[start : words[-1].last],
        [Word(text, first - start, last - start) for text, first, last in words],
    )


def _scrap(clip: Clip, random: Random) -> Clip:
    return _part(clip, clip.words[random.randrange(len(clip.words)) :][: random.randint(2, 4)])


def _paced(clip: Clip, length: float) -> Clip:
    """Slower and deeper, or quicker and higher."""
    words = [Word(text, round(first * length), round(last * length)) for text, first, last in clip.words]
    return Clip(soxr.resample(clip.samples, RATE, RATE * length), words)


def _levelled(clip: Clip) -> Samples:
    return levelled(clip.samples.astype(np.float32) + np.float32(1e-6))


def _add(whole: Samples, part: Samples, at: int) -> None:
    part = part[max(-at, 0) : max(len(whole) - at, 0)]
    whole[max(at, 0) :][: len(part)] += part


def _samples(seconds: float) -> int:
    return round(seconds * RATE)
