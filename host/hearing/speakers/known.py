"""The voices known tonight, and whose a new one is.

A voice is compared with the average of each player's by their cosine. Short or noisy speech resembles its
speaker less, and a common kind of voice resembles everyone more, so the cosine is weighed against those.
The odds for each player then compete with a stranger's.
"""

import math
from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple

from .voiceprint import Voiceprint

# Log-odds for each of `evidence`. `python -m training.speakers` fits them on held-out readers.
WEIGHTS = (2.1, 23.8, -14.9, -0.6, 1.6, 1.9, -3.1)
STRANGER = 1.7  # the odds of someone unknown against one player; set so that about 1 stranger in 10 is named
NAMED = 0.7  # the chance from which a player is named
CERTAIN = 0.97  # from which a line is learnt from
OVERHEARD = "overheard"
_TELLING_SECONDS = 0.6
POSSIBLE = 0.25  # from which a move that points to them is believed
TAKES_TURNS = 0.8  # how sure it is that a line which cuts in on another has another speaker
_MOST_LESSONS = 24  # of each kind, for each player
_CLEAR = 30.0  # dB, above which noise makes no difference


class Lesson(NamedTuple):
    seat: int
    voice: Voiceprint
    cause: object = None  # the move that it was learned from, or OVERHEARD; None for an introduction


class KnownVoices:
    """Changed on the loop and read by the ears, so the averages are replaced whole."""

    def __init__(self) -> None:
        self._lessons: list[Lesson] = []
        self._averages: dict[int, Voiceprint] = {}

    @property
    def seats(self) -> list[int]:
        return sorted(self._averages)

    def average(self, seat: int) -> Voiceprint:
        return self._averages[seat]

    def add(self, lesson: Lesson) -> None:
        self._lessons.append(lesson)
        alike = [one for one in self._lessons if one.seat == lesson.seat and _kind(one) == _kind(lesson)]
        oldest = alike[0] if len(alike) > _MOST_LESSONS else None
        self._lessons = [one for one in self._lessons if one is not oldest]
        self._update({lesson.seat})

    def overhear(self, voice: Voiceprint) -> None:
        """Talk that is surely someone's teaches how they sound from their seat."""
        for seat, chance in self.chances(voice).items():
            if chance >= CERTAIN and voice.seconds >= _TELLING_SECONDS:
                self.add(Lesson(seat, voice, OVERHEARD))

    def drop(self, is_wrong: Callable[[Lesson], bool]) -> None:
        changed = {lesson.seat for lesson in self._lessons if is_wrong(lesson)}
        self._lessons = [lesson for lesson in self._lessons if not is_wrong(lesson)]
        self._update(changed)

    def chances(self, voice: Voiceprint, other_than: Voiceprint | None = None) -> dict[int, float]:
        """What is left to 1 is the chance of a stranger. `other_than` is the voice that was cut in on."""
        before = self.chances(other_than) if other_than else {}
        odds = {
            seat: _odds(voice, known) * (1 - TAKES_TURNS * before.get(seat, 0))
            for seat, known in self._averages.items()
        }
        total = STRANGER + sum(odds.values())
        return {seat: one / total for seat, one in odds.items()}

    def who(self, voice: Voiceprint, other_than: Voiceprint | None = None) -> int | None:
        return next(
            (seat for seat, chance in self.chances(voice, other_than).items() if chance >= NAMED), None
        )

    def could_be(self, seat: int, voice: Voiceprint) -> bool:
        return self.chances(voice).get(seat, 0.0) >= POSSIBLE

    def _update(self, seats: set[int]) -> None:
        averages = {seat: known for seat, known in self._averages.items() if seat not in seats}
        for seat in seats:
            if voices := [lesson.voice for lesson in self._lessons if lesson.seat == seat]:
                averages[seat] = averaged(voices)
        self._averages = averages


def averaged(voices: Sequence[Voiceprint]) -> Voiceprint:
    """Of those that the newest one's head made, each counting for its seconds."""
    voices = [voice for voice in voices if voice.head == voices[-1].head]
    seconds = [voice.seconds for voice in voices]
    values = [sum(map(mul, column, seconds)) for column in zip(*(one.values for one in voices), strict=False)]
    length = math.hypot(*values) or 1.0
    clarity = sum(voice.clarity * voice.seconds for voice in voices) / sum(seconds)
    commonness = sum(voice.commonness * voice.seconds for voice in voices) / sum(seconds)
    direction = tuple(value / length for value in values)
    return Voiceprint(direction, sum(seconds), clarity, commonness, voices[-1].head)


def is_same_voice(voice: Voiceprint, others: Sequence[Voiceprint]) -> bool:
    return bool(others) and likeness(voice, averaged(others)) >= NAMED


def likeness(voice: Voiceprint, other: Voiceprint) -> float:
    """The chance that they are one person's."""
    odds = _odds(voice, other)
    return odds / (odds + STRANGER)


def evidence(voice: Voiceprint, known: Voiceprint) -> tuple[float, ...]:
    cosine = sum(map(mul, voice.values, known.values))
    noise, known_noise = (1 - min(one.clarity, _CLEAR) / _CLEAR for one in (voice, known))
    length = math.log(min(max(voice.seconds, 0.2), 1.5))
    return 1.0, cosine, voice.commonness + known.commonness, length, noise, known_noise, noise * known_noise


def _odds(voice: Voiceprint, known: Voiceprint) -> float:
    if voice.head != known.head:
        return 0.0
    return math.exp(min(sum(map(mul, WEIGHTS, evidence(voice, known))), 50.0))


def _kind(lesson: Lesson) -> object:
    return lesson.cause if lesson.cause in (None, OVERHEARD) else "move"
