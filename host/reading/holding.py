"""A line that may not be over is held back: "Bob gives...", or the first card of a pair."""

from collections.abc import Callable
from dataclasses import replace

from ..game import commands as c
from ..hearing.lines import Line
from ..hearing.speakers.known import POSSIBLE
from ..language.words import plain_words
from .memory import FOLLOW_SECONDS, THINKING_SECONDS, may_be_one_voice
from .scene import Scene
from .verdict import RIVAL, Read, Reading, breaks_off


class Held:
    def __init__(self, reading: Reading, scene_for: Callable[[Line], Scene], read: Read) -> None:
        self.reading = reading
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
            self.reading = self.reading._replace(line=replace(held, text=f"{held.text} {line.text}"))
        return True

    def joined(self, alone: Reading, line: Line) -> Reading | None:
        """With this line as its rest, if that is the better reading."""
        held = self.reading
        # Words that belong to the game are a better sign than the voice of so short a line.
        if not may_be_one_voice(held.line, line, 0.0 if alone.chance >= RIVAL else POSSIBLE):
            return None
        whole = self._read(held.line.followed_by(line), self._scene)
        if breaks_off(held.line):
            return whole
        if alone.exact and not whole.exact:
            return None
        return whole if whole.chance >= RIVAL or whole.waits else None

    def ended_by(self, later: Reading) -> Reading | None:
        """What is left of it when something else begins. None if it waits on through that talk."""
        held = self.reading
        is_one_word = len(held.line.likeliest.split()) == 1
        is_slight = is_one_word and held.chance < RIVAL  # as an "okay" or a "no", which may begin a command
        if not (later.options or later.waits or is_slight):
            return None
        is_a_stray_word = is_one_word and later.exact and not later.waits
        return Reading("ignore", held.line) if is_a_stray_word else held
