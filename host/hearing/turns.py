"""Takes turns with the table: decides when someone has finished, and what their words amount to.

People do not wait for silence to answer each other; they answer when the sentence is complete. So each
line is judged, and its meaning sets the pace. A complete command is answered at the
speaker's first pause. Anything else is left until the line is settled, since it may yet become a
command. The beginning of a command is held, and the next line is also read together with it: "Bob
gives... Carol". The price of answering early is that people add things. So an answered command is kept in
mind for a moment: more names for the same give are passed on, and more voices shouting the same thing are
not. Nothing here reads a clock or a device, or runs an engine. All times are seconds into the audio.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ..game import commands as c
from ..language.words import plain_words
from .lines import Line
from .policy import ACT_EARLY, NEAR_MISS, Judgement
from .speakers.known import is_same_voice
from .verdict import Hearing, Situation

FOLLOW_SECONDS = 1.6  # what begins this soon after a line may belong to it
THINKING_SECONDS = 3.0  # or this soon after an "um", or a card of a hand
LONGEST_SECONDS = 12.0  # of a sentence, with all its pauses
AFTERTHOUGHT_SECONDS = 2.0  # "and Carol" takes no longer to say
RUNS_ON_SECONDS, FEW_WORDS = 1.0, 2  # so few words, so soon after the same voice's talk, may be its end
OVERLAP_SECONDS = 0.15  # times are no more exact than this
TAIL_SECONDS = 1.2  # what is over this soon after an answer may be the same sentence's last words


class Reading(NamedTuple):
    line: Line
    situation: Situation
    judgement: Judgement
    added: c.Give | None = None  # all that is new in it, when the rest has been answered


class Turn(Enum):
    OPEN = auto()  # anyone may begin
    HELD = auto()  # someone has begun a command, and paused
    ANSWERED = auto()  # the host has just acted


class Cue(Enum):
    COMMAND = auto()  # at a pause or at the end
    BEGINNING = auto()  # this and the next three only for a settled line
    FILLER = auto()
    DOUBT = auto()  # worth a question
    TALK = auto()
    SILENCE = auto()  # nothing followed in time


class Turns:
    def __init__(self) -> None:
        self.turn = Turn.OPEN
        self._kept: Reading | None = None  # what is held, or was answered
        self._until = 0.0  # by when more of it must begin
        self._answered: Hearing | None = None
        self._talk: Reading | None = None  # the last line, if it was passed over
        self._early: Line | None = None  # answered before it was settled

    def news_in(self, line: Line) -> Line | None:
        """A line that was answered at a pause comes again. Only what it adds is still to be read."""
        early = self._early
        if early is None or line.start > early.end - OVERLAP_SECONDS:
            return line
        return line.beyond(early) if line.end > early.end + OVERLAP_SECONDS else None

    def belongs_with(self, alone: Reading) -> Reading | None:
        """The earlier line that this may continue. The two should then be read together as well."""
        if self._runs_on(alone):
            return self._talk
        if (kept := self._kept) is None or alone.judgement.hesitation:
            return None
        earlier, later = kept.line, alone.line
        if len({earlier.speaker, later.speaker} - {None}) > 1 or later.end - earlier.start > LONGEST_SECONDS:
            return None
        if self.turn is Turn.HELD:
            return kept if kept.situation.state == alone.situation.state else None
        if later.end - earlier.end <= TAIL_SECONDS and alone.judgement.options:
            return kept
        brief = later.end - later.start <= AFTERTHOUGHT_SECONDS
        gave = isinstance(kept.judgement.options[0][-1], c.Give)
        return kept if gave and brief and alone.judgement.verdict != "act" else None

    def hear(self, alone: Reading, together: Reading | None = None) -> list[Hearing]:
        if together and self._runs_on(alone):
            reading = alone if together.judgement.options else alone._replace(judgement=Judgement("ignore"))
        elif together and self._kept and self.turn is Turn.ANSWERED:
            reading = (
                _afterthought(self._kept, alone, together) or _tail(self._kept, alone, together) or alone
            )
        else:
            reading = _continued(self._kept, alone, together) if together and self._kept else alone
        if (cue := _cue(reading)) is None:
            return []
        self._talk = reading if cue in (Cue.TALK, Cue.FILLER) else None
        if not (line := alone.line).settled:
            goes_on = self._early and line.start == self._early.end
            self._early = self._early.followed_by(line) if self._early and goes_on else line
        if self.turn is Turn.HELD and self._kept and reading is alone and cue not in (Cue.FILLER, Cue.TALK):
            is_replaced = _cards_named(alone) == alone.situation.state.rules.hand
            left = self._kept._replace(judgement=Judgement("ignore")) if is_replaced else self._kept
            return self._step(Cue.SILENCE, left) + self._step(cue, reading)
        return self._step(cue, reading)

    def quiet_until(self, moment: float) -> list[Hearing]:
        """No line that began before this moment is still to come."""
        if (kept := self._kept) is None or moment <= self._until:
            return []
        if (
            _cards_to_come(kept) > 0 and kept.judgement.confidence < ACT_EARLY
        ):  # the rest may be lost in noise
            kept = kept._replace(judgement=kept.judgement._replace(verdict="ask"))
        return self._step(Cue.SILENCE, kept)

    def _runs_on(self, alone: Reading) -> bool:
        """Whether what seems a move may only finish a remark: "it took, maybe... eight"."""
        talk, line = self._talk and self._talk.line, alone.line
        if not (talk and talk.voice and line.voice and alone.judgement.options) or self.turn is Turn.HELD:
            return False
        is_near = line.start - talk.end <= RUNS_ON_SECONDS and len(line.text.split()) <= FEW_WORDS
        return is_near and is_same_voice(line.voice, [talk.voice])

    def _step(self, cue: Cue, reading: Reading) -> list[Hearing]:
        action, self.turn = TABLE[self.turn, cue]
        return action(self, reading)

    def _answer(self, reading: Reading) -> list[Hearing]:
        self._keep(reading)
        last, hearing = self._answered, _hearing(reading)
        self._answered = hearing
        return [replace(hearing, verdict="ignore", options=()) if _is_chorus(last, hearing) else hearing]

    def _hold(self, reading: Reading) -> list[Hearing]:
        self._keep(reading, THINKING_SECONDS if _cards_named(reading) else FOLLOW_SECONDS)
        return []

    def _hold_on(self, filler: Reading) -> list[Hearing]:
        self._until = filler.line.end + THINKING_SECONDS
        return []

    def _report(self, reading: Reading) -> list[Hearing]:
        return [_hearing(reading)]

    def _settle(self, reading: Reading) -> list[Hearing]:
        self._kept = None
        return [_hearing(reading)]

    def _forget(self, _: Reading) -> list[Hearing]:
        self._kept = None
        return []

    def _keep(self, reading: Reading, seconds: float = FOLLOW_SECONDS) -> None:
        self._kept, self._until = reading, reading.line.end + seconds


# fmt: off
TABLE: dict[tuple[Turn, Cue], tuple[Callable[[Turns, Reading], list[Hearing]], Turn]] = {
    (Turn.OPEN,     Cue.COMMAND):   (Turns._answer,  Turn.ANSWERED),
    (Turn.OPEN,     Cue.BEGINNING): (Turns._hold,    Turn.HELD),
    (Turn.OPEN,     Cue.FILLER):    (Turns._report,  Turn.OPEN),
    (Turn.OPEN,     Cue.DOUBT):     (Turns._report,  Turn.OPEN),
    (Turn.OPEN,     Cue.TALK):      (Turns._report,  Turn.OPEN),
    (Turn.HELD,     Cue.COMMAND):   (Turns._answer,  Turn.ANSWERED),
    (Turn.HELD,     Cue.BEGINNING): (Turns._hold,    Turn.HELD),
    (Turn.HELD,     Cue.FILLER):    (Turns._hold_on, Turn.HELD),
    (Turn.HELD,     Cue.DOUBT):     (Turns._settle,  Turn.OPEN),
    (Turn.HELD,     Cue.TALK):      (Turns._report,  Turn.HELD),
    (Turn.HELD,     Cue.SILENCE):   (Turns._settle,  Turn.OPEN),
    (Turn.ANSWERED, Cue.COMMAND):   (Turns._answer,  Turn.ANSWERED),
    (Turn.ANSWERED, Cue.BEGINNING): (Turns._hold,    Turn.HELD),
    (Turn.ANSWERED, Cue.FILLER):    (Turns._report,  Turn.ANSWERED),
    (Turn.ANSWERED, Cue.DOUBT):     (Turns._settle,  Turn.OPEN),
    (Turn.ANSWERED, Cue.TALK):      (Turns._report,  Turn.ANSWERED),
    (Turn.ANSWERED, Cue.SILENCE):   (Turns._forget,  Turn.OPEN),
}
# fmt: on


def _cue(reading: Reading) -> Cue | None:
    judgement, settled = reading.judgement, reading.line.settled
    is_move = judgement.verdict == "act" and _cards_to_come(reading) <= 0
    if is_move and (settled or (judgement.confidence >= ACT_EARLY and not _may_go_on(reading))):
        return Cue.COMMAND
    if not settled:
        return None
    if judgement.verdict == "ask":
        return Cue.DOUBT
    if judgement.unfinished or judgement.verdict == "act":
        return Cue.BEGINNING
    return Cue.FILLER if judgement.hesitation else Cue.TALK


def _cards_named(reading: Reading) -> int:
    last = reading.judgement.options[0][-1] if reading.judgement.verdict == "act" else None
    return len(last.cards) if isinstance(last, c.Recall) else 0


def _cards_to_come(reading: Reading) -> int:
    """Part of a hand is a move too, but a hand is best taken whole: a missed card would shift the rest."""
    state, named = reading.situation.state, _cards_named(reading)
    return named and state.rules.hand - len(state.naming) - named


def _may_go_on(reading: Reading) -> bool:
    return reading.judgement.unfinished and not _cards_named(reading)


def _continued(held: Reading, alone: Reading, together: Reading) -> Reading:
    whole = together.judgement
    if _cards_named(alone) == alone.situation.state.rules.hand:  # begun again
        return alone
    if _cards_named(together) and not alone.line.settled:  # it may yet turn out to have been
        return alone
    if whole.verdict == "act" or whole.confidence >= NEAR_MISS:  # a miss costs less than half a list
        return together if _cue(together) is not Cue.TALK else alone._replace(judgement=whole)
    if alone.judgement.verdict == "act":  # what was held was a false start, or stray words
        return alone
    further = whole.unfinished and len(whole.text.split()) > len(held.judgement.text.split())
    return together if further or whole.verdict == "ask" else alone


def _afterthought(answered: Reading, alone: Reading, together: Reading) -> Reading | None:
    """More names for a give that has been made: "... and Carol"."""
    if together.judgement.verdict != "act":
        return None
    old, new = answered.judgement.options[0][-1], together.judgement.options[0][-1]
    if not (isinstance(old, c.Give) and isinstance(new, c.Give)):
        return None
    same, more = new.targets[: len(old.targets)], new.targets[len(old.targets) :]
    if new.giver != old.giver or same != old.targets or not more or set(more) & set(same):
        return None
    return together._replace(
        line=replace(together.line, text=alone.line.text), added=replace(old, targets=more)
    )


def _tail(answered: Reading, alone: Reading, together: Reading) -> Reading | None:
    """Last words that add nothing are no move of their own: "Carol has... to drink"."""
    same = together.judgement.verdict == "act" and together.judgement.options == answered.judgement.options
    repeats = alone.judgement.options == answered.judgement.options  # a card may come twice
    return alone._replace(judgement=Judgement("ignore")) if same and not repeats else None


def _is_chorus(last: Hearing | None, hearing: Hearing) -> bool:
    """Whether this is only more voices joining in: "bullshit!", or a card read out by two people."""
    if last is None or hearing.start - last.end > FOLLOW_SECONDS or len(hearing.options[0]) > 1:
        return False
    before, now = last.options[0][-1], hearing.options[0][0]
    if now == c.Challenge():
        return isinstance(before, c.Challenge)
    return isinstance(now, c.Flip) and now == before


def _hearing(reading: Reading) -> Hearing:
    line, _, judgement, added = reading
    passed_over = judgement.verdict == "ignore" and not judgement.unfinished
    # What was acted on may be the phrase card's wording, which only sounded like the transcript.
    reworded = judgement.options and plain_words(judgement.text) != plain_words(line.text)
    return Hearing(
        judgement.verdict,
        judgement.text if reworded and not added else line.text,
        ((added,),) if added else judgement.options,
        line.start,
        line.end,
        peak=line.peak,
        near_miss=passed_over and judgement.confidence >= NEAR_MISS,
        unclear=judgement.unclear,
        speaker=line.speaker,
        voice=line.voice,
    )
