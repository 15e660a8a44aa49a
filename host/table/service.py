"""Answers the requests that are for the host itself, and leave the game alone."""

from collections.abc import Callable

from ..game.moves import Move
from ..game.refusals import Reason, Refused
from ..game.state import State
from ..language import answers, reports, rule_book
from ..language import requests as r
from ..language.canonical import canonical
from ..language.expectations import expected_now
from ..language.narrator import Narrator
from ..language.phrasebook import Phrasebook
from ..language.script import Script
from ..language.waiting import whose_turn
from ..reading.verdict import Reading
from ..storage.settings import SettingsFile
from .attention import Attention

_REPORTS: dict[str, Callable[[Script, State], str]] = {
    "score": reports.score,
    "recap": reports.recap,
    "card": reports.card_up,
    "next": reports.next_worth,
    "row": reports.row,
    "cards": reports.cards_so_far,
    **rule_book.ANSWERS,
}
# What each word multiplies the volume and the speed by.
_VOICE_STEPS = {"louder": (1.4, 1), "quieter": (1 / 1.4, 1), "faster": (1, 1.15), "slower": (1, 1 / 1.15)}


class Service:
    def __init__(
        self, attention: Attention, narrator: Narrator, phrasebook: Phrasebook, settings: SettingsFile
    ) -> None:
        self._attention = attention
        self._narrator = narrator
        self._script = narrator.script
        self._phrasebook = phrasebook
        self._settings = settings

    def examples(self, state: State) -> list[str]:
        """What can be said now."""
        if question := self._attention.question:
            return [canonical(answer, state) for answer in question.answers]
        names = [player.name for player in state.players]
        examples = self._phrasebook.examples(state, expected_now(state, paused=self._attention.paused))
        return [self._script.in_house_words(text, names) for text in examples]

    def what_is_unclear(self, reading: Reading) -> str:
        return self._script.line(f"unclear_{reading.unclear}") if reading.unclear else ""

    def hint(self, reading: Reading, state: State) -> str:
        """For a typed line that is no command."""
        if word := self._phrasebook.stranger_in(reading.line.text, state):
            names = self._script.listed([state.players[seat].name for seat in state.playing])
            return self._script.line("stranger", word=word, names=names)
        if reading.unclear in ("card", "player"):
            return self.what_is_unclear(reading)
        return self._script.line(
            "hint_unclear" if reading.unclear else "hint", examples="; ".join(self.examples(state))
        )

    def serve(self, request: r.Request, state: State, last: Move | None) -> list[str]:
        """Returns what to say."""
        say = self._script.line
        match request:
            case r.Tell("repeat"):
                return [self._narrator.prompt(state)]
            case r.Tell("help" | "turn") if self._attention.question:
                return [self._attention.question.text]
            case r.Tell("help" | "turn") if self._attention.paused:
                return [say("is_paused")]
            case r.Tell("help"):
                return [self._narrator.help(state)]
            case r.Tell("turn"):
                return [whose_turn(self._script, state)]
            case r.Tell("score", int(seat)):
                return [reports.score_of(self._script, state, seat)]
            case r.Tell("why", seat):
                return [answers.why(self._script, last, seat)]
            case r.Tell("stakes", seat):
                return [answers.stakes(self._script, state, seat)]
            case r.Tell("drinks", seat):
                return [answers.who_drinks(self._script, state, last, seat)]
            case r.Tell(topic):
                return [_REPORTS[topic](self._script, state)]
            case r.Pause():
                self._attention.paused = True
                return [say("paused")]
            case r.Resume():
                self._attention.paused = False
                return [say("not_paused"), self._narrator.prompt(state)]
            case r.AdjustVoice(change):
                self._adjust_voice(*_VOICE_STEPS[change])
                return [say(change)]
            case r.SetVerbosity(level):
                self._script.verbosity = level
                self._settings.remember(verbosity=level)
                return [say(level)]
            case r.SetListening(mode):
                self._attention.mode = mode
                return [say(f"listen_{mode}")]
        raise Refused(Reason.NOT_ASKED)

    def _adjust_voice(self, gain: float, pace: float) -> None:
        now = self._settings.current
        volume, speed = min(max(now.volume * gain, 0.1), 4.0), min(max(now.speed * pace, 0.5), 2.0)
        self._settings.remember(volume=round(volume, 3), speed=round(speed, 3))
