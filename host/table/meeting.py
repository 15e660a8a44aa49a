"""Meeting the table: who is playing, and what, settled by voice before the night begins.

The names and rules are the lobby's, so the screen and the keyboard can change them, or start, at any moment.
"""

from collections.abc import Callable
from dataclasses import replace

from ..errors import UserError
from ..game import commands as c
from ..game import events as e
from ..game.deal import open_night
from ..game.refusals import Reason, Refused
from ..game.rules import MIN_PLAYERS
from ..game.step import step
from ..hearing.company import Company
from ..hearing.lines import Line, Lull
from ..hearing.speakers.known import is_same_voice
from ..hearing.speakers.voiceprint import Voiceprint
from ..language import requests as r
from ..language.happenings import sentence
from ..language.sound_alike import sounds_apart
from ..language.words import plain_words
from ..reading.reader import Reader
from ..reading.scene import Moves, meeting
from ..reading.verdict import Reading
from ..storage.house import House, check_house, check_table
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
        self._narrator = stand_in.narrator
        self._reader = Reader(lambda typed: meeting(stand_in.phrasebook), lobby.notices.trouble)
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

    def tick(self) -> None:
        """One prompt for each lull, and no more."""
        if self.running and self._lull_at is not None and self._clock() > self._lull_at:
            if self._met and not self._game_offered and len(self._lobby.players) >= MIN_PLAYERS:
                self._say(self._script.line("meet_anyone_else"))
            self._lull_at = None

    def hear(self, heard: Line | Lull) -> None:
        """A name is answered only once its sentence is over."""
        for reading in self._reader.read(heard) if isinstance(heard, Lull) or heard.settled else ():
            try:
                if not self._answer(reading):
                    self._lobby.notices.send(Heard("ignore", None, reading.line.text))
            except UserError as error:
                self._say(str(error))
            self._lobby.notices.send(Changed())

    def _answer(self, reading: Reading) -> bool:
        """Returns whether it was more than talk."""
        line, moves = reading.line, reading.options[0] if reading.verdict == "act" else ()
        words = len(plain_words(line.text))
        match moves:
            case (r.Introduce(name), *_) if words > 2 or not self._game_offered:
                self._greet(name, line)
            case (r.CorrectName(name), *_) if self._met:
                self._correct(name, line)
            case (c.Join(), *_):
                self._heard(line.text)
                names = [self._seat(move.name) for move in moves if isinstance(move, c.Join)]
                self._say(self._script.line("meet_hello", name=self._script.listed(names)))
            case (c.NewGame() | c.Setting(), *_) if words > 1 or self._game_offered:
                self._choose(moves, line.text)
            case (
                r.Meet() | r.Resume() | r.Tell("repeat" | "help") | c.Undo() | c.Yes() | c.No() as move,
                *_,
            ):
                return self._take(move, line.text)
            case (r.Tell("unknown_rule"), *_):
                self._heard(line.text)
                self._say(self._script.line("unknown_rule", name=[*self._lobby.players, "Alice"][0]))
            case () if reading.unclear == "player":
                self._lobby.notices.send(Heard("ask", None, line.text))
                self._say(self._script.line("meet_again"))
            case _:
                return False
        return True

    def _take(self, move: c.Command, text: str) -> bool:
        lobby, line = self._lobby, self._script.line
        enough = bool(self._met) and len(lobby.players) >= MIN_PLAYERS
        asked = self._game_offered or self._last_said == (line("meet_anyone_else"),)
        if isinstance(move, c.Yes | c.No) and not (
            asked or (enough and move == c.Yes() and len(plain_words(text)) > 1)
        ):
            return False  # a stray "yeah"
        self._heard(text)
        if move == r.Meet("same") and len(self._last_time[0]) >= MIN_PLAYERS:
            players, house = self._last_time
            newcomers = (name for name in self._met if name in lobby.players and name not in players)
            # After the introductions, it can only mean the game.
            lobby.start(lobby.players if self._game_offered else (*players, *newcomers), house)
        elif move == r.Resume() and lobby.recent and not self._met:
            lobby.resume()
        elif move == r.Meet("skip") and not enough:
            self._skipped = True
            self._say(line("meet_skipped"))
        elif move == c.Undo() and self._met:
            gone = self._met.pop()
            self.voices.pop(gone, None)
            lobby.seat([name for name in lobby.players if name != gone])
            self._say(line("meet_removed", name=gone))
        elif isinstance(move, r.Tell):
            self._say(*self._last_said)
        elif not enough and not self._game_offered:
            self._say(line("meet_too_few"))
        elif move == r.Meet("skip") or (self._game_offered and move != c.No()):
            lobby.start(lobby.players, lobby.house)
        elif self._game_offered:
            self._say(line("meet_which_game"))
        elif move == c.Yes() and plain_words(text)[0] in ("yes", "yeah") and asked:
            self._say(line("meet_go_on"))
        else:
            self._offer_game(line("meet_table", names=self._script.listed(lobby.players)))
        return True

    def _choose(self, moves: Moves, text: str) -> None:
        self._heard(text)
        house, read_back = self._lobby.house, list[str]()
        for move in moves:
            if isinstance(move, c.NewGame):
                house = house.starting_with(move.game)
            elif isinstance(move, c.Setting):
                house, said = self._with_rule(house, move)
                read_back += [] if isinstance(move, c.SetRows) else said  # the offer says the rows
        check_house(house)
        check_table(house, max(len(self._lobby.players), MIN_PLAYERS))
        unchanged = house == self._lobby.house
        self._lobby.choose(house)
        if self._game_offered and unchanged:
            self._lobby.start(self._lobby.players, house)
        elif self._met and len(self._lobby.players) >= MIN_PLAYERS:
            self._offer_game(*read_back)
        else:
            self._say(*read_back, self._script.line("meet_too_few"))

    def _with_rule(self, house: House, rule: c.Setting) -> tuple[House, list[str]]:
        """By the game's own rules, as before the first flip. Also what is read back. Raises UserError."""
        seats = [str(seat) for seat in range(max(len(self._lobby.players), MIN_PLAYERS))]
        state = open_night(seats, house.rulebook, house.care, house.water_minutes)
        try:
            state, events = step(state, rule)
        except Refused as refusal:
            if refusal.reason is Reason.ALREADY_SO:
                return house, []
            raise UserError(self._narrator.explain(refusal, state)) from None
        said = [sentence(self._script, event, state) for event in events if isinstance(event, e.RulesChanged)]
        return replace(
            house, rulebook=state.rulebook, care=state.care, water_minutes=state.water_minutes
        ), said

    def _offer_game(self, *before: str) -> None:
        rules, script = self._lobby.house.rules, self._script
        rows = script.line("meet_most_rows") if rules.rows == "max" else script.amount(int(rules.rows), "row")
        game = script.in_house_words(rules.game).capitalize()
        self._say(
            *before,
            script.line("meet_game_changed" if self._game_offered else "meet_game", game=game, rows=rows),
        )
        self._game_offered = True

    def _greet(self, heard: str, line: Line) -> None:
        last = self._met[-1] if self._met else ""
        if last != heard and sounds_apart(last, heard) <= 2 and self._sounds_like(last, line):
            return self._correct(heard, line)  # said again, more clearly
        name = self._seat(heard)
        self._heard(line.text, name)
        if line.voice and self.voices.get(name) and not self._sounds_like(name, line):
            return self._say(self._script.line("meet_namesake", name=name))
        self.voices.setdefault(name, []).extend(filter(None, [line.voice]))
        lines = [self._script.line("meet_hello", name=name)]
        if not self._advised_on_level and (remark := level_remark(line.peak)):
            self._advised_on_level = True
            lines.append(self._script.line(remark))
        self._game_offered = False
        return self._say(*lines)

    def _correct(self, name: str, line: Line) -> None:
        """Of the speaker's own name, or else of the one said last."""
        wrong = next((met for met in reversed(self._met) if self._sounds_like(met, line)), self._met[-1])
        wrong = wrong if sounds_apart(wrong, name) < sounds_apart(self._met[-1], name) else self._met[-1]
        self._heard(line.text, name)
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

    def _sounds_like(self, name: str, line: Line) -> bool:
        return line.voice is not None and is_same_voice(line.voice, self.voices.get(name, []))

    def _renamed(self, old: str, new: str) -> None:
        self._met = [new if name == old else name for name in self._met]
        self.voices = {new if name == old else name: voices for name, voices in self.voices.items()}

    def _heard(self, text: str, name: str | None = None) -> None:
        self._lobby.notices.send(Interrupted())
        self._lobby.notices.send(Heard("act", name and f"I am {name}", text, name))

    def _say(self, *lines: str) -> None:
        self._last_said, self._lull_at = lines, self._clock() + LULL_SECONDS
        for text in lines:
            self._lobby.notices.send(Said(text))
        self._lobby.notices.send(Changed())
