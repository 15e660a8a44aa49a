"""The host of one night: takes what is typed, heard or tapped, and answers it."""

import time
from collections.abc import Callable, Iterable

from ..game import commands as c
from ..game import events as e
from ..game.history import halves
from ..game.state import State
from ..hearing.company import Company
from ..hearing.lines import Line, Lull
from ..language import requests as r
from ..language.canonical import canonical
from ..language.expectations import Expected
from ..language.grammar import Grammar
from ..language.grammar_files import GrammarFile
from ..language.narrator import Narrator, Speech
from ..language.phrasebook import Phrasebook
from ..language.script import Script
from ..reading.reader import Reader
from ..reading.scene import Moves, Scene
from ..reading.verdict import RIVAL, SURE, Reading
from ..storage.journal import Journal
from ..storage.saved_night import Night
from ..storage.settings import SettingsFile
from .attention import Attention
from .notices import Changed, Forbidden, Heard, Interrupted, Notices, Said
from .question import question_about
from .reminders import Reminders
from .responder import Responder
from .service import Service
from .typed import MAX_LINE_LENGTH, complaint_about, typed_line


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
        self.narrator = Narrator(self.script, seed=night.setup.started)
        self.last_said: list[Speech] = []
        self._notices = notices
        self._reader = Reader(self.scene, notices.trouble)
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

    @property
    def grammar(self) -> Grammar:
        """Of what may be said aloud."""
        return self.phrasebook.every(self.state).grammar

    def expected(self) -> Expected:
        return self.attention.expected(self.state)

    def examples(self) -> list[str]:
        """What can be said now."""
        return self._service.examples(self.state)

    def company(self) -> Company:
        return Company(
            self.phrasebook.every(self.state), self.speakers.known if self.speakers.enabled else None
        )

    def scene(self, typed: bool = False) -> Scene:
        if not typed:
            self._drop_old_question()
        attention, state, history = self.attention, self.state, self.night.history
        wake_word = attention.mode == "host" and not (
            typed or attention.question or state.debt or state.doubted
        )
        return Scene(
            state,
            attention.expected(state) if typed else attention.expected_aloud(state),
            self.phrasebook,
            history.last,
            history.can_redo,
            wake_word,
            addressed=not typed and (wake_word or attention.mode == "push"),
            choices=attention.question.choices(state) if attention.question else frozenset(),
            relaying=self.speakers.relaying,
            voiced=self.speakers.voiced,
        )

    def tick(self) -> None:
        self._drop_old_question()
        self._responder.countdown.tick()
        self._responder.banter.tick()
        if not self.attention.paused and self._reminders.prompt_is_due(self.state):
            self.say(Speech(self.narrator.help(self.state)))

    def greet(self) -> None:
        """Says how to deal, or where a resumed night was."""
        paused = [Speech(self.script.line("paused"))] if self.attention.paused else []
        if self.night.history.last is None:
            self._responder.countdown.follow([e.Dealt(new_game=True)], self.state)
            self.say(*self.narrator.tell([e.Dealt(new_game=True)], self.state), *paused)
        else:
            self.say(
                *self.narrator.catch_up(self.state), *(paused or [Speech(self.narrator.prompt(self.state))])
            )

    def type(self, typed: str, *, as_if_spoken: bool = False) -> bool:
        """Returns whether the line was a command, or blank."""
        if (line := typed_line(typed, self.state, self.phrasebook)) is None:
            return True
        if len(line.text) > MAX_LINE_LENGTH:
            self._hint(Reading("ignore", line), self.script.line("too_long", limit=MAX_LINE_LENGTH))
            return False
        is_command = False
        for reading in self._reader.read(line):
            is_command = reading.verdict != "ignore"
            if not is_command:
                complaint = complaint_about(line, self.state, self.phrasebook)
                self._hint(reading, complaint or self._service.hint(reading, self.state))
            elif as_if_spoken and reading.options[0] == (c.EndGame(),) and c.EndGame in self.expected():
                self._ask(reading)
            else:
                self.answer(reading)
        return is_command

    def hear(self, line: Line | Lull) -> None:
        for reading in self._reader.read(line):
            self.answer(reading)

    def answer(self, reading: Reading) -> None:
        self.speakers.listen(reading)
        question, had_undone = self.attention.question, self.night.history.can_redo
        # Hearing the same doubtful thing twice settles it.
        repeated = question and reading.verdict == "ask" and reading.options[0] in question.answers.values()
        if reading.verdict == "ignore":
            self._let_pass(reading)
        elif reading.verdict == "ask" and not repeated:
            self._ask(reading)
        else:
            self.obey(reading.options[0], reading.line.text, self._speaker_of(reading))
        is_doubtful = RIVAL <= reading.chance < SURE  # unlike a mere confirmation
        is_a_slip = reading.options[:1] == ((c.Undo(),),) and not had_undone  # however far they go back
        struggled = is_a_slip if reading.verdict == "act" else is_doubtful
        if struggled and not (reading.line.typed or self.attention.paused) and self.attention.note_struggle():
            self._send([Speech(self.script.line(f"struggling_{self.attention.mode}"))])
            self._notices.send(Changed())

    def obey(self, moves: Moves, text: str = "", speaker: str | None = None) -> None:
        """Carries out commands from any source, up to one that is refused or asked about.

        Those after it may rest on it, as a give does on its flip, so they are named and left undone.
        """
        self._notices.send(Interrupted())
        said: list[Speech] = []
        for done, (command, half) in enumerate(zip(moves, halves(moves), strict=True), 1):
            self._notices.send(Heard("act", canonical(command, self.state), text, speaker))
            reply = self._responder.respond(command, self.last_said, half, more_follow=done < len(moves))
            lines = [*reply.lines, Speech(reply.refusal)] if reply.refusal else reply.lines
            if reply.stops and (left := reply.left + moves[done:]):
                lines = [*lines, self.narrator.left_out(left, self.state)]
            said += lines
            self._send(lines)
            if reply.refusal:
                self._notices.send(Forbidden(reply.refusal))
            if reply.stops:
                break
        self._responder.banter.remark()
        self.last_said = said
        self._reminders.note_activity()
        self._notices.send(Changed())

    def say(self, *lines: Speech) -> None:
        self.last_said = list(lines)
        self.attention.ask(self.attention.question)
        self._reminders.note_activity()
        self._send(lines)
        self._notices.send(Changed())

    def _ask(self, reading: Reading) -> None:
        doubted = canonical(reading.options[0][0], self.state)
        self._notices.send(Interrupted())
        self._notices.send(Heard("ask", doubted, reading.line.text, self._speaker_of(reading)))
        question = self.attention.question  # a mumbled answer gets the same one again
        if question is None or question.answer(reading.options[0][0], self.state) is None:
            question = question_about(reading.options, self.scene(typed=True), self.script)
        self.attention.ask(question)
        self.say(Speech(question.text))

    def _let_pass(self, reading: Reading) -> None:
        """Talk gets silence. A plain try at a move gets a word, seldom aloud, and the second gets help."""
        unclear = "" if self.attention.paused else self._service.what_is_unclear(reading)
        self._notices.send(Heard("ignore", None, reading.line.text, self._speaker_of(reading), unclear))
        if unclear and self._reminders.is_stuck(self.state):
            self._notices.send(Said(self.narrator.help(self.state)))
        elif unclear:
            self._notices.send(Said(unclear, aloud=self._reminders.may_ask_again()))
        self._notices.send(Changed())

    def _hint(self, reading: Reading, hint: str) -> None:
        unclear = self._service.what_is_unclear(reading)
        self._notices.send(Heard("ignore", None, reading.line.text, self._speaker_of(reading), unclear))
        self._notices.send(Said(hint, aloud=False))
        self._notices.send(Changed())

    def _drop_old_question(self) -> None:
        if self.attention.lapse():
            self._notices.send(Changed())

    def _speaker_of(self, reading: Reading) -> str | None:
        return None if reading.line.speaker is None else self.state.players[reading.line.speaker].name

    def _send(self, lines: Iterable[Speech]) -> None:
        for line in lines:
            self._notices.send(Said(line.text, line.keep))
