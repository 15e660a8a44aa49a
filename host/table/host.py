"""The host of one night: takes what is typed, heard or tapped, and answers it."""

import re
import time
from collections.abc import Callable, Iterable

from ..errors import UserError
from ..game import commands as c
from ..game import events as e
from ..game.refusals import Reason, Refused
from ..game.state import State
from ..hearing.verdict import Breath, Hearing, Situation
from ..language import requests as r
from ..language.canonical import canonical
from ..language.grammar import GrammarFile
from ..language.narrator import Line, Narrator
from ..language.phrasebook import Expected, Phrasebook
from ..language.script import Script
from ..language.words import plain_words
from ..storage.journal import Journal
from ..storage.saved_night import Night
from ..storage.settings import SettingsFile
from .attention import Attention
from .notices import Changed, Happened, Heard, Interrupted, Notices, Said
from .question import question_about
from .service import Service
from .water import WaterReminder

MAX_LINE_LENGTH = 500
_COMMENT = re.compile(r"(^|\s)#")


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
        house = night.setup.house
        self.night = night
        self.attention = Attention(clock, mode)
        self.phrasebook = Phrasebook(house.wording, grammar)
        self.script = Script(house.wording, family=house.care.family, verbosity=settings.current.verbosity)
        self.narrator = Narrator(self.script)
        self.last_said: list[Line] = []
        self._notices = notices
        self._journal = journal
        self._service = Service(self.attention, self.narrator, self.phrasebook, settings)
        self._water = WaterReminder(0 if house.care.family else house.water_minutes, clock)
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

    def situation(self) -> Situation:
        self.tick()
        attention, state = self.attention, self.state
        wake_word = attention.mode == "host" and not (attention.question or state.debt or state.doubted)
        expected = attention.expected_aloud(state)
        phrases = self.phrasebook.spoken(state, expected, paused=attention.paused, wake_word=wake_word)
        return Situation(state, phrases, addressed=wake_word or attention.mode == "push")

    def tick(self) -> None:
        if self.attention.lapse():
            self._notices.send(Changed())

    def greet(self) -> None:
        """Says how to deal, or where a resumed night was."""
        if self.night.history.last is None:
            self.say(*self.narrator.tell([e.Dealt(new_game=True)], self.state))
        else:
            self.say(*self.narrator.catch_up(self.state))

    def type(self, line: str, *, as_if_spoken: bool = False) -> bool:
        """Returns whether the line was a command, or blank."""
        text = _COMMENT.split(line[: MAX_LINE_LENGTH + 1])[0]
        if len(text) > MAX_LINE_LENGTH:
            return self._hint(text, self.script.line("too_long", limit=MAX_LINE_LENGTH))
        if not (text := text.replace("\ufeff", "").strip()):
            return True
        try:
            breath = self.phrasebook.typed(self.state, self.expected()).parse(text)
        except UserError as error:
            return self._hint(text, str(error))
        if not breath:
            return self._hint(text, self._service.hint(text, self.state))
        if as_if_spoken and c.EndGame() in breath:
            self.hear(Hearing("act", text, (breath,)))
        else:
            self.obey(breath, text)
        return True

    def hear(self, hearing: Hearing) -> None:
        question = self.attention.question
        # Hearing the same doubtful thing twice settles it.
        repeated = question and hearing.verdict == "ask" and hearing.options[0] in question.answers.values()
        if hearing.verdict == "ignore" or (hearing.verdict == "act" and self.attention.is_chorus(hearing)):
            self._notices.send(Heard("ignore", None, hearing.text))
            self._notices.send(Changed())
        elif not repeated and (hearing.verdict == "ask" or self._needs_confirming(hearing.options[0])):
            self._ask(hearing)
        else:
            self.obey(hearing.options[0], hearing.text)
        struggled = hearing.near_miss or hearing.verdict == "ask" or hearing.options[:1] == ((c.Undo(),),)
        if struggled and not self.attention.paused and self.attention.note_struggle():
            self._send([Line(self.script.line(f"struggling_{self.attention.mode}"))])

    def obey(self, breath: Breath, text: str = "") -> None:
        """Carries out commands from any source, stopping at one that is refused."""
        self._notices.send(Interrupted())
        said: list[Line] = []
        for command in breath:
            self._notices.send(Heard("act", canonical(command, self.state), text))
            lines, done = self._respond(command)
            said += lines
            self._send(lines, last=False)
            if not done:
                break
        self.last_said = said
        self._notices.send(Changed())

    def say(self, *lines: Line) -> None:
        self.last_said = list(lines)
        self.attention.ask(self.attention.question)
        self._send(lines)

    def _respond(self, command: c.Command) -> tuple[list[Line], bool]:
        question = self.attention.question
        answer = question.answer(command) if question else None
        self.attention.ask(question if command == r.Tell("repeat") else None)
        lines: list[Line] = []
        try:
            for meant in (command,) if answer is None else answer:
                if self.attention.paused and type(meant) not in self.expected() | {r.Pause}:
                    return [Line(self.script.line("is_paused"))], False
                if meant == r.Tell("repeat") and self.last_said:
                    lines += self.last_said
                elif isinstance(meant, r.Request):
                    lines += map(Line, self._service.serve(meant, self.state))
                else:
                    lines += self._play(meant)
        except Refused as refusal:
            return [*lines, Line(self.narrator.explain(refusal, self.state))], False
        return ([Line(self.script.line("dropped"))] if answer == () else lines), True

    def _play(self, command: c.Command) -> list[Line]:
        if isinstance(command, c.Join | c.Rename):
            self._check_name_is_distinct(command)
        now = time.time()
        events = self.night.history.apply(command, now)
        if self._journal:
            self._journal.record(command, now)
        if isinstance(command, c.Undo | c.Redirect):
            self._notices.send(Interrupted(retract=True))
        self._notices.send(Happened(events))
        lines = self.narrator.tell(events, self.state)
        if isinstance(command, c.Flip | c.NextCard) and self._water.is_due():
            lines.append(Line(self.script.line("water")))
        return lines

    def _needs_confirming(self, breath: Breath) -> bool:
        return c.EndGame() in breath and c.EndGame in self.expected()

    def _ask(self, hearing: Hearing) -> None:
        self._notices.send(Interrupted())
        self._notices.send(Heard("ask", canonical(hearing.options[0][0], self.state), hearing.text))
        question = question_about(hearing.options, self.state, self.script)
        self.attention.ask(question)
        self.say(Line(question.text))

    def _hint(self, text: str, hint: str) -> bool:
        self._notices.send(Heard("ignore", None, text))
        self._notices.send(Said(hint, aloud=False))
        self._notices.send(Changed())
        return False

    def _check_name_is_distinct(self, command: c.Join | c.Rename) -> None:
        """The game compares spellings; "Zoe" and "Zoë" are also one name to the ear and the parser."""
        own_seat = command.seat if isinstance(command, c.Rename) else None
        for seat, player in enumerate(self.state.players):
            if seat != own_seat and plain_words(player.name) == plain_words(command.name):
                raise Refused(Reason.NAME_TAKEN, seat=seat)

    def _send(self, lines: Iterable[Line], *, last: bool = True) -> None:
        for line in lines:
            self._notices.send(Said(line.text, line.keep))
        if last:
            self._notices.send(Changed())
