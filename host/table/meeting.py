"""Meeting the table: who is playing, and what, settled by voice before the night begins.

The names and rules are the lobby's, so the screen and the keyboard can change them, or start, at any moment.
"""

from collections.abc import Callable
from dataclasses import replace

from ..errors import UserError
from ..game.rules import MIN_PLAYERS
from ..hearing.company import Company
from ..hearing.speakers.known import is_same_voice
from ..hearing.speakers.voiceprint import Voiceprint
from ..hearing.verdict import Hearing, Situation
from ..language import introductions
from ..language.introductions import Choice, Step
from ..language.sound_alike import sounds_apart
from ..language.words import plain_words
from ..storage.house import check_house, check_table
from .host import Host
from .lobby import Lobby
from .notices import Changed, Heard, Interrupted, Said
from .roll_call import level_remark

LULL_SECONDS = 12.0  # after the host's last line began


class Meeting:
    def __init__(self, lobby: Lobby, stand_in: Host, clock: Callable[[], float]) -> None:
        """`stand_in` is a host for no table, which lends its words."""
        self.voices: dict[str, list[Voiceprint]] = {}
        self._lobby, self._script, self._clock = lobby, stand_in.script, clock
        self._situation = replace(stand_in.situation(), transcribe=True)
        self._company = stand_in.company()._replace(phrases=None)
        self._last_time = lobby.players, lobby.house
        self._met: list[str] = []
        self._skipped = False
        self._game_offered = False
        self._last_said: tuple[str, ...] = ()
        self._lull_at: float | None = None
        self._advised_on_level = False
        lobby.on_rename = self._renamed

    @property
    def running(self) -> bool:
        return self._lobby.host is None and not self._skipped

    def begin(self) -> None:
        line, (players, _) = self._script.line, self._last_time
        offers = [line("meet_resume")] if self._lobby.recent else []
        offers = offers or ([line("meet_same")] if len(players) >= MIN_PLAYERS else [])
        self._say(line("meet_start"), *offers)

    def company(self) -> Company:
        return self._company

    def situation(self) -> Situation:
        return self._situation

    def tick(self) -> None:
        """One prompt for each lull, and no more."""
        if self.running and self._lull_at is not None and self._clock() > self._lull_at:
            if self._met and not self._game_offered and len(self._lobby.players) >= MIN_PLAYERS:
                self._say(self._script.line("meet_anyone_else"))
            self._lull_at = None

    def hear(self, hearing: Hearing) -> None:
        try:
            if not self._understand(hearing):
                self._lobby.notices.send(Heard("ignore", None, hearing.text))
        except UserError as error:
            self._say(str(error))
        self._lobby.notices.send(Changed())

    def _understand(self, hearing: Hearing) -> bool:
        text = hearing.text
        choice = introductions.choice_in(text)
        if step := introductions.step_in(text):
            return self._take(step, text)
        if choice and (choice.deliberate or self._game_offered):
            self._choose(choice, text)
        elif self._met and (name := introductions.corrected_name(text)):
            self._correct(name, hearing)
        elif names := introductions.listed_names(text):
            self._heard(text)
            self._say(self._script.line("meet_hello", name=self._script.listed(list(map(self._seat, names)))))
        elif (found := introductions.introduction(text)) and (found.deliberate or not self._game_offered):
            self._greet(found.name, hearing)
        elif introductions.is_attempt(text):
            self._lobby.notices.send(Heard("ask", None, text))
            self._say(self._script.line("meet_again"))
        else:
            return False
        return True

    def _take(self, step: Step, text: str) -> bool:
        lobby, line = self._lobby, self._script.line
        enough = bool(self._met) and len(lobby.players) >= MIN_PLAYERS
        asked = self._game_offered or self._last_said == (line("meet_anyone_else"),)
        if step in ("yes", "no") and not (asked or (enough and len(plain_words(text)) > 1)):
            return False  # a stray "yeah"
        self._heard(text)
        if step == "same" and len(self._last_time[0]) >= MIN_PLAYERS:
            players, house = self._last_time
            # After the introductions, it can only mean the game.
            lobby.start(lobby.players if self._game_offered else players, house)
        elif step == "resume" and lobby.recent and not self._met:
            lobby.resume()
        elif step == "skip" and not enough:
            self._skipped = True
            self._say(line("meet_skipped"))
        elif step == "undo" and self._met:
            gone = self._met.pop()
            self.voices.pop(gone, None)
            lobby.seat([name for name in lobby.players if name != gone])
            self._say(line("meet_removed", name=gone))
        elif step == "repeat":
            self._say(*self._last_said)
        elif not enough and not self._game_offered:
            self._say(line("meet_too_few"))
        elif step == "skip" or (self._game_offered and step != "no"):
            lobby.start(lobby.players, lobby.house)
        elif self._game_offered:
            self._say(line("meet_which_game"))
        elif step == "yes" and plain_words(text)[0] in ("yes", "yeah") and asked:
            self._say(line("meet_go_on"))
        else:
            self._offer_game(line("meet_table", names=self._script.listed(lobby.players)))
        return True

    def _choose(self, choice: Choice, text: str) -> None:
        self._heard(text)
        house = self._lobby.house.starting_with(choice.game) if choice.game else self._lobby.house
        house = house if choice.rows is None else house.with_rules(rows=choice.rows)
        check_house(house)
        check_table(house, max(len(self._lobby.players), MIN_PLAYERS))
        unchanged = house == self._lobby.house
        self._lobby.choose(house)
        if self._game_offered and unchanged:
            self._lobby.start(self._lobby.players, house)
        elif self._met and len(self._lobby.players) >= MIN_PLAYERS:
            self._offer_game()
        else:
            self._say(self._script.line("meet_too_few"))

    def _offer_game(self, *before: str) -> None:
        rules, script = self._lobby.house.rules, self._script
        rows = script.line("meet_most_rows") if rules.rows == "max" else script.amount(int(rules.rows), "row")
        game = script.in_house_words(rules.game).capitalize()
        self._say(
            *before,
            script.line("meet_game_changed" if self._game_offered else "meet_game", game=game, rows=rows),
        )
        self._game_offered = True

    def _greet(self, heard: str, hearing: Hearing) -> None:
        last = self._met[-1] if self._met else ""
        if last != heard and sounds_apart(last, heard) <= 2 and self._sounds_like(last, hearing):
            return self._correct(heard, hearing)  # said again, more clearly
        name = self._seat(heard)
        self._heard(hearing.text, name)
        if hearing.voice and self.voices.get(name) and not self._sounds_like(name, hearing):
            return self._say(self._script.line("meet_namesake", name=name))
        self.voices.setdefault(name, []).extend(filter(None, [hearing.voice]))
        lines = [self._script.line("meet_hello", name=name)]
        if not self._advised_on_level and (remark := level_remark(hearing.peak)):
            self._advised_on_level = True
            lines.append(self._script.line(remark))
        self._game_offered = False
        return self._say(*lines)

    def _correct(self, name: str, hearing: Hearing) -> None:
        """Of the speaker's own name, or else of the one said last."""
        wrong = next((met for met in reversed(self._met) if self._sounds_like(met, hearing)), self._met[-1])
        wrong = wrong if sounds_apart(wrong, name) < sounds_apart(self._met[-1], name) else self._met[-1]
        self._heard(hearing.text, name)
        self._lobby.rename(wrong, name)
        self._say(self._script.line("player_renamed", name=name))

    def _seat(self, heard: str) -> str:
        """Returns the name as it is spelled at this table. The first takes the place of last time's names."""
        lobby = self._lobby
        untouched = not self._met and lobby.players == self._last_time[0]
        players = () if untouched else lobby.players
        known = (*players, *self._last_time[0])
        name = next((one for one in known if sounds_apart(one, heard) == 0), heard)
        lobby.seat(players if name in players else (*players, name))
        self._met = [*(met for met in self._met if met != name), name]
        return name

    def _sounds_like(self, name: str, hearing: Hearing) -> bool:
        return hearing.voice is not None and is_same_voice(hearing.voice, self.voices.get(name, []))

    def _renamed(self, old: str, new: str) -> None:
        self._met = [new if name == old else name for name in self._met]
        self.voices = {new if name == old else name: voices for name, voices in self.voices.items()}

    def _heard(self, text: str, name: str | None = None) -> None:
        self._lobby.notices.send(Interrupted())
        self._lobby.notices.send(Heard("act", name and f"I am {name}", text, name))

    def _say(self, *lines: str) -> None:
        self._last_said, self._lull_at = lines, self._clock() + LULL_SECONDS
        for line in lines:
            self._lobby.notices.send(Said(line))
        self._lobby.notices.send(Changed())
