"""What the reader remembers: the last lines, each person's sentence, and the last move."""

import math
from collections import deque

from ..game.commands import No, Recall
from ..game.state import Phase, State
from ..hearing.lines import Line
from ..hearing.speakers.known import NAMED, POSSIBLE, likeness
from ..language.requests import Request
from ..language.words import plain_words
from .chances import IDLE_LINES
from .mentions import has_a_word
from .prompt import MOST_LINES
from .scene import Before, Moves, Scene
from .sentences import Head, grown
from .verdict import Reading

FOLLOW_SECONDS = 1.6  # what begins this soon after a line may be the rest of it
THINKING_SECONDS = 3.0  # or this soon, across an "um", someone else's word, or the gap between two cards
ECHO_SECONDS = 5.0  # for which people say a ruling back
MEMORY_SECONDS = 30.0


class Memory:
    def __init__(self) -> None:
        # With the moves that they made. A sentence that runs on may have come as several.
        self._last = deque[tuple[Reading, Moves]](maxlen=2 * MOST_LINES)
        self.lines_of_talk = 0
        self._heads: dict[int | None, Head] = {}  # each speaker's latest
        self._mover: tuple[int | None, State | None] = None, None  # of the last move, and what it left
        self._made: tuple[float, Moves] = -math.inf, ()  # the last moves that were said aloud, and when

    @property
    def before(self) -> tuple[Reading, Moves] | None:
        return self._last[-1] if self._last else None

    def note(self, reading: Reading, scene: Scene, left: State) -> None:
        """`scene` is the one that it was read in, and `left` the state once the host has answered."""
        line, earlier = reading.line, self.before and self.before[0].line
        made = reading.options[0] if reading.options and left is not scene.state else ()
        self._heads[line.speaker] = grown(self.head_of(line, scene), Head(line, scene, made, left))
        if reading.verdict == "act" and not made and isinstance(reading.options[0][0], Request | No):
            del self._heads[line.speaker]  # read again, it would be answered again
        joins_in = earlier and line.start - self._made[0] < FOLLOW_SECONDS and _has_the_words(earlier, line)
        if (made or joins_in) and not line.typed:
            self._made = line.end, made or self._made[1]
        self._last.append((reading, made))
        self._mover = (line.speaker, left) if made else self._mover
        self.lines_of_talk = 0 if made else self.lines_of_talk + (reading.verdict == "ignore")

    def added_to(self, scene: Scene, line: Line) -> Scene:
        ago = math.inf if line.typed else line.start - self._made[0]
        head = self.head_of(line, scene)
        before = self._line_before(line, scene, head)
        return scene._replace(
            before=before,
            earlier=self._earlier_than(before, line, scene, head),
            last_mover=self._mover[0] if self._mover[1] is scene.state else None,
            lines_of_talk=self.lines_of_talk + IDLE_LINES * (not line.typed and ago > MEMORY_SECONDS),
            just_made=self._made[1] if ago < FOLLOW_SECONDS else (),
            is_sinking_in=ago < ECHO_SECONDS,
        )

    def head_of(self, line: Line, scene: Scene) -> Head | None:
        """Of the sentence that a line may go on with. Someone else may have put a word in."""
        last = self.before and self.before[0].line
        if last is None or line.typed or line.start - last.end >= FOLLOW_SECONDS:
            return None
        is_cut_in_on = None not in (line.speaker, last.speaker) and line.speaker != last.speaker
        head = self._heads.get(line.speaker if is_cut_in_on else last.speaker)
        if head is None or head.line.typed or head.left is not scene.state:
            return None
        return head if line.start - head.line.end < THINKING_SECONDS and _goes_on(head, line, scene) else None

    def talk_just_before(self, line: Line) -> Line | None:
        if self.before is None:
            return None
        (_, earlier, *_), made = self.before
        return None if made or earlier.typed or line.start - earlier.end >= THINKING_SECONDS else earlier

    def _line_before(self, line: Line, scene: Scene, head: Head | None) -> Before | None:
        if self.before is None:
            return None
        (_, earlier, options, *_), made = self.before
        is_their_own = line.speaker is not None and line.speaker == earlier.speaker
        lasts = MEMORY_SECONDS if options or is_their_own else THINKING_SECONDS  # talk is answered at once
        if not _is_remembered(earlier, line, scene, lasts):
            return None
        # Beside a line that only got a question or an answer, its rest would seem to say it again.
        if head and head is self._heads.get(earlier.speaker) and (made or not options):
            return Before(head.line.text, earlier.speaker, head.made, runs_on=True)
        return Before(earlier.text, earlier.speaker, made)

    def _earlier_than(
        self, before: Before | None, line: Line, scene: Scene, head: Head | None
    ) -> tuple[Before, ...]:
        last = [(one.line, made) for one, made in self._last]
        if before and before.runs_on and head:
            last = [(one, made) for one, made in last if one.typed or one.start < head.line.start]
        elif before:
            last.pop()
        return tuple(
            Before(one.text, one.speaker, made)
            for one, made in last
            if _is_remembered(one, line, scene, MEMORY_SECONDS)
        )


def _is_remembered(earlier: Line, line: Line, scene: Scene, lasts: float) -> bool:
    is_old = not (line.typed or earlier.typed) and line.start - earlier.end > lasts
    return not is_old and (earlier.speaker or 0) < len(scene.state.players)


def may_be_one_voice(first: Line, second: Line, least: float) -> bool:
    """`least` is the chance of it that their voiceprints must give, where a speaker is not known."""
    if first.speaker is not None and second.speaker is not None:
        return first.speaker == second.speaker
    return not (first.voice and second.voice) or likeness(second.voice, first.voice) >= least


def _goes_on(head: Head, line: Line, scene: Scene) -> bool:
    """Talk from across the room must not pass for the tail of a move, which could take it back."""
    if not head.made:  # in host mode, it was not said to the host
        return not scene.wake_word and may_be_one_voice(head.line, line, POSSIBLE)
    is_card_by_card = scene.state.phase is Phase.BUS or isinstance(head.made[-1], Recall)
    puts_it_right = has_a_word("for_a_slip", line.text) and not has_a_word("for_a_result", line.text)
    is_the_next_card = is_card_by_card and not puts_it_right
    is_new = is_the_next_card or _has_the_words(head.line, line)
    return not is_new and may_be_one_voice(head.line, line, NAMED)


def _has_the_words(one: Line, other: Line) -> bool:
    return plain_words(one.text) == plain_words(other.text)
