"""A line that may not be over is held back: "Bob gives...", or the first cards of a hand."""

from collections.abc import Callable
from dataclasses import replace

from ..game import commands as c
from ..hearing.lines import Line
from ..hearing.speakers.known import POSSIBLE
from ..language.words import plain_words
from . import lists
from .memory import FOLLOW_SECONDS, THINKING_SECONDS, may_be_one_voice
from .scene import Scene
from .verdict import RIVAL, Read, Reading, breaks_off


class Held:
    def __init__(
        self, reading: Reading, talk_before: Line | None, scene_for: Callable[[Line], Scene], read: Read
    ) -> None:
        self.reading, self.talk_before = reading, talk_before
        self._scene_for, self._read = scene_for, read
        is_listing = reading.chance >= RIVAL and {c.Recall, c.Show} & self._scene.expected
        # By when the rest must begin.
        self.until = reading.line.end + (THINKING_SECONDS if is_listing else FOLLOW_SECONDS)

    @property
    def _scene(self) -> Scene:
        return self._scene_for(self.reading.line)

    def waits_past_a_filler(self, line: Line) -> bool:
        scene, held = self._scene, self.reading.line
        phrases = scene.phrasebook.spoken(scene.state, scene.expected)
        if not (phrases.is_filler(plain_words(line.likeliest)) and may_be_one_voice(held, line, 0.0)):
            return False
        self.until = line.end + THINKING_SECONDS
        if line.settled:
            doubting = lists.with_a_doubt(self.reading, line, scene, self._read)
            self.reading = doubting._replace(line=replace(doubting.line, text=f"{held.text} {line.text}"))
        return True

    def waits_past_a_remark(self, alone: Reading, line: Line) -> bool:
        """A hand goes on through a groan or a heckle."""
        if not lists.is_beside(self.reading, alone, self._scene_for(line), self._read):
            return False
        if may_be_one_voice(self.reading.line, line, POSSIBLE):
            self.until = line.end + THINKING_SECONDS
        if line.settled:
            self.reading = lists.with_a_doubt(self.reading, line, self._scene, self._read)
        return True

    def joined(self, alone: Reading, line: Line) -> Reading | None:
        """With this line as its rest, if that is the better reading."""
        held, scene = self.reading, self._scene
        # Words that belong to the game are a better sign than the voice of so short a line.
        least = 0.0 if alone.chance >= RIVAL else POSSIBLE
        if lists.is_begun_again(alone, scene) or not may_be_one_voice(held.line, line, least):
            return None
        whole = lists.with_more_cards(held, line, scene, self._read)
        if whole is None or (breaks_off(held.line) and not lists.is_a_list(held)):
            return whole
        if alone.exact and not whole.exact and not isinstance(alone.options[0][-1], c.Recall):
            return None
        return whole if whole.chance >= RIVAL or whole.waits else None  # a miss costs less than half a list

    def ended_by(self, later: Reading) -> Reading | None:
        """What is left of it when something else begins. None if it waits on through that talk."""
        held = self.reading
        is_one_word = len(held.line.likeliest.split()) == 1
        is_slight = is_one_word and held.chance < RIVAL  # as an "okay" or a "no", which may begin a command
        if not (later.options or later.waits or is_slight):
            return None
        is_a_stray_word = is_one_word and later.exact and not later.waits
        is_void = is_a_stray_word or lists.is_whole_hand(later, self._scene)  # or the hand was begun again
        return Reading("ignore", held.line) if is_void else self.as_it_stands()

    def as_it_stands(self) -> Reading:
        held = self.reading
        if lists.has_lost_its_start(held, self.talk_before, self._scene):
            return Reading("ignore", held.line, chance=held.chance, unclear="move")
        return held
