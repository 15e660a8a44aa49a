"""Who is speaking tonight: learns the players' voices from their moves, and unlearns from corrections."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..errors import UserError
from ..game import commands as c
from ..game.history import History
from ..game.state import State
from ..hearing.speakers.known import KnownVoices, Lesson
from ..hearing.speakers.voiceprint import Voiceprint
from ..language import requests as r
from ..language.names import seat_of
from ..language.narrator import Speech
from ..language.script import Script
from ..language.words import plain_words
from ..reading.actors import speaks_for_another
from ..reading.verdict import Reading
from ..storage import voiceprints

VoiceRequest = r.Introduce | r.RememberVoices | r.ForgetVoices
_MOST_RELAYED = 3  # so many moves of their own clear whoever has spoken for others
_RECENT = 40  # commands; a correction reaches no further back


class _Said(NamedTuple):
    command: c.Command
    speaker: int | None
    voice: Voiceprint
    names_the_speaker: bool


class Speakers:
    def __init__(
        self, history: History, script: Script, play: Callable[[c.Command], list[Speech]], *, stores: bool
    ) -> None:
        """Without `stores`, as in a rehearsal, remembered voices are neither read nor changed."""
        self.enabled = True
        self.known = KnownVoices()
        self._history, self._script, self._play, self._stores = history, script, play, stores
        self._said: deque[_Said] = deque(maxlen=_RECENT)
        self._gives: dict[int, _Said] = {}  # by the give's id
        self._relayed: Counter[int] = Counter()

    def teach(self, name: str, voices: Iterable[Voiceprint]) -> bool:
        """Returns whether there is such a player."""
        if (seat := seat_of(name, self._state)) is not None:
            for voice in voices:
                self.known.add(Lesson(seat, voice))
        return seat is not None

    def recall(self) -> None:
        """Takes up the remembered voices of players whose voices are not yet known. Raises UserError."""
        for name, voice in voiceprints.read().items() if self.enabled and self._stores else ():
            if seat_of(name, self._state) not in self.known.seats:
                self.teach(name, [Voiceprint(*voice)])

    @property
    def relaying(self) -> frozenset[int]:
        return frozenset(+self._relayed)

    @property
    def voiced(self) -> frozenset[int]:
        return frozenset(give for give, said in self._gives.items() if not said.names_the_speaker)

    def listen(self, reading: Reading) -> None:
        """Keeps the voice of moves that may be about to be made, and learns from that of talk."""
        line = reading.line
        if line.voice is None or not self.enabled:
            return
        if reading.verdict == "ignore":
            self.known.overhear(line.voice)
        name = () if line.speaker is None else plain_words(self._state.players[line.speaker].name)
        is_named = not set(name).isdisjoint(plain_words(line.text))
        self._said += (
            _Said(move, line.speaker, line.voice, is_named) for moves in reading.options for move in moves
        )

    def note(self, command: c.Command, before: State) -> None:
        """A move has been made, in whatever way."""
        said = self._said_as(command)
        if isinstance(command, c.Undo) and self.known.seats:
            standing = {id(move.command) for move in self._history.moves()}
            self.known.drop(
                lambda lesson: isinstance(lesson.cause, c.Command) and id(lesson.cause) not in standing
            )
            self.known.drop(lambda lesson: lesson.seat >= len(self._state.players))
        elif isinstance(command, c.ChangeGiver) and command.seat is not None:
            self._correct_giver(before.gives_made - 1 if command.give is None else command.give, command.seat)
        elif isinstance(command, c.NameGiver) and before.debt:
            self._correct_giver(before.debt.claim.id, command.seat)
        elif isinstance(command, c.Give):
            self._note_give(said, before)
        elif said and isinstance(command, c.Response):
            self._note_answer(said, before)
        elif said and isinstance(command, c.Recall) and not before.remembered:
            self._learn_if_likely(before.recall_queue[0], said)

    def serve(self, request: VoiceRequest) -> list[Speech]:
        try:
            if isinstance(request, r.Introduce):
                return self._meet(request)
            return self._remember() if isinstance(request, r.RememberVoices) else self._forget()
        except UserError as error:
            return [Speech(str(error))]

    @property
    def _state(self) -> State:
        return self._history.state

    def _note_give(self, said: _Said | None, before: State) -> None:
        for give in range(before.gives_made, self._state.gives_made):
            self._gives.pop(give, None)  # an undone give had the same id
            self._gives.pop(give - _RECENT, None)
            if said:
                self._gives[give] = said
        if said and said.speaker is not None:
            if speaks_for_another(said.command, said.speaker, before):
                self._count_relayed(said.speaker, 1)
            elif said.speaker in said.command.seats[:1] and not said.names_the_speaker:
                self._learn_if_likely(said.speaker, said)

    def _note_answer(self, said: _Said, before: State) -> None:
        if said.speaker is not None and speaks_for_another(said.command, said.speaker, before):
            self._count_relayed(said.speaker, 1)
        elif len(waiting := {give.seat for give in before.unanswered}) == 1 or said.speaker in waiting:
            seat = said.speaker if said.speaker in waiting else waiting.pop()
            self._count_relayed(seat, -(seat == said.speaker))
            self._learn_if_likely(seat, said)

    def _correct_giver(self, give: int, giver: int) -> None:
        """Either the voice was the giver's after all, or it was speaking for them."""
        if said := self._gives.get(give):
            self.known.drop(lambda lesson: lesson.cause is said.command)
            if not self._learn_if_likely(giver, said) and said.speaker not in (None, giver):
                self._count_relayed(said.speaker, 1)

    def _learn_if_likely(self, seat: int, said: _Said) -> bool:
        """The move says whose it was, but anyone may have called it out, so the voice has to agree."""
        if likely := self.known.could_be(seat, said.voice):
            self.known.add(Lesson(seat, said.voice, said.command))
        return likely

    def _count_relayed(self, seat: int, change: int) -> None:
        self._relayed[seat] = min(max(self._relayed[seat] + change, 0), _MOST_RELAYED)

    def _meet(self, request: r.Introduce) -> list[Speech]:
        seat = seat_of(request.name, self._state)
        lines = self._play(c.Join(request.name)) if seat is None else []
        seat = len(self._state.players) - 1 if seat is None else seat
        if seat not in self._state.playing:
            lines = self._play(c.Rejoin(seat))
        if said := self._said_as(request):
            if not self.known.could_be(seat, said.voice):
                self.known.drop(lambda lesson: lesson.seat == seat)
            self.known.add(Lesson(seat, said.voice))
        key = "voice_learned" if said else "voice_not_heard" if self.enabled else "voices_off"
        return lines or [Speech(self._script.line(key, name=self._state.players[seat].name))]

    def _remember(self) -> list[Speech]:
        players = self._state.players
        voices = {players[seat].name: self.known.average(seat) for seat in self.known.seats}
        if not (voices and self.enabled):
            return [Speech(self._script.line("voices_none" if self.enabled else "voices_off"))]
        if self._stores:
            voiceprints.add(voices)
        return [Speech(self._script.line("voices_remembered", names=self._script.listed(list(voices))))]

    def _forget(self) -> list[Speech]:
        self.known.drop(lambda lesson: True)
        self._said.clear()
        self._gives.clear()
        if self._stores:
            voiceprints.forget()
        return [Speech(self._script.line("voices_forgotten"))]

    def _said_as(self, command: c.Command) -> _Said | None:
        """The very object, since a typed or tapped command may be equal to one that was spoken."""
        return next((said for said in reversed(self._said) if said.command is command), None)
