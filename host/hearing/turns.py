"""Takes turns with the table: decides when someone has finished, and what their words amount to.

People do not wait for silence to answer each other; they answer when the sentence is complete. So each
result of the recogniser is judged, and its meaning sets the pace. A complete command is answered at the
speaker's first pause. Anything else is left until the utterance has ended, since it may yet become a
command. The beginning of a command is held, and the next utterance is also heard together with it: "Bob
gives... Carol". The price of answering early is that people add things. So an answered command is kept in
mind for a moment: more names for the same give are passed on, and more voices shouting the same thing are
not. Nothing here reads a clock or a device, or runs an engine. All times are seconds into the audio.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ..game import commands as c
from .policy import ACT_EARLY, NEAR_MISS, Judgement
from .streaming import Speech
from .verdict import Hearing

FOLLOW_SECONDS = 1.6  # what begins this soon after an utterance may belong to it
THINKING_SECONDS = 3.0  # or this soon after an "um"
LONGEST_SECONDS = 12.0  # of a sentence, with all its pauses
AFTERTHOUGHT_SECONDS = 2.0  # "and Carol" takes no longer to say
TAIL_SECONDS = 1.2  # what is over this soon after an answer may be the same sentence's last words


class Reading(NamedTuple):
    speech: Speech
    judgement: Judgement
    added: c.Give | None = None  # all that is new in it, when the rest has been answered


class Turn(Enum):
    OPEN = auto()  # anyone may begin
    HELD = auto()  # someone has begun a command, and paused
    ANSWERED = auto()  # the host has just acted


class Cue(Enum):
    COMMAND = auto()  # at a pause or at the end
    BEGINNING = auto()  # this and the next three only at the end of an utterance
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

    def belongs_with(self, alone: Reading) -> Speech | None:
        """The earlier speech that this may continue. The two should then be heard together as well."""
        if self._kept is None or alone.judgement.hesitation:
            return None
        earlier, later = self._kept.speech, alone.speech
        speakers = {earlier.situation.speaker, later.situation.speaker} - {None}
        if len(speakers) > 1 or later.utterance.end - earlier.utterance.start > LONGEST_SECONDS:
            return None
        if self.turn is Turn.HELD:
            return earlier if earlier.situation.state == later.situation.state else None
        if later.utterance.end - earlier.utterance.end <= TAIL_SECONDS and alone.judgement.options:
            return earlier
        brief = later.utterance.end - later.utterance.start <= AFTERTHOUGHT_SECONDS
        gave = isinstance(self._kept.judgement.options[0][-1], c.Give)
        return earlier if gave and brief and alone.judgement.verdict != "act" else None

    def hear(self, alone: Reading, together: Reading | None = None) -> list[Hearing]:
        if together and self._kept and self.turn is Turn.ANSWERED:
            reading = _afterthought(self._kept, together) or _tail(self._kept, alone, together) or alone
        else:
            reading = _continued(self._kept, alone, together) if together and self._kept else alone
        cue = _cue(reading)
        return self._step(cue, reading) if cue else []

    def has_answered(self, speech: Speech) -> bool:
        return self._answered is not None and self._answered.end == speech.utterance.end

    def quiet_until(self, moment: float) -> list[Hearing]:
        """No utterance that began before this moment is still to come."""
        return self._step(Cue.SILENCE, self._kept) if self._kept and moment > self._until else []

    def _step(self, cue: Cue, reading: Reading) -> list[Hearing]:
        action, self.turn = TABLE[self.turn, cue]
        return action(self, reading)

    def _answer(self, reading: Reading) -> list[Hearing]:
        self._keep(reading)
        last, hearing = self._answered, _hearing(reading)
        self._answered = hearing
        return [replace(hearing, verdict="ignore", options=()) if _is_chorus(last, hearing) else hearing]

    def _hold(self, reading: Reading) -> list[Hearing]:
        self._keep(reading)
        return []

    def _hold_on(self, filler: Reading) -> list[Hearing]:
        self._until = filler.speech.utterance.end + THINKING_SECONDS
        return []

    def _report(self, reading: Reading) -> list[Hearing]:
        return [_hearing(reading)]

    def _settle(self, reading: Reading) -> list[Hearing]:
        self._kept = None
        return [_hearing(reading)]

    def _forget(self, _: Reading) -> list[Hearing]:
        self._kept = None
        return []

    def _keep(self, reading: Reading) -> None:
        self._kept, self._until = reading, reading.speech.utterance.end + FOLLOW_SECONDS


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
    judgement, final = reading.judgement, reading.speech.final
    sure = judgement.confidence >= ACT_EARLY
    if judgement.verdict == "act" and (final or (sure and _is_complete(reading))):
        return Cue.COMMAND
    if not final:
        return None
    if judgement.verdict == "ask":
        return Cue.DOUBT
    return Cue.BEGINNING if judgement.unfinished else Cue.FILLER if judgement.hesitation else Cue.TALK


def _is_complete(reading: Reading) -> bool:
    """Part of a hand is a move too, but the next card may be only a comma away, and lists are heard best."""
    last = reading.judgement.options[0][-1]
    if isinstance(last, c.Recall):
        state = reading.speech.situation.state
        return len(last.cards) + len(state.naming) >= state.rules.hand
    return not reading.judgement.unfinished


def _continued(held: Reading, alone: Reading, together: Reading) -> Reading:
    whole = together.judgement
    if whole.verdict == "act" or whole.confidence >= NEAR_MISS:  # a miss costs less than half a list
        return together
    if alone.judgement.verdict == "act":  # what was held was a false start, or stray words
        return alone
    further = whole.unfinished and len(whole.text.split()) > len(held.judgement.text.split())
    return together if further or whole.verdict == "ask" else alone


def _afterthought(answered: Reading, together: Reading) -> Reading | None:
    """More names for a give that has been made: "... and Carol"."""
    if together.judgement.verdict != "act":
        return None
    old, new = answered.judgement.options[0][-1], together.judgement.options[0][-1]
    if not (isinstance(old, c.Give) and isinstance(new, c.Give)):
        return None
    same, more = new.targets[: len(old.targets)], new.targets[len(old.targets) :]
    if new.giver != old.giver or same != old.targets or not more or set(more) & set(same):
        return None
    return together._replace(added=replace(old, targets=more))


def _tail(answered: Reading, alone: Reading, together: Reading) -> Reading | None:
    """Last words that add nothing are no move of their own: "Carol has... to drink"."""
    same = together.judgement.verdict == "act" and together.judgement.options == answered.judgement.options
    repeats = alone.judgement.options == answered.judgement.options  # a card may come twice
    return Reading(alone.speech, Judgement("ignore")) if same and not repeats else None


def _is_chorus(last: Hearing | None, hearing: Hearing) -> bool:
    """Whether this is only more voices joining in: "bullshit!", or a card read out by two people."""
    if last is None or hearing.start - last.end > FOLLOW_SECONDS or len(hearing.options[0]) > 1:
        return False
    before, now = last.options[0][-1], hearing.options[0][0]
    if now == c.Challenge():
        return isinstance(before, c.Challenge)
    return isinstance(now, c.Flip) and now == before


def _hearing(reading: Reading) -> Hearing:
    speech, judgement, added = reading
    passed_over = judgement.verdict == "ignore" and not judgement.unfinished
    return Hearing(
        judgement.verdict,
        judgement.text,
        ((added,),) if added else judgement.options,
        speech.utterance.start,
        speech.utterance.end,
        peak=float(abs(speech.utterance.samples).max()),
        near_miss=passed_over and judgement.confidence >= NEAR_MISS,
        unclear=judgement.unclear,
        speaker=speech.situation.speaker,
        voice=speech.voice,
    )
