"""Carries out one command, wherever it came from: saves it, and works out the answer."""

import time

from ..game import commands as c
from ..game.events import Repaired
from ..game.history import History, advance
from ..game.refusals import Refused
from ..game.repairs import is_repair
from ..game.state import Phase
from ..game.versions import VERSION
from ..language import requests as r
from ..language.names import with_known_name
from ..language.narrator import Narrator, Speech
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

    def respond(self, command: c.Command, last_said: list[Speech]) -> tuple[list[Speech], list[Speech]]:
        """The answer, and the explanation if it stopped at a refusal."""
        self.banter.drop()
        question = self._attention.question
        answer = question.answer(command, self._history.state) if question else None
        self._attention.ask(question if command in _ABOUT_THE_QUESTION else None)
        agreed = bool(answer and question and question.warns)
        lines: list[Speech] = []
        try:
            for meant in (command,) if answer is None else answer:
                if self._attention.paused and not (meant.while_paused or isinstance(meant, r.Pause)):
                    return lines, [Speech(self._narrator.script.line("is_paused"))]
                if meant == r.Tell("repeat") and last_said:
                    return last_said, []
                is_confirmed = agreed or (bool(answer) and isinstance(meant, c.Everyone))
                if not is_confirmed and (warning := self._warning(meant)):
                    self._attention.ask(warning)
                    return [*lines, Speech(warning.text)], []
                lines += self._serve(meant) if isinstance(meant, r.Request) else self._play(meant)
        except Refused as refusal:
            return lines, [Speech(self._narrator.explain(refusal, self._history.state))]
        return ([Speech(self._narrator.script.line("dropped"))] if answer == () else lines), []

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

    def _play(self, command: c.Command) -> list[Speech]:
        command, now = with_known_name(command, self._history.state), time.time()
        before = self._history.state
        events = self._history.apply(command, now)
        self.speakers.note(command, before)
        if self._journal:
            self._journal.record(command, now)
        self._narrator.script.family = self._history.state.care.family
        if isinstance(command, c.Undo | c.Repair):
            self._notices.send(Interrupted(retract=True))
        self.countdown.follow(events, self._history.state)
        self._notices.send(Happened(events))
        self.banter.follow(events)
        lines = self._narrator.tell(events, self._history.state)
        if isinstance(command, c.Flip | c.NextCard) and self._reminders.water_is_due(self._history.state):
            lines.append(Speech(self._narrator.script.line("water")))
        return lines
