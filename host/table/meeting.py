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
from ..game.state import State
from ..game.step import step
from ..hearing.company import Company
from ..hearing.lines import Line, Lull
from ..language import requests as r
from ..language import rule_book
from ..language.happenings import sentence
from ..language.words import plain_words
from ..reading.reader import Reader
from ..reading.scene import Moves, meeting
from ..reading.verdict import Reading
from ..storage.house import House, check_house, check_table
from .guest_list import GuestList
from .host import Host
from .lobby import Lobby
from .notices import Changed, Heard, Interrupted, Said
from .roll_call import level_remark

LULL_SECONDS = 12.0  # after the host's last line began
_EXAMPLES = ("Alice", "Bob")  # who fill the table until there are enough players


class Meeting:
    def __init__(self, lobby: Lobby, stand_in: Host, clock: Callable[[], float]) -> None:
        """`stand_in` is a host for no table, which lends its words."""
        self.guests = GuestList(lobby)
        self._lobby, self._script, self._clock = lobby, stand_in.script, clock
        self._narrator = stand_in.narrator
        self._reader = Reader(lambda typed: meeting(stand_in.phrasebook), lobby.notices.trouble)
        self._company = stand_in.company()._replace(phrases=None)
        self._last_house = lobby.house
        self._skipped = False
        self._game_offered = False
        self._last_said: tuple[str, ...] = ()
        self._lull_at: float | None = None
        self._advised_on_level = False

    @property
    def running(self) -> bool:
        return self._lobby.host is None and not self._skipped

    def begin(self) -> None:
        line, players = self._script.line, self.guests.last_players
        offers = [line("meet_resume")] if self._lobby.recent else []
        offers = offers or ([line("meet_same")] if len(players) >= MIN_PLAYERS else [])
        self._say(line("meet_start"), *offers)

    def company(self) -> Company:
        return self._company

    def tick(self) -> None:
        """One prompt for each lull, and no more."""
        if self.running and self._lull_at is not None and self._clock() > self._lull_at:
            if self._has_enough:
                self._say(
                    self._offer("meet_game") if self._game_offered else self._script.line("meet_anyone_else")
                )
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
        if not moves and reading.unclear == "player":
            self._lobby.notices.send(Heard("ask", None, line.text))
            self._say(self._script.line("meet_again"))
            return True
        is_one_word = len(plain_words(line.text)) == 1
        choices = tuple(move for move in moves if isinstance(move, c.NewGame | c.Setting))
        choices = () if is_one_word and not self._game_offered else choices  # as a "bullshit" in passing
        if moves[1:] and moves[0] == r.Meet("same") and len(self.guests.last_players) >= MIN_PLAYERS:
            self.guests.seat_last_times()
            self._lobby.choose(self._last_house)
        were = self._lobby.players
        said = [text for move in moves if (text := self._about_a_guest(move, line))]
        joining = self.guests.seat_all([move.name for move in moves if isinstance(move, c.Join)])
        said += [self._script.line("meet_hello", name=self._script.listed(joining))] if joining else []
        if not (said or choices):
            return bool(moves) and self._take(moves[0], line.text)
        own = (self.guests.nearest(m.name) for m in moves if isinstance(m, r.Introduce | r.CorrectName))
        self._heard(line.text, next(own, None))
        self._game_offered &= self._lobby.players == were
        if choices:
            self._choose(choices, said)
        elif moves[0] == r.Meet("same") and self._has_enough:
            self._offer_game(self._the_table())
        else:
            self._say(*said)
        return True

    def _about_a_guest(self, move: c.Command, line: Line) -> str:
        """Carries it out, and returns what to say. Nothing, if it was no such move."""
        guests, say = self.guests, self._script.line
        match move:
            case r.Without(name) if gone := guests.nearest(name):
                guests.leave_out(gone)
                return say("meet_removed", name=gone)
            case r.CorrectName(name) if wrong := guests.misheard_for(name, line):
                return self._correct(wrong, name)
            case r.Introduce(name) if guests.says_again(name, line):
                return self._correct(guests.met[-1], name)
            case r.Introduce(name) if plain_words(name) == plain_words(line.text):
                is_calling_out = self._game_offered or guests.speaker(line) or guests.nearest(name)
                return "" if is_calling_out else self._greet(name, line)
            case r.Introduce(name) | r.CorrectName(name):
                return self._greet(name, line)
        return ""

    def _take(self, move: c.Command, text: str) -> bool:
        lobby, line, enough = self._lobby, self._script.line, self._has_enough
        if not isinstance(move, r.Meet | r.Resume | r.Tell | c.Undo | c.Yes | c.No):
            return False
        asked = self._game_offered or self._last_said == (line("meet_anyone_else"),)
        if isinstance(move, c.Yes | c.No) and not (
            asked or (enough and move == c.Yes() and len(plain_words(text)) > 1)
        ):
            return False  # a stray "yeah"
        if isinstance(move, r.Tell):
            return self._tell(move, text)
        self._heard(text)
        if move == r.Meet("same") and len(self.guests.last_players) >= MIN_PLAYERS:
            if not self._game_offered:  # after the introductions, it can only mean the game
                self.guests.seat_last_times()
            lobby.start(lobby.players, self._last_house)
        elif move == r.Resume() and not self._game_offered and self.guests.were_all_there():
            lobby.resume()
        elif move == r.Meet("skip") and not enough:
            self._skipped = True
            self._say(line("meet_skipped"))
        elif move == c.Undo() and self.guests.left_out:
            self._say(line("meet_restored", name=self.guests.put_back(self.guests.left_out)))
        elif move == c.Undo() and self.guests.met:
            self._say(line("meet_removed", name=self.guests.take_back_the_last()))
        elif not enough:
            self._say(line("meet_too_few"))
        elif move == r.Meet("skip") or (self._game_offered and move != c.No()):
            lobby.start(lobby.players, lobby.house)
        elif self._game_offered:
            self._say(line("meet_which_game"))
        elif move == c.Yes() and plain_words(text)[0] in ("yes", "yeah") and asked:
            self._say(line("meet_go_on"))
        else:
            self._offer_game(self._the_table())
        return True

    def _tell(self, question: r.Tell, text: str) -> bool:
        script, state = self._script, self._as_dealt(self._lobby.house)
        match question.topic:
            case "repeat":
                answer = self._last_said
            case "help":
                answer = (self._offer("meet_game") if self._game_offered else script.line("meet_start"),)
            case "score" if self.guests.met:
                answer = (self._the_table(),)
            case topic if topic in rule_book.ANSWERS:
                answer = (rule_book.ANSWERS[topic](script, state),)
            case _:
                return False
        self._heard(text)
        self._say(*answer)
        return True

    def _choose(self, moves: Moves, said: list[str]) -> None:
        house = self._lobby.house
        for move in moves:
            if isinstance(move, c.NewGame):
                house = house.starting_with(move.game)
            elif isinstance(move, c.Setting):
                house, read_back = self._with_rule(house, move)
                said += [] if isinstance(move, c.SetRows) else read_back  # the offer says the rows
        check_house(house)
        check_table(house, max(len(self._lobby.players), MIN_PLAYERS))
        agrees = house == self._lobby.house and all(isinstance(m, c.NewGame | c.SetRows) for m in moves)
        self._lobby.choose(house)
        if self._game_offered and agrees:
            self._lobby.start(self._lobby.players, house)
        elif self._has_enough:
            self._offer_game(*said)
        else:
            self._say(*said, self._script.line("meet_too_few"))

    def _as_dealt(self, house: House) -> State:
        players = self._lobby.players
        seats = list(dict.fromkeys([*players, *_EXAMPLES]))[: max(len(players), MIN_PLAYERS)]
        return open_night(seats, house.rulebook, house.care, house.water_minutes)

    def _with_rule(self, house: House, rule: c.Setting) -> tuple[House, list[str]]:
        """By the game's own rules, as before the first flip. Also what is read back. Raises UserError."""
        state = self._as_dealt(house)
        try:
            state, events = step(state, rule)
        except Refused as refusal:
            if refusal.reason is Reason.ALREADY_SO:
                return house, [self._narrator.explain(refusal, state)]
            raise UserError(self._narrator.explain(refusal, state)) from None
        said = [sentence(self._script, event, state) for event in events if isinstance(event, e.RulesChanged)]
        return replace(
            house, rulebook=state.rulebook, care=state.care, water_minutes=state.water_minutes
        ), said

    @property
    def _has_enough(self) -> bool:
        return bool(self.guests.met) and len(self._lobby.players) >= MIN_PLAYERS

    def _the_table(self) -> str:
        return self._script.line("meet_table", names=self._script.listed(self._lobby.players))

    def _offer_game(self, *before: str) -> None:
        ours = rule_book.house_rules(self._script, self._as_dealt(self._lobby.house))
        if ours and not self._game_offered:
            before = *before, self._script.line("meet_house_rules", house_rules=ours)
        self._say(*before, self._offer("meet_game_changed" if self._game_offered else "meet_game"))
        self._game_offered = True

    def _offer(self, key: str) -> str:
        rules, script = self._lobby.house.rules, self._script
        rows = script.line("meet_most_rows") if rules.rows == "max" else script.amount(int(rules.rows), "row")
        return script.line(key, game=script.in_house_words(rules.game).capitalize(), rows=rows)

    def _greet(self, heard: str, line: Line) -> str:
        name, voices = self.guests.seat(heard), self.guests.voices
        if line.voice and voices.get(name) and not self.guests.sounds_like(name, line):
            return self._script.line("meet_namesake", name=name)
        voices.setdefault(name, []).extend(filter(None, [line.voice]))
        lines = [self._script.line("meet_hello", name=name)]
        if not self._advised_on_level and (remark := level_remark(line.peak)):
            self._advised_on_level = True
            lines.append(self._script.line(remark))
        return " ".join(lines)

    def _correct(self, wrong: str, name: str) -> str:
        self._lobby.rename(wrong, name)
        return self._script.line("player_renamed", name=name)

    def _heard(self, text: str, name: str | None = None) -> None:
        self._lobby.notices.send(Interrupted())
        self._lobby.notices.send(Heard("act", name and f"I am {name}", text, name))

    def _say(self, *lines: str) -> None:
        self._last_said, self._lull_at = lines, self._clock() + LULL_SECONDS
        for text in lines:
            self._lobby.notices.send(Said(text))
        self._lobby.notices.send(Changed())
