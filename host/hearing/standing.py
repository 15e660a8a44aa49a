"""How a command stands with the game as it is now."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from ..game import commands as c
from ..game.events import PartNamed
from ..game.refusals import Refused
from ..game.state import State
from ..game.step import TRANSITIONS, step
from ..language.canonical import canonical
from ..language.meaning import without_claimed_card
from ..language.words import plain_words
from .verdict import Breath, Situation

Standing = Literal[
    "usual",
    "rare",  # allowed now, but seldom wanted
    "doubled",  # a give that names someone twice, as "Ann and" easily seems to
    "forbidden",  # by the rules, just now
    "short",  # part of a hand or a pair
    "unfinished",  # the beginning of a command
    "filler",
    "slight",  # a beginning such as "the", which any noise may be taken for
    "unclear",  # a move without its card or its name
    "talk",
]


def standing(breath: Breath, situation: Situation) -> Standing:
    state, short = situation.state, False
    if type(breath[0]) not in situation.phrases.expected:
        return "forbidden"
    for command in without_claimed_card(breath, "", state):
        if type(command) in TRANSITIONS and not isinstance(command, c.Yes | c.No):
            try:
                state, events = step(state, command)
            except Refused:
                return "forbidden"
            short = any(isinstance(event, PartNamed) for event in events)
    if any(isinstance(give, c.Give) and len(set(give.targets)) < len(give.targets) for give in breath):
        return "doubled"
    return "short" if short else "rare" if breath[0].rare else "usual"


def is_canonical(text: str, breath: Breath, state: State) -> bool:
    """Such words mean just what they say, even when the rules forbid it."""
    return plain_words(text) == plain_words(" ".join(canonical(command, state) for command in breath))


def essentials(commands: Sequence[c.Command], state: State) -> Breath:
    """Without what makes no difference, so that candidates which agree add up. Said twice is meant once."""
    return tuple(command for command, _ in groupby(_essence(command, state) for command in commands))


def _essence(command: c.Command, state: State) -> c.Command:
    if isinstance(command, c.Show) or (isinstance(command, c.Recall) and not state.rules.recall_suits):
        return type(command)(tuple(type(card)(card.rank) for card in command.cards))
    if command == c.Accept() and state.unanswered:
        return c.Accept(state.unanswered[-1].seat)
    return command
