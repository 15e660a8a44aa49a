"""Where words that parse still do not mean what they seem to."""

import contextlib
import re

from ..errors import UserError
from ..game import commands as c
from ..game.refusals import Reason, Refused
from ..game.state import Phase, State
from .canonical import canonical
from .grammar_files import shipped_commands
from .phrases import Phrases
from .requests import Introduce
from .words import plain_words

Breath = tuple[c.Command, ...]


def without_claimed_card(breath: Breath, text: str, state: State) -> Breath:
    """With a king up, "king, Priya drinks" claims a king. It flips none."""
    match breath:
        case (c.Flip(card), c.Give(), *_) if state.phase is Phase.CARD_UP:
            up = state.flipped[-1]
            announced = set(shipped_commands()["talk"]["announcing"].split()) & set(plain_words(text))
            if card.rank == up.rank and (not announced or (card == up and card.suit)):
                return breath[1:]
    return breath


def with_known_name(command: c.Command, state: State) -> c.Command:
    """ "Zoe" and "Zoë" are one name to the ear, and adding someone who has left brings them back."""
    if isinstance(command, c.Join | c.Rename):
        for seat, player in enumerate(state.players):
            if seat not in command.seats and plain_words(player.name) == plain_words(command.name):
                if isinstance(command, c.Join):
                    return c.Rejoin(seat)
                raise Refused(Reason.NAME_TAKEN, seat=seat)
    return command


def has_doubtful_name(breath: Breath, text: str, state: State, phrases: Phrases) -> bool:
    """Whether a new name may be no name at all, as in "Bob is now drinking" or "I hope Dave joins"."""
    command = breath[-1]
    if not isinstance(command, c.Join | c.Rename | Introduce):
        return False
    words = plain_words(command.name)
    exact = plain_words(text) == plain_words(canonical(command, state))
    if isinstance(command, c.Rename):
        return plain_words(canonical(command, state))[0] not in plain_words(text)
    if any(words == plain_words(player.name) for player in state.players):
        return False
    grammar, lower_case = phrases.grammar, command.name[0].islower()
    if isinstance(command, Introduce) and lower_case:
        return True
    if len(words) == 1 and (exact or not lower_case):
        return words[0] in grammar.no_names
    everyday = grammar.small_words if exact else grammar.small_words.union(grammar.vocabulary)
    plain = {word for word in words if word not in grammar.in_names or lower_case}
    if lower_case and not everyday.isdisjoint(plain):
        return True
    return not grammar.small_words.isdisjoint(plain) or _holds_a_give(command.name, phrases)


def _holds_a_give(name: str, phrases: Phrases) -> bool:
    for gap in re.finditer(r"\s|$", name):
        with contextlib.suppress(UserError):
            if any(isinstance(command, c.Give) for command in phrases.parse(name[: gap.start()])):
                return True
    return False
