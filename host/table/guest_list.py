"""Who has been met so far, and how they sound. The names themselves are the lobby's."""

from collections.abc import Sequence

from ..hearing.lines import Line
from ..hearing.speakers.known import is_same_voice
from ..hearing.speakers.voiceprint import Voiceprint
from ..language.names import seat_of
from ..language.sound_alike import sounds_apart
from ..language.words import plain_words
from .lobby import Lobby

_MISHEARD = 2  # sounds by which a name may be off


class GuestList:
    def __init__(self, lobby: Lobby) -> None:
        self.met: list[str] = []  # by voice, the latest last
        self.voices: dict[str, list[Voiceprint]] = {}
        self.left_out: str | None = None  # until somebody is seated
        self.last_players = lobby.players
        self._lobby = lobby
        self._seating = lobby.players  # before that player was left out
        lobby.on_rename = self._renamed

    def seat(self, heard: str, other_than: Sequence[str] = ()) -> str:
        """Returns the name as it is spelled at this table. The first takes the place of last time's names."""
        lobby, self.left_out = self._lobby, None
        players = () if not self.met and lobby.players == self.last_players else lobby.players
        known = (one for one in (*players, *self.last_players) if one not in other_than)
        name = next((one for one in known if sounds_apart(one, heard) == 0), heard)
        lobby.seat(players if name in players else (*players, name))
        self.met = [*(met for met in self.met if met != name), name]
        return name

    def seat_all(self, heard: Sequence[str]) -> list[str]:
        """Names in one list are as many players, however alike they sound."""
        names: list[str] = []
        for name in heard:
            names.append(self.seat(name, other_than=names))
        return names

    def seat_last_times(self) -> None:
        """Before anyone who has just said hello."""
        newcomers = [
            name for name in self.met if name in self._lobby.players and name not in self.last_players
        ]
        self.met = [*self.last_players, *newcomers]
        self._lobby.seat(self.met)

    def leave_out(self, name: str) -> None:
        """Their voice is kept, in case it was a joke."""
        self.left_out, self._seating = name, self._lobby.players
        self._unseat(name)

    def put_back(self, name: str) -> str:
        name, seats = self.seat(name), self._seating
        self._lobby.seat(sorted(self._lobby.players, key=lambda one: (*seats, one).index(one)))
        return name

    def were_all_there(self) -> bool:
        """Whether there is a night to carry on with, and everyone who has said hello played in it."""
        nights = [night.history.state for _, night in self._lobby.recent[:1]]
        return any(all(seat_of(name, state) is not None for name in self.met) for state in nights)

    def take_back_the_last(self) -> str:
        self._unseat(name := self.met[-1])
        self.voices.pop(name, None)
        return name

    def _unseat(self, name: str) -> None:
        self.met = [met for met in self.met if met != name]
        self._lobby.seat([other for other in self._lobby.players if other != name])

    def nearest(self, heard: str) -> str | None:
        near = min(self._lobby.players, key=lambda name: sounds_apart(name, heard), default=None)
        return near if near and sounds_apart(near, heard) < _MISHEARD else None

    def speaker(self, line: Line) -> str | None:
        return next((name for name in reversed(self.met) if self.sounds_like(name, line)), None)

    def sounds_like(self, name: str, line: Line) -> bool:
        return line.voice is not None and is_same_voice(line.voice, self.voices.get(name, []))

    def says_again(self, name: str, line: Line) -> bool:
        """Whether whoever was met last is giving their name more clearly."""
        last = self.met[-1] if self.met else ""
        return last != name and sounds_apart(last, name) <= _MISHEARD and self.sounds_like(last, line)

    def misheard_for(self, name: str, line: Line) -> str | None:
        """The name that the line rejects, or else one that sounds near, or else the one said last.

        None when a new voice, with no word of protest, gives a name like nobody's.
        """
        words, others = plain_words(line.text), [met for met in reversed(self.met) if met != name]
        named = [met for met in others if set(plain_words(met)) & (set(words) - set(plain_words(name)))]
        near = sorted(others, key=lambda met: sounds_apart(met, name))
        near = [met for met in near if sounds_apart(met, name) <= _MISHEARD or met == self.speaker(line)]
        is_newcomer = line.voice is not None and not self.speaker(line) and not {"no", "not"} & set(words)
        return next(iter(named + near + ([] if is_newcomer else self.met[-1:])), None)

    def _renamed(self, old: str, new: str) -> None:
        self.met = [new if name == old else name for name in self.met]
        self.voices = {new if name == old else name: voices for name, voices in self.voices.items()}
