"""Follows the conversation, and gives each line's reading as soon as it can be trusted.

People do not wait for silence to answer each other. So a complete move is answered at the speaker's first
pause, and if they then go on, the rest is read as a line of its own: it may add to the move, or take it back.
Times are seconds into the audio.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..errors import UserError
from ..hearing.lines import SAME_MOMENT, Line, Lull
from . import loading
from .chances import IDLE_LINES, weighed
from .doubts import Doubts
from .holding import Held
from .lists import Drafts, drafts_of
from .memory import Memory
from .onlookers import overruling
from .scene import Scene
from .sentences import what_it_adds
from .verdict import RIVAL, SURE, Reading, decide

if TYPE_CHECKING:
    from .network import Network

OWN_SENTENCE_WORDS = 3  # fewer, straight after talk, are only read as its end


class Reader:
    def __init__(self, scene: Callable[[bool], Scene], trouble: Callable[[str], None]) -> None:
        """`scene` is told whether the line is typed."""
        self._scene, self._trouble = scene, trouble
        self._warned = False
        self._memory = Memory()
        self._held: Held | None = None
        self._hand: Drafts | None = None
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
            self._held = self._hand = None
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
        if self._hand is None or self._hand.is_left_behind(line, self._scene_for(line), self._decided):
            yield from self._read_alone(line)
        elif line.settled:
            yield from self._read_after(self._hand, line)

    def _read_after(self, hand: Drafts, line: Line) -> Iterator[Reading]:
        talk, weigh = self._memory.talk_just_before(line), partial(weighed, network=self._network)
        self._hand, kind = hand.after(line, self._scene_for(line), talk, weigh)
        if kind == "talk":
            yield from self._given(Reading("ignore", line))
        elif kind == "move" or not self._hand.reading.waits:
            yield from self._answer_the_hand()
        if kind == "move":
            yield from self._read_alone(line)

    def _answer_the_hand(self) -> Iterator[Reading]:
        if (hand := self._hand) and not hand.is_answered and hand.scene.state is self._scene(False).state:
            reading = hand.reading
            self._hand = None if reading.verdict == "act" else hand._replace(is_answered=True)
            yield from self._given(reading)

    def _read_alone(self, line: Line) -> Iterator[Reading]:
        held, self._hand = self._held, None
        if held and held.waits_past_a_filler(line):
            return
        alone = self._in_its_sentence(line)
        whole = held.joined(alone, line) if held else None
        reading = whole or alone
        if not line.settled and reading.waits:
            return
        if whole:
            self._held = None
        elif held and (ended := held.ended_by(alone)):
            self._held = None
            yield from self._given(ended)
            reading = self._in_its_sentence(line)
        if not line.settled:
            early = self._early
            self._early = early.followed_by(line) if early and line.start == early.end else line
        self._hand = drafts_of(reading, self._scene_for(line), self._memory.talk_just_before(reading.line))
        if not reading.waits:
            yield from self._given(reading)
        elif self._hand is None:
            self._held = Held(reading, self._scene_for, self._decided)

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

    def _let_go(self, moment: float) -> Iterator[Reading]:
        if (held := self._held) and moment > held.until:
            self._held = None
            yield from self._given(held.reading)
        if self._hand and moment > self._hand.until:
            yield from self._answer_the_hand()

    def _given(self, reading: Reading) -> Iterator[Reading]:
        scene = self._scene_for(reading.line)
        yield reading
        self._memory.note(reading, scene, left := self._scene(True).state)
        self._doubts.note(
            reading, left if reading.verdict == "act" else scene.state, self._memory.lines_of_talk
        )

    def _decided(self, line: Line, scene: Scene | None = None) -> Reading:
        scene = scene or self._scene_for(line)
        return overruling(line, scene, self._decided) or decide(line, scene, self._network)

    def _scene_for(self, line: Line) -> Scene:
        return self._memory.added_to(self._scene(line.typed), line)

    def _network(self) -> "Network | None":
        if not isinstance(network := loading.network(), UserError):
            return network
        if not self._warned:
            self._trouble(f"Only the phrases that help lists are understood for now. {network}")
        self._warned = True
        return None
