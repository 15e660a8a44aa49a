"""Hands out the phrases for any moment of a night, compiling each set once."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ..errors import UserError
from ..game.commands import Accept, Challenge, Give
from ..game.rules import GAMES
from ..game.state import State
from .expectations import Expected as Expected
from .grammar import Grammar, intents_of
from .grammar_files import GrammarFile, shipped_commands
from .intents import INTENTS
from .names import MAX_NAME_LENGTH
from .phrases import Phrases
from .wording import Wording
from .words import find_words

_ABOUT_PLAYERS: Expected = frozenset({Give, Accept, Challenge})
_EVERYTHING: Expected = frozenset(intent.kind for intent in INTENTS.values())
_LONGEST_GIVE = 6  # words


class Phrasebook:
    def __init__(self, wording: Wording, source: GrammarFile | None = None) -> None:
        self.wording = wording
        self._source = source or shipped_commands()
        self._grammar = lru_cache(4)(self._compile)
        self._phrases = lru_cache(64)(Phrases)

    def typed(self, state: State, expected: Expected) -> Phrases:
        grammar = self._grammar(_names(state), True)
        return self._phrases(grammar, expected, state.rules.hand, everyday_others=True)

    def spoken(self, state: State, expected: Expected, *, paused: bool, wake_word: bool) -> Phrases:
        grammar = self._grammar(_names(state), False)
        return self._phrases(
            grammar, expected, state.rules.hand, explain_others=not paused, wake_word=wake_word
        )

    def every(self, state: State) -> Phrases:
        """All that may be said at this table, at any moment."""
        return self._phrases(self._grammar(_names(state), False), _EVERYTHING, state.rules.hand)

    def is_unmistakable(self, text: str, state: State) -> bool:
        """Whether these words are a command whatever the game is waiting for."""
        return bool(
            self._phrases(self._grammar(_names(state), True), frozenset(), state.rules.hand).parse(text)
        )

    def stranger_in(self, text: str, state: State) -> str | None:
        """The word that keeps a line from being a give or a challenge, because it is no player's name."""
        words = find_words(text)
        for word in words if 2 <= len(words) <= _LONGEST_GIVE else ():
            mended = text[: word.start] + state.players[0].name + text[word.end :]
            with contextlib.suppress(UserError):
                breath = self.typed(state, _ABOUT_PLAYERS).parse(mended)
                if breath and type(breath[0]) in _ABOUT_PLAYERS and word.end - word.start <= MAX_NAME_LENGTH:
                    return text[word.start : word.end]
        return None

    def add_nicknames(self, name: str, nicknames: Iterable[str]) -> None:
        known = self.wording.nicknames
        merged = tuple(dict.fromkeys((*known.get(name, ()), *nicknames)))
        self.wording = replace(self.wording, nicknames={**known, name: merged})
        self._grammar.cache_clear()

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

    def _compile(self, names: tuple[str, ...], typed: bool) -> Grammar:
        return Grammar(self._source, names, self.wording, typed=typed)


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


def _names(state: State) -> tuple[str, ...]:
    return tuple(player.name for player in state.players)
