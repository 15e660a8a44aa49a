"""Hands out the phrases for any moment of a night, compiling each set once."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ..errors import UserError
from ..game.commands import Accept, Challenge, Give
from ..game.rules import GAMES
from ..game.state import State
from .expectations import Expected
from .grammar import Grammar, intents_of
from .grammar_files import GrammarFile, shipped_commands
from .intents import INTENTS
from .names import MAX_NAME_LENGTH, Called, called_by
from .phrases import Phrases
from .wording import Wording
from .words import find_words, plain_words

_ABOUT_PLAYERS: Expected = frozenset({Give, Accept, Challenge})
_EVERYTHING: Expected = frozenset(intent.kind for intent in INTENTS.values())
_LONGEST_GIVE = 6  # words

_Names = tuple[tuple[str, str, tuple[str, ...]], ...]  # each player's name, first name tonight, and nicknames


class Phrasebook:
    def __init__(self, wording: Wording, source: GrammarFile | None = None) -> None:
        self.wording = wording
        self._source = source or shipped_commands()
        self.is_english = source is None  # so the reader's network knows its words
        self._grammar = lru_cache(4)(self._compile)
        self._called = lru_cache(4)(self._find_names)
        self._phrases = lru_cache(64)(Phrases)

    def called(self, state: State) -> Called:
        return self._called(_names(state))

    def typed(self, state: State, expected: Expected) -> Phrases:
        grammar = self._grammar(_names(state), True)
        return self._phrases(grammar, expected, state.rules.hand, everyday_others=True)

    def spoken(self, state: State, expected: Expected) -> Phrases:
        return self._phrases(self._grammar(_names(state), False), expected, state.rules.hand)

    def unmistakable(self, state: State, expected: Expected, *, typed: bool) -> Phrases:
        """Those that nobody would say in passing."""
        return self._phrases(self._grammar(_names(state), typed), expected, state.rules.hand, everyday=False)

    def every(self, state: State) -> Phrases:
        """All that may be said at this table, at any moment."""
        return self.spoken(state, _EVERYTHING)

    def stranger_in(self, text: str, state: State) -> str | None:
        """The word that keeps a line from being a give or a challenge, because it is no player's name."""
        words = find_words(text)
        grammar = self.every(state).grammar
        no_strangers = {*grammar.no_names, *plain_words(" ".join(name for name, _ in self.called(state)))}
        for word in words if 2 <= len(words) <= _LONGEST_GIVE else ():
            if word.plain in no_strangers or (
                text[word.start].islower() and word.plain in grammar.vocabulary
            ):
                continue
            mended = text[: word.start] + state.players[0].name + text[word.end :]
            with contextlib.suppress(UserError):
                moves = self.typed(state, _ABOUT_PLAYERS).parse(mended)
                if moves and type(moves[0]) in _ABOUT_PLAYERS and word.end - word.start <= MAX_NAME_LENGTH:
                    return text[word.start : word.end]
        return None

    def add_nicknames(self, name: str, nicknames: Iterable[str]) -> None:
        known = self.wording.nicknames
        merged = tuple(dict.fromkeys((*known.get(name, ()), *nicknames)))
        self.wording = replace(self.wording, nicknames={**known, name: merged})
        self._grammar.cache_clear()
        self._called.cache_clear()

    def examples(self, state: State, expected: Expected) -> list[str]:
        """One way to say each thing that is expected now."""
        seats = {intent: _player_for(intent, state) for intent in intents_of(self._source)}
        hand = (["four", "seven", "ten", "king", "two"] * 2)[: state.rules.hand]
        values = {
            "hand": " ".join(f"{rank} of clubs" if state.rules.recall_suits else rank for rank in hand),
            "other_game": next(game for game in GAMES if game != state.rules.game),
        }
        commands = self._source["commands"]
        return [
            commands[intent]["example"].format(player=state.players[seat].name, **values)
            for intent, seat in seats.items()
            if INTENTS[intent].kind in expected and "example" in commands[intent] and seat is not None
        ]

    def _compile(self, names: _Names, typed: bool) -> Grammar:
        return Grammar(self._source, tuple(name for name, *_ in names), self._wording_for(names), typed=typed)

    def _find_names(self, names: _Names) -> Called:
        return called_by([name for name, *_ in names], self._wording_for(names).nicknames)

    def _wording_for(self, names: _Names) -> Wording:
        """With the nicknames that were given tonight."""
        house = {plain_words(name): others for name, others in self.wording.nicknames.items()}
        nicknames = {
            name: (*tonight, *(house.get(plain_words(first)) or house.get(plain_words(name), ())))
            for name, first, tonight in names
        }
        return replace(self.wording, nicknames=nicknames)


def _player_for(intent: str, state: State) -> int | None:
    """Someone for whom the example works, or None when it would work for nobody."""
    if intent == "pass":
        drank = state.last_charged is not None and state.players[state.last_charged].last_sips
        seat = state.unanswered[-1].seat if state.unanswered else state.last_charged if drank else None
        return None if state.care.family else seat
    barred: tuple[int | None, ...] = ()
    if intent == "name_giver" and state.debt:
        return next(s for s in range(len(state.players)) if s not in state.debt.claim.targets)
    if intent == "redirect":
        if not state.unanswered or state.challenges:
            return None
        claim = state.claims[state.gives[-1].claim]
        barred = (claim.giver, *claim.targets)
    return next((seat for seat in state.playing if seat not in barred), None)


def _names(state: State) -> _Names:
    return tuple((player.name, player.joined_as, player.nicknames) for player in state.players)
