"""Follows the conversation: holds a line back until it is over, and joins what a pause has cut in two.

People do not wait for silence to answer each other. So a complete move is answered at the speaker's first
pause, and if they then go on, the rest is read as a line of its own: it may add to the move, or take it back.
Times are seconds into the audio.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import UserError
from ..game import commands as c
from ..hearing.lines import SAME_MOMENT, Line, Lull
from ..hearing.speakers.known import POSSIBLE
from ..language.words import plain_words
from . import lists, loading
from .chances import IDLE_LINES
from .doubts import Doubts
from .lists import is_a_list
from .memory import FOLLOW_SECONDS, THINKING_SECONDS, Memory, may_be_one_voice
from .scene import Scene
from .sentences import what_it_adds
from .verdict import RIVAL, SURE, Reading, breaks_off, decide

if TYPE_CHECKING:
    from .network import Network

OWN_SENTENCE_WORDS = 3  # fewer, straight after talk, are only read as its end


class Reader:
    def __init__(self, scene: Callable[[bool], Scene], trouble: Callable[[str], None]) -> None:
        """`scene` is told whether the line is typed."""
        self._scene, self._trouble = scene, trouble
        self._warned = False
        self._memory = Memory()
        self._held: Reading | None = None  # waiting for the rest
        self._talk_before_held: Line | None = None
        self._until = 0.0  # by when that must begin
        self._early: Line | None = None  # answered before it was settled
        self._doubts = Doubts(self._decided)

    def read(self, heard: Line | Lull) -> Iterator[Reading]:
        """Act on each reading before taking the next, which is read in the state that it leaves."""
        if isinstance(heard, Lull):
            yield from self._let_go(heard.until)
            return
        if (heard.speaker or 0) >= len(self._scene(True).state.players):  # as at the sound check
            heard = replace(heard, speaker=None)
        if heard.typed:
            self._held = None
            yield from self._borne_out_by(heard)
            yield from self._given(self._decided(heard))
        elif line := self._news_in(heard):
            yield from self._let_go(line.start)
            yield from self._borne_out_by(line)
            yield from self._read_aloud(line)

    def _news_in(self, line: Line) -> Line | None:
        """A line that was answered at a pause comes again. Only what it adds is still to be read."""
        early = self._early
        if early is None or not early.overlaps(line):
            return line
        return line.beyond(early) if line.end > early.end + SAME_MOMENT else None

    def _borne_out_by(self, line: Line) -> Iterator[Reading]:
        if earlier := self._doubts.borne_out_by(line, self._scene_for(line), self._memory.lines_of_talk):
            yield from self._given(earlier)

    def _read_aloud(self, line: Line) -> Iterator[Reading]:
        if (held := self._held) and self._is_filler(line) and may_be_one_voice(held.line, line, 0.0):
            self._until = line.end + THINKING_SECONDS
            if line.settled:
                text, held = f"{held.line.text} {line.text}", self._doubting(held, line)
                self._held = held._replace(line=replace(held.line, text=text))
            return
        alone = self._in_its_sentence(line)
        whole = self._held and self._joined(self._held, alone, line)
        reading = whole or alone
        # A hand that has come in parts may yet turn out to have been begun again.
        if not line.settled and (reading.waits or (whole and self._is_whole_hand(whole))):
            return
        if whole:
            self._held = None
        elif self._held and lists.is_beside(self._held, reading, self._scene_for(line), self._decided):
            if may_be_one_voice(self._held.line, line, POSSIBLE):
                self._until = line.end + THINKING_SECONDS
            if not line.settled:
                return
            self._held, reading = self._doubting(self._held, line), Reading("ignore", line)
        elif self._held and (reading.options or reading.waits or _is_slight(self._held)):
            ended, self._held = self._ended_by(self._held, reading), None
            yield from self._given(ended)
            reading = self._in_its_sentence(line)
        if not line.settled:
            early = self._early
            self._early = early.followed_by(line) if early and line.start == early.end else line
        if reading.waits:
            self._held = reading
            if not whole:
                self._talk_before_held = self._memory.talk_just_before(line)
            is_listing = reading.chance >= RIVAL and {c.Recall, c.Show} & self._scene(False).expected
            self._until = line.end + (THINKING_SECONDS if is_listing else FOLLOW_SECONDS)
        else:
            yield from self._given(reading)

    def _in_its_sentence(self, line: Line) -> Reading:
        scene = self._scene_for(line)
        rest = self._decided(line, scene)
        head = self._memory.head_of(line, scene)
        if scene.before and scene.before.runs_on and not scene.before.moves and rest.verdict != "act":
            afresh = self._decided(line, scene._replace(before=scene.before._replace(runs_on=False)))
            rest = afresh if afresh.chance >= SURE and len(line.text.split()) >= OWN_SENTENCE_WORDS else rest
        is_chatter = line.speaker is None and scene.lines_of_talk > IDLE_LINES and rest.chance < RIVAL
        if head is None or is_chatter:
            return rest
        return what_it_adds(rest, self._decided(head.line.followed_by(line), head.scene), head)

    def _joined(self, held: Reading, alone: Reading, line: Line) -> Reading | None:
        """The held line with this one as its rest, if that is the better reading."""
        # Words that belong to the game are a better sign than the voice of so short a line.
        least, scene = 0.0 if alone.chance >= RIVAL else POSSIBLE, self._scene_for(held.line)
        if lists.is_begun_again(alone, scene) or not may_be_one_voice(held.line, line, least):
            return None
        whole = lists.with_more_cards(held, line, scene, self._decided)
        if whole is None or (breaks_off(held.line) and not is_a_list(held)):
            return whole
        if alone.exact and not whole.exact and not isinstance(alone.options[0][-1], c.Recall):
            return None
        return whole if whole.chance >= RIVAL or whole.waits else None  # a miss costs less than half a list

    def _ended_by(self, held: Reading, reading: Reading) -> Reading:
        """What is left of a held line when something else begins."""
        is_a_stray_word = _is_one_word(held) and reading.exact and not reading.waits
        is_void = is_a_stray_word or self._is_whole_hand(reading)  # or the hand was begun again
        return Reading("ignore", held.line) if is_void else self._if_complete(held)

    def _let_go(self, moment: float) -> Iterator[Reading]:
        if (held := self._held) and moment > self._until:
            self._held = None
            yield from self._given(self._if_complete(held))

    def _if_complete(self, held: Reading) -> Reading:
        if lists.has_lost_its_start(held, self._talk_before_held, self._scene(False)):
            return Reading("ignore", held.line, chance=held.chance, unclear="move")
        return held

    def _given(self, reading: Reading) -> Iterator[Reading]:
        scene = self._scene_for(reading.line)
        yield reading
        self._memory.note(reading, scene, left := self._scene(True).state)
        self._doubts.note(
            reading, left if reading.verdict == "act" else scene.state, self._memory.lines_of_talk
        )

    def _decided(self, line: Line, scene: Scene | None = None) -> Reading:
        return decide(line, scene or self._scene_for(line), self._network)

    def _scene_for(self, line: Line) -> Scene:
        held, scene = self._held, self._memory.added_to(self._scene(line.typed), line)
        return scene._replace(is_in_a_list=bool(held and is_a_list(held) and line.start > held.line.start))

    def _network(self) -> "Network | None":
        if not isinstance(network := loading.network(), UserError):
            return network
        if not self._warned:
            self._trouble(f"Only the phrases that help lists are understood for now. {network}")
        self._warned = True
        return None

    def _is_filler(self, line: Line) -> bool:
        scene = self._scene(False)
        phrases = scene.phrasebook.spoken(scene.state, scene.expected)
        return phrases.is_filler(plain_words(line.likeliest))

    def _is_whole_hand(self, reading: Reading) -> bool:
        return lists.is_whole_hand(reading, self._scene(False))

    def _doubting(self, held: Reading, line: Line) -> Reading:
        return lists.with_a_doubt(held, line, self._scene_for(held.line), self._decided)


def _is_one_word(reading: Reading) -> bool:
    return len(reading.line.likeliest.split()) == 1


def _is_slight(held: Reading) -> bool:
    """An "okay" or a "no" may begin a command, but is not worth holding back through other talk."""
    return _is_one_word(held) and held.chance < RIVAL
