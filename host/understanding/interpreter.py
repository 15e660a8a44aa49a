"""Works out what a freely worded line may mean. It writes canonical forms, which the grammar then parses."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import UserError
from ..game.commands import Command
from ..game.state import State
from ..language.phrasebook import Expected, Phrasebook
from ..language.phrases import Phrases
from .loading import Loaded, model
from .mentions import COUNTS, Called, Piece, called_by, pieces_of
from .patterns import ME, NO_PLAYER, TALK, castings, filled
from .stage import Setting, settings
from .tokens import MOST_TOKENS

_LEAST = 0.01  # a pattern's probability
_MORE_TALK = 4.5  # times the odds of talk: a table has more of it than the model's lines had
_SECOND_OPINION = 0.6  # the weight of the word pairs' log-odds, beside the network's
_MISFIT = 0.1  # how much a casting that does not fit a pattern counts against it


class Meaning(NamedTuple):
    commands: tuple[Command, ...] = ()
    unclear: str = ""  # "card" or "player": plainly a move, but that is missing


Meanings = dict[Meaning, float]  # probabilities; what is left to 1 is the chance of talk


class _Table(NamedTuple):
    state: State
    phrases: Phrases
    speaker: int | None


class Interpreter:
    def __init__(self, phrasebook: Phrasebook, trouble: Callable[[str], None]) -> None:
        self._phrasebook = phrasebook
        self._trouble = trouble
        self._warned = False

    def called(self, state: State) -> Called:
        return called_by([player.name for player in state.players], self._phrasebook.wording.nicknames)

    def read(
        self, texts: Sequence[str], state: State, expected: Expected, speaker: int | None, *, by_ear: bool
    ) -> list[Meanings]:
        """Without the model, every line is talk."""
        if not texts or not (loaded := self._model()):
            return [{} for _ in texts]
        table = _Table(state, self._phrasebook.typed(state, expected), speaker)
        lines = [pieces_of(text, self.called(state), by_ear=by_ear) for text in texts]
        by_setting = [_read(loaded, lines, setting, table) for setting in settings(state, expected)]
        return [
            max(found, key=lambda meanings: sum(meanings.values())) for found in zip(*by_setting, strict=True)
        ]

    def _model(self) -> Loaded | None:
        try:
            return model()
        except UserError as error:
            if not self._warned:
                self._trouble(f"Only the phrases that help lists are understood for now. {error}")
            self._warned = True
            return None


def _read(loaded: Loaded, lines: Sequence[list[Piece]], setting: Setting, table: _Table) -> list[Meanings]:
    tokens = {at: loaded.tokeniser(pieces, setting) for at, pieces in enumerate(lines) if pieces}
    tokens = {at: line for at, line in tokens.items() if len(line.ids) <= MOST_TOKENS}
    found: list[Meanings] = [defaultdict(float) for _ in lines]
    for at, (of_patterns, of_roles) in zip(
        tokens, loaded.network([*tokens.values()]) if tokens else (), strict=True
    ):
        second_opinion = _SECOND_OPINION * loaded.word_pairs.log_odds(lines[at], setting)
        of_patterns[loaded.network.patterns.index(TALK)] *= _MORE_TALK * math.exp(-second_opinion)
        for pattern, chance in zip(
            loaded.network.patterns, (of_patterns / of_patterns.sum()).tolist(), strict=True
        ):
            if chance > _LEAST and pattern != TALK:
                for meaning, share in _shares(pattern, lines[at], of_roles.tolist(), table):
                    found[at][meaning] += chance * share
    return found


def _shares(
    pattern: str, pieces: Sequence[Piece], of_roles: list[list[float]], table: _Table
) -> Iterator[tuple[Meaning, float]]:
    """How a pattern's probability is split between the ways of filling it."""
    names = [player.name for player in table.state.players]
    if ME in pattern and table.speaker is None:
        pattern = "score" if pattern.startswith("score") else NO_PLAYER
    me = "" if table.speaker is None else names[table.speaker]
    texts: dict[str, float] = defaultdict(float)
    for casting, chance in castings(pieces, of_roles) if "{" in pattern else [((), 1.0)]:
        for text in (fillings := filled(pattern, pieces, casting, names, me)):
            texts[text] += chance / len(fillings)
    fitting = [(meaning, chance) for text, chance in texts.items() if (meaning := _parsed(text, table))]
    fit = sum(chance for _, chance in fitting)
    yield from ((meaning, chance / (fit + _MISFIT * (1 - fit))) for meaning, chance in fitting)


def _parsed(text: str, table: _Table) -> Meaning | None:
    if text.startswith("unclear "):
        return Meaning(unclear=text.removeprefix("unclear "))
    commands: list[Command] = []
    with suppress(UserError):
        for form in text.split(" ; "):
            if not (parsed := table.phrases.parse(_counting_misses(form, table.state.rules.hand))):
                return None
            commands += parsed
        return Meaning(tuple(commands))
    return None


def _counting_misses(form: str, hand: int) -> str:
    """ "three right" is `one wrong` in a hand of four."""
    right = re.fullmatch(r"(\w+) right", form)
    if right and right[1] in COUNTS[: hand + 1]:
        return f"{COUNTS[hand - COUNTS.index(right[1])]} wrong"
    return form
