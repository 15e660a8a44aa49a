"""What a voice adds to the words. It is evidence: spoken names outrank it, and it gets no move refused."""

from collections.abc import Collection
from dataclasses import replace

from ..game import commands as c
from ..game.refusals import Refused
from ..game.state import State
from ..game.step import TRANSITIONS, step
from ..hearing.verdict import Breath, Hearing
from ..language.introductions import is_plain_challenge


def attributed(hearing: Hearing, state: State, relaying: Collection[int] = ()) -> Hearing:
    """Fills in the speaker where a move names nobody, unless they are `relaying` other people's moves."""
    speaker = hearing.speaker
    if speaker is None or speaker in relaying or speaker not in state.playing or not hearing.options:
        return hearing
    if _is_heckling(hearing, speaker, state):
        return replace(hearing, verdict="ignore", options=())
    return replace(hearing, options=tuple(_as_own(breath, speaker, state) for breath in hearing.options))


def speaks_for_another(command: c.Command, speaker: int, state: State) -> bool:
    """Whether this move, as it was worded, cannot be the speaker's own."""
    if isinstance(command, c.Give) and command.giver is None:
        return speaker not in command.targets and not _is_allowed(replace(command, giver=speaker), state)
    if isinstance(command, c.Give):
        return speaker != command.giver and speaker not in command.targets
    if isinstance(command, c.Response) and command.seat is not None:
        return command.seat != speaker
    return isinstance(command, c.Challenge) and not _is_target(speaker, state)


def _is_heckling(hearing: Hearing, speaker: int, state: State) -> bool:
    unnamed_challenge = hearing.options[0] == (c.Challenge(),)
    return unnamed_challenge and not _is_target(speaker, state) and not is_plain_challenge(hearing.text)


def _as_own(breath: Breath, speaker: int, state: State) -> Breath:
    commands = []
    for command in breath:
        commands.append(own := _own(command, speaker, state))
        if _is_allowed(own, state):
            state, _ = step(state, own)
    return tuple(commands)


def _own(command: c.Command, speaker: int, state: State) -> c.Command:
    if isinstance(command, c.Give) and command.giver is None:
        own = replace(command, giver=speaker)
        return own if _is_allowed(own, state) else command
    if isinstance(command, c.Response) and command.seat is None and command.give is None:
        answer = replace(command, seat=speaker)
        return answer if _is_target(speaker, state) or _is_allowed(answer, state) else command
    return command


def _is_target(speaker: int, state: State) -> bool:
    return any(give.seat == speaker for give in state.gives)


def _is_allowed(command: c.Command, state: State) -> bool:
    try:
        return type(command) in TRANSITIONS and bool(step(state, command))
    except Refused:
        return False
