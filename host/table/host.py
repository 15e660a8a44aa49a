"""The host of one night: takes what is typed, heard or tapped, and answers it."""

import time
from collections.abc import Callable, Iterable

from ..game import commands as c
from ..game import events as e
from ..game.state import State
from ..hearing.company import Company
from ..hearing.typed_line import reconsidered
from ..hearing.verdict import Breath, Hearing, Situation
from ..language import requests as r
from ..language.canonical import canonical
from ..language.expectations import Expected
from ..language.grammar_files import GrammarFile
from ..language.meaning import without_claimed_card
from ..language.narrator import Line, Narrator
from ..language.phrasebook import Phrasebook
from ..language.script import Script
from ..storage.journal import Journal
from ..storage.saved_night import Night
from ..storage.settings import SettingsFile
from ..understanding.interpreter import Interpreter
from .attention import Attention
from .notices import Changed, Forbidden, Heard, Interrupted, Notices, Said
from .question import question_about
from .reminders import Reminders
from .responder import Responder
from .service import Service
from .typed import read_line


class Host:
    def __init__(
        self,
        night: Night,
        notices: Notices,
        settings: SettingsFile,
        journal: Journal | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
        mode: r.ListenMode = "open",
        grammar: GrammarFile | None = None,
    ) -> None:
        house = night.house
        self.night = night
        self.attention = Attention(clock, mode)
        self.attention.paused = night.paused
        self.phrasebook = Phrasebook(house.wording, grammar)
        self.script = Script(house.wording, family=house.care.family, verbosity=settings.current.verbosity)
        self.narrator = Narrator(self.script)
        self.last_said: list[Line] = []
        self._notices = notices
        self._interpreter = Interpreter(self.phrasebook, notices.trouble)
        self._service = Service(self.attention, self.narrator, self.phrasebook, settings)
        self._reminders = Reminders(clock)
        self._responder = Responder(
            night.history, journal, notices, self.attention, self.narrator, self._service, self._reminders
        )
        self.speakers = self._responder.speakers
        for name, spellings in settings.current.heard_as.items():
            self.phrasebook.add_nicknames(name, spellings)

    @property
    def state(self) -> State:
        return self.night.history.state

    def expected(self) -> Expected:
        return self.attention.expected(self.state)

    def examples(self) -> list[str]:
        """What can be said now."""
        return self._service.examples(self.state)

    def company(self) -> Company:
        return Company(
            self.phrasebook.every(self.state), self.speakers.known if self.speakers.enabled else None
        )

    def situation(self) -> Situation:
        self._drop_old_question()
        attention, state = self.attention, self.state
        wake_word = attention.mode == "host" and not (attention.question or state.debt or state.doubted)
        expected = attention.expected_aloud(state)
        phrases = self.phrasebook.spoken(state, expected, paused=attention.paused, wake_word=wake_word)
        addressed = wake_word or attention.mode == "push"
        return Situation(state, phrases, addressed, interpreter=self._interpreter)

    def tick(self) -> None:
        self._drop_old_question()
        self._responder.countdown.tick()
        if not self.attention.paused and self._reminders.prompt_is_due(self.state):
            self.say(Line(self.narrator.help(self.state)))

    def greet(self) -> None:
        """Says how to deal, or where a resumed night was."""
        paused = [Line(self.script.line("paused"))] if self.attention.paused else []
        if self.night.history.last is None:
            self._responder.countdown.follow([e.Dealt(new_game=True)], self.state)
            self.say(*self.narrator.tell([e.Dealt(new_game=True)], self.state), *paused)
        else:
            self.say(
                *self.narrator.catch_up(self.state), *(paused or [Line(self.narrator.prompt(self.state))])
            )

    def type(self, line: str, *, as_if_spoken: bool = False) -> bool:
        """Returns whether the line was a command, or blank."""
        phrases = self.phrasebook.typed(self.state, self.expected())
        typed = read_line(line, self.state, phrases, self.script)
        if typed is None:
            return True
        situation = Situation(self.state, phrases, typed=True, interpreter=self._interpreter)
        hearing = (
            typed.hearing
            if typed.complaint or self._is_plain(typed.hearing)
            else reconsidered(typed.hearing, situation)
        )
        loose = as_if_spoken or hearing is not typed.hearing
        if hearing.verdict == "ignore":
            self._hint(hearing, typed.complaint or self._service.hint(hearing, self.state))
        elif hearing.verdict == "ask" or (loose and self._needs_confirming(hearing.options[0])):
            self._ask(hearing)
        else:
            self.obey(hearing.options[0], hearing.text)
        return hearing.verdict != "ignore"

    def hear(self, hearing: Hearing) -> None:
        open_to_guests = not self.attention.paused and self.attention.mode != "host"
        hearing = self.speakers.attribute(hearing, open_to_guests=open_to_guests)
        question, speaker = self.attention.question, self._speaker_of(hearing)
        # Hearing the same doubtful thing twice settles it.
        repeated = question and hearing.verdict == "ask" and hearing.options[0] in question.answers.values()
        if hearing.verdict == "ignore":
            self._let_pass(hearing)
        elif not repeated and (hearing.verdict == "ask" or self._needs_confirming(hearing.options[0])):
            self._ask(hearing)
        else:
            self.obey(hearing.options[0], hearing.text, speaker)
        struggled = hearing.near_miss or hearing.verdict == "ask" or hearing.options[:1] == ((c.Undo(),),)
        if struggled and not self.attention.paused and self.attention.note_struggle():
            self._send([Line(self.script.line(f"struggling_{self.attention.mode}"))])
            self._notices.send(Changed())

    def obey(self, breath: Breath, text: str = "", speaker: str | None = None) -> None:
        """Carries out commands from any source, stopping at one that is refused."""
        self._notices.send(Interrupted())
        said: list[Line] = []
        for command in without_claimed_card(breath, text, self.state):
            self._notices.send(Heard("act", canonical(command, self.state), text, speaker))
            lines, refusal = self._responder.respond(command, self.last_said)
            said += lines + refusal
            self._send(lines + refusal)
            if refusal:
                self._notices.send(Forbidden(refusal[0].text))
                break
        self.last_said = said
        self._reminders.note_activity()
        self._notices.send(Changed())

    def say(self, *lines: Line) -> None:
        self.last_said = list(lines)
        self.attention.ask(self.attention.question)
        self._reminders.note_activity()
        self._send(lines)
        self._notices.send(Changed())

    def _is_plain(self, typed: Hearing) -> bool:
        """Such a line is explained if the rules forbid it, and never taken for some other move."""
        return typed.verdict == "act" and (
            type(typed.options[0][0]) in self.expected()
            or self.phrasebook.is_unmistakable(typed.text, self.state)
        )

    def _needs_confirming(self, breath: Breath) -> bool:
        return c.EndGame() in breath and c.EndGame in self.expected()

    def _ask(self, hearing: Hearing) -> None:
        doubted = canonical(hearing.options[0][0], self.state)
        self._notices.send(Interrupted())
        self._notices.send(Heard("ask", doubted, hearing.text, self._speaker_of(hearing)))
        question = question_about(hearing.options, self.state, self.script)
        self.attention.ask(question)
        self.say(Line(question.text))

    def _let_pass(self, hearing: Hearing) -> None:
        """Talk gets silence. A plain try at a move gets a word, seldom aloud, and the second gets help."""
        unclear = "" if self.attention.paused else self._service.what_is_unclear(hearing)
        self._notices.send(Heard("ignore", None, hearing.text, self._speaker_of(hearing), unclear))
        if unclear and self._reminders.is_stuck(self.state):
            self._notices.send(Said(self.narrator.help(self.state)))
        elif unclear:
            self._notices.send(Said(unclear, aloud=self._reminders.may_ask_again()))
        self._notices.send(Changed())

    def _hint(self, hearing: Hearing, hint: str) -> None:
        self._notices.send(
            Heard("ignore", None, hearing.text, unclear=self._service.what_is_unclear(hearing))
        )
        self._notices.send(Said(hint, aloud=False))
        self._notices.send(Changed())

    def _drop_old_question(self) -> None:
        if self.attention.lapse():
            self._notices.send(Changed())

    def _speaker_of(self, hearing: Hearing) -> str | None:
        return None if hearing.speaker is None else self.state.players[hearing.speaker].name

    def _send(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._notices.send(Said(line.text, line.keep))
