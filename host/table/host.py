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
from ..language import reports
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

MAX_LINE_LENGTH = 500
_VOICE_STEPS = {"louder": (1.4, 1), "quieter": (1 / 1.4, 1), "faster": (1, 1.15), "slower": (1, 1 / 1.15)}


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
        self._settings = settings
        self._journal = journal
        self._clock = clock
        self._water_at = clock()
        for name, spellings in settings.current.heard_as.items():
            self.phrasebook.add_nicknames(name, spellings)

    @property
    def state(self) -> State:
        return self.night.history.state

    def expected(self) -> Expected:
        return self.attention.expected(self.state)

    def examples(self) -> list[str]:
        """What can be said now."""
        if question := self.attention.question:
            return [canonical(answer, self.state) for answer in question.answers]
        return [
            self.script.in_house_words(text) for text in self.phrasebook.examples(self.state, self.expected())
        ]

    def situation(self) -> Situation:
        self.tick()
        attention, state = self.attention, self.state
        wake_word = attention.mode == "host" and not (attention.question or state.debt or state.doubted)
        expected = attention.expected_aloud(state)
        return Situation(
            state, self.phrasebook.spoken(state, expected, paused=attention.paused, wake_word=wake_word)
        )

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
        text = re.sub(r"(^|\s)#.*", "", line[:MAX_LINE_LENGTH].replace("\ufeff", "")).strip()
        if len(line) > MAX_LINE_LENGTH and text == line[:MAX_LINE_LENGTH].strip():
            return self._hint(text, self.script.line("too_long", limit=MAX_LINE_LENGTH))
        if not text:
            return True
        try:
            breath = self.phrasebook.typed(self.state, self.expected()).parse(text)
        except UserError as error:
            return self._hint(text, str(error))
        if not breath:
            return self._hint(text, self.script.line("hint", examples="; ".join(self.examples())))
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
                lines += self._serve(meant) if isinstance(meant, r.Request) else self._play(meant)
        except Refused as refusal:
            return [*lines, Line(self.narrator.explain(refusal, self.state))], False
        return ([Line(self.script.line("dropped"))] if answer == () else lines), True

    def _play(self, command: c.Command) -> list[Line]:
        if self.attention.paused and not isinstance(command, c.Undo | c.Redo):
            return [Line(self.script.line("is_paused"))]
        if isinstance(command, c.Join | c.Rename):
            self._check_name_is_distinct(command)
        now = time.time()
        events = self.night.history.apply(command, now)
        if self._journal:
            self._journal.record(command, now)
        if isinstance(command, c.Undo | c.Redirect):
            self._notices.send(Interrupted(retract=True))
        self._notices.send(Happened(events))
        return self.narrator.tell(events, self.state) + self._water_reminder(command)

    def _serve(self, request: r.Request) -> list[Line]:
        match request:
            case r.Tell("repeat"):
                return self.last_said or [Line(self.narrator.prompt(self.state))]
            case r.Tell("help"):
                return [Line(self.script.line("help", examples="; ".join(self.examples())))]
            case r.Tell(topic):
                report = {"score": reports.score, "rules": reports.rules_in_force, "recap": reports.recap}[
                    topic
                ]
                return [Line(report(self.script, self.state))]
            case r.Pause():
                self.attention.paused, key = True, "paused"
            case r.Resume():
                self.attention.paused = False
                return [Line(self.script.line("not_paused")), Line(self.narrator.prompt(self.state))]
            case r.AdjustVoice(change):
                (gain, pace), now, key = _VOICE_STEPS[change], self._settings.current, change
                volume, speed = min(max(now.volume * gain, 0.1), 4.0), min(max(now.speed * pace, 0.5), 2.0)
                self._settings.remember(volume=round(volume, 3), speed=round(speed, 3))
            case r.SetVerbosity(level):
                self.script.verbosity = key = level
                self._settings.remember(verbosity=level)
            case r.SetListening(mode):
                self.attention.mode, key = mode, f"listen_{mode}"
            case _:
                raise Refused(Reason.NOT_ASKED)
        return [Line(self.script.line(key))]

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

    def _water_reminder(self, command: c.Command) -> list[Line]:
        house = self.night.setup.house
        due = house.water_minutes and self._clock() - self._water_at >= house.water_minutes * 60
        if not due or house.care.family or not isinstance(command, c.Flip | c.NextCard):
            return []
        self._water_at = self._clock()
        return [Line(self.script.line("water"))]

    def _send(self, lines: Iterable[Line], *, last: bool = True) -> None:
        for line in lines:
            self._notices.send(Said(line.text, line.keep))
        if last:
            self._notices.send(Changed())
