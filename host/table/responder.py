"""Carries out one command, wherever it came from: saves it, and works out the answer."""

import time
from typing import NamedTuple

from ..game import commands as c
from ..game.events import Repaired
from ..game.history import Half, History, advance, halves
from ..game.refusals import Reason, Refused
from ..game.repairs import is_repair
from ..game.state import Phase
from ..game.versions import VERSION
from ..language import requests as r
from ..language.names import with_known_name
from ..language.narrator import Narrator, Speech
from ..reading.scene import Moves
from ..storage.journal import Journal
from .attention import Attention
from .banter import Banter
from .countdown import Countdown
from .notices import Happened, Interrupted, Notices
from .question import Question, warning_about
from .reminders import Reminders
from .service import Service
from .speakers import Speakers, VoiceRequest

_ABOUT_THE_QUESTION = (r.Tell("repeat"), r.Tell("help"), r.Tell("turn"))  # these leave it open


class Reply(NamedTuple):
    lines: list[Speech]
    refusal: str = ""  # why the rules forbid a move
    asks: bool = False  # a move waits for yes or no, and any other would take that question away
    left: Moves = ()  # those of an answer that came after that move

    @property
    def stops(self) -> bool:
        return bool(self.refusal) or self.asks


class Responder:
    def __init__(
        self,
        history: History,
        journal: Journal | None,
        notices: Notices,
        attention: Attention,
        narrator: Narrator,
        service: Service,
        reminders: Reminders,
    ) -> None:
        self.speakers = Speakers(history, narrator.script, self._play, stores=journal is not None)
        self.countdown = Countdown(reminders.clock, narrator.script, notices)
        self.banter = Banter(history, narrator.remarks, notices, attention, reminders.clock)
        self._history = history
        self._journal = journal
        self._notices = notices
        self._attention = attention
        self._narrator = narrator
        self._service = service
        self._reminders = reminders
        self._layout: list[Speech] = []  # not yet said

    def respond(self, command: c.Command, last_said: list[Speech], half: Half, *, more_follow: bool) -> Reply:
        """The answer to a question stands for that question's moves, which may be several."""
        self.banter.drop()
        question = self._attention.question
        answer = question.answer(command, self._history.state) if question else None
        self._attention.ask(question if command in _ABOUT_THE_QUESTION else None)
        if answer == ():
            return Reply([Speech(self._narrator.script.line("dropped"))])
        agreed = bool(answer and question and question.warns)
        moves, their_halves = (answer, halves(answer)) if answer else ((command,), [half])
        lines: list[Speech] = []
        for done, (meant, its_half) in enumerate(zip(moves, their_halves, strict=True), 1):
            is_confirmed = agreed or (bool(answer) and isinstance(meant, c.Everyone))
            goes_on = more_follow or done < len(moves)
            reply = self._reply_to(meant, last_said, its_half, is_confirmed=is_confirmed, goes_on=goes_on)
            lines += self._to_say_now(reply.lines, goes_on=goes_on and not reply.stops)
            if reply.stops:
                return reply._replace(lines=lines, left=moves[done:])
        return Reply(lines)

    def _to_say_now(self, lines: list[Speech], *, goes_on: bool) -> list[Speech]:
        """Of several moves in one line, only the last says what the table should do."""
        self._layout = [line for line in lines if line.is_layout] or self._layout
        news = [line for line in lines if not (line.is_layout or line.is_prompt)]
        if goes_on:
            return news
        layout, self._layout = self._layout, []
        return [*news, *layout, *(line for line in lines if line.is_prompt)]

    def _reply_to(
        self, command: c.Command, last_said: list[Speech], half: Half, *, is_confirmed: bool, goes_on: bool
    ) -> Reply:
        if self._attention.paused and not (command.while_paused or isinstance(command, r.Pause)):
            return Reply([], refusal=self._narrator.script.line("is_paused"))
        if command == r.Tell("repeat") and last_said:
            return Reply(last_said)
        try:
            if not is_confirmed and (warning := self._warning(command)):
                self._attention.ask(warning)
                return Reply([Speech(warning.text)], asks=True)
            if isinstance(command, r.Request):
                return Reply(self._serve(command))
            lines = self._play(command, half)
        except Refused as refusal:
            if goes_on and refusal.reason is Reason.ALREADY_SO:  # what follows can still rest on it
                return Reply([])
            return Reply([], refusal=self._narrator.explain(refusal, self._history.state))
        return Reply(lines, asks=self._history.state.doubted is not None)

    def _warning(self, command: c.Command) -> Question | None:
        """A repair touches no other move unasked, and one voice does not charge the table. Raises Refused."""
        state = self._history.state
        if isinstance(command, c.Everyone):
            advance(self._history.last, state, command)
            return Question(self._narrator.script.line("confirm_everyone"), {c.Yes(): (command,), c.No(): ()})
        if not is_repair(command, state, VERSION):
            return None
        for event in advance(self._history.last, state, command).events:
            if isinstance(event, Repaired) and event.needs_consent:
                return warning_about(event, state, self._narrator.script)
        return None

    def _serve(self, request: r.Request) -> list[Speech]:
        if isinstance(request, VoiceRequest):
            return self.speakers.serve(request)
        state, was_paused = self._history.state, self._attention.paused
        if isinstance(request, r.Count):
            return [Speech(self.countdown.start(request.number, looking=state.phase is Phase.DEALING))]
        if isinstance(request, r.Pause):
            self.countdown.stop()
        lines = list(map(Speech, self._service.serve(request, state, self._history.last)))
        if self._journal and self._attention.paused != was_paused:
            self._journal.record(request, time.time())
        return lines

    def _play(self, command: c.Command, half: Half = None) -> list[Speech]:
        command, now = with_known_name(command, self._history.state), time.time()
        before = self._history.state
        events = self._history.apply(command, now, half=half)
        self.speakers.note(command, before)
        if self._journal:
            self._journal.record(command, now, half)
        self._narrator.script.family = self._history.state.care.family
        if isinstance(command, c.Undo | c.Repair):
            self._notices.send(Interrupted(retract=True))
        self.countdown.follow(events, self._history.state)
        self._notices.send(Happened(events))
        self.banter.follow(events)
        lines = self._narrator.tell(events, self._history.state)
        if isinstance(command, c.Undo | c.Redo) and self._attention.paused:
            lines.append(Speech(self._narrator.script.line("still_paused")))
        if isinstance(command, c.Flip | c.NextCard) and self._reminders.water_is_due(self._history.state):
            lines.append(Speech(self._narrator.script.line("water")))
        return lines
