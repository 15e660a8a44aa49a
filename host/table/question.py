"""A question of the host's own, about something that it is not sure it heard."""

from dataclasses import dataclass

from ..game import commands as c
from ..game.events import Repaired
from ..game.state import State
from ..hearing.verdict import Breath
from ..language.canonical import canonical, rank_word
from ..language.past_moves import side_effects
from ..language.requests import Pick
from ..language.script import Script


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[c.Command, Breath]  # an empty breath drops the matter
    warns: bool = False  # of what a repair does to other moves, so that a yes agrees to that

    def answer(self, command: c.Command, state: State) -> Breath | None:
        if isinstance(command, Pick):  # "Jack" may be a rank or a player
            picks = (pick for pick in self.answers if isinstance(pick, Pick))
            word = canonical(command, state).casefold()
            command = next((pick for pick in picks if canonical(pick, state).casefold() == word), command)
        return self.answers.get(command)


def question_about(options: tuple[Breath, ...], state: State, script: Script) -> Question:
    """ "Ace or eight?" where one word tells two options apart; otherwise yes or no to the first."""
    if len(options) == 2 and (picks := _only_difference(*options)):
        words = [state.players[p.seat].name if p.seat is not None else rank_word(p.rank or 0) for p in picks]
        text = script.listed(words, "or")
        return Question(_asked(script, text), {**dict(zip(picks, options, strict=True)), c.No(): ()})
    names = [player.name for player in state.players]
    match options[0]:
        case (c.EndGame(),):
            text = script.line("confirm_end")
        case (c.Join(name),):
            text = script.line("confirm_join", name=name)
        case (c.Rename(seat, name),):
            text = script.line("confirm_rename", old=names[seat], name=name)
        case breath:
            doubted = ", ".join(canonical(command, state) for command in breath)
            text = _asked(script, script.in_house_words(doubted, names))
    return Question(text, {c.Yes(): options[0], c.No(): ()})


def warning_about(repair: Repaired, state: State, script: Script) -> Question:
    text = script.line("confirm_repair", effects=side_effects(script, repair, state, done=False))
    return Question(text, {c.Yes(): (repair.command,), c.No(): ()}, warns=True)


def _asked(script: Script, text: str) -> str:
    return script.line("confirm", command=text[0].upper() + text[1:])


def _only_difference(first: Breath, second: Breath) -> tuple[Pick, Pick] | None:
    ours, theirs = _parts(first), _parts(second)
    if list(map(type, first)) != list(map(type, second)) or len(ours) != len(theirs):
        return None
    differences = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    one_word = len(differences) == 1 and all(pick.rank != 0 for pick in differences[0])
    return differences[0] if one_word else None


def _parts(breath: Breath) -> list[Pick]:
    """The ranks and the players that are named, in order."""
    parts = []
    for command in breath:
        parts += [Pick(rank=card.rank) for card in command.named_cards]
        parts += [Pick(seat=seat) for seat in command.seats]
    return parts
