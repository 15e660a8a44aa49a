"""A question of the host's own, about something that it is not sure it heard."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..game import commands as c
from ..game.events import Repaired
from ..game.state import State
from ..language.canonical import canonical, card_words, rank_word, worded
from ..language.past_moves import side_effects
from ..language.requests import Holding, Introduce, Pick
from ..language.script import Script
from ..reading.scene import Moves, Scene


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[c.Command, Moves]  # no moves drop the matter
    warns: bool = False  # of what a repair does to other moves, so that a yes agrees to that

    def choices(self, state: State) -> frozenset[str]:
        return frozenset(canonical(answer, state).casefold() for answer in self.answers)

    def answer(self, command: c.Command, state: State) -> Moves | None:
        if isinstance(command, Pick):  # "Jack" may be a rank or a player
            picks = (pick for pick in self.answers if isinstance(pick, Pick))
            word = canonical(command, state).casefold()
            command = next((pick for pick in picks if canonical(pick, state).casefold() == word), command)
        match command, self.answers.get(c.Yes()):
            case c.Flip(card), (c.Flip(missed), *rest) if card.rank == missed.rank:  # "yes, it's a four"
                return command, *rest
        if self.warns and isinstance(command, c.Undo):  # "put it back", though nothing has changed yet
            return ()
        return self.answers.get(command)


def question_about(options: tuple[Moves, ...], scene: Scene, script: Script) -> Question:
    """ "Ace or eight?" where one word tells two options apart; otherwise yes or no to the first."""
    state = scene.state
    if len(options) == 2 and (picks := _only_difference(*options)):
        words = [state.players[p.seat].name if p.seat is not None else rank_word(p.rank or 0) for p in picks]
        text = script.listed(words, "or")
        return Question(_asked(script, text), {**dict(zip(picks, options, strict=True)), c.No(): ()})
    names = [player.name for player in state.players]
    match options[0]:
        case (c.EndGame(),):
            text = script.line("confirm_end")
        case (c.Join(name) | Introduce(name),) if name not in names:
            hello: dict[c.Command, Moves] = {Introduce(name): (Introduce(name),)}  # is as good as a yes
            return Question(
                script.line("confirm_join", name=name), {c.Yes(): options[0], c.No(): (), **hello}
            )
        case (c.Rename(seat, name),):
            text = script.line("confirm_rename", old=names[seat], name=name)
        case (c.Nickname(seat, name), *_):
            text = script.line("confirm_nickname", name=names[seat], nickname=name)
        case (Holding(card), *give):
            text = script.line("missed_flip", card=card_words(card))
            return Question(text, {c.Yes(): (c.Flip(card), *give), c.No(): tuple(give)})
        case (c.DealAgain(), c.Flip(card), *_):
            text = script.line("missed_deal", card=card_words(card))
        case (c.Recalls(seat), *hand) if hand:
            text = script.line("confirm_own_hand", name=names[seat])
            return Question(text, {c.Yes(): options[0], c.No(): tuple(hand)})
        case (c.Challenge(int(seat), giver=int()), c.Show((card,))) if state.unanswered:
            text = script.line("missed_call", name=names[seat])
            return Question(text, {c.Yes(): options[0], c.No(): (c.Flip(card),)})
        case (c.Challenge() as call, *rest) if not state.unanswered:
            return _about_a_missed_give(call, tuple(rest), state, script)
        case (c.Redirect(seat),):
            text = _asked(script, script.line("instead", moves=names[seat]))
        case (c.Undo(), *instead) if instead:
            doubted = _in_words(instead, scene.undone().state, script, says_whose=True)
            text = _asked(script, script.line("instead", moves=doubted))
        case moves:
            text = _asked(script, _in_words(moves, state, script, says_whose=isinstance(moves[0], c.Misses)))
    return Question(text, {c.Yes(): options[0], c.No(): ()})


def warning_about(repair: Repaired, state: State, script: Script) -> Question:
    text = script.line("confirm_repair", effects=side_effects(script, repair, state, done=False))
    return Question(text, {c.Yes(): (repair.command,), c.No(): ()}, warns=True)


def _about_a_missed_give(call: c.Challenge, rest: Moves, state: State, script: Script) -> Question:
    mended = {seat: (c.Give((seat,), call.giver), c.Challenge(seat), *rest) for seat in state.playing}
    answers: dict[c.Command, Moves] = {Pick(seat=seat): moves for seat, moves in mended.items()}
    if call.seat is None or call.seat not in mended:
        return Question(script.line("missed_give_to_whom"), {**answers, c.No(): ()})
    text = script.line("missed_give", name=state.players[call.seat].name)
    return Question(text, {c.Yes(): mended[call.seat], c.No(): (), **answers})


def _in_words(moves: Sequence[c.Command], state: State, script: Script, *, says_whose: bool) -> str:
    names = [player.name for player in state.players]
    words = ", ".join(worded(script, command, state) for command in moves)
    is_a_hand = says_whose and state.recall_queue and isinstance(moves[0], c.Recall | c.Misses)
    return script.line("whose_hand", moves=words, name=names[state.recall_queue[0]]) if is_a_hand else words


def _asked(script: Script, text: str) -> str:
    return script.line("confirm", command=text[0].upper() + text[1:])


def _only_difference(first: Moves, second: Moves) -> tuple[Pick, Pick] | None:
    ours, theirs = _parts(first), _parts(second)
    if list(map(type, first)) != list(map(type, second)) or len(ours) != len(theirs):
        return None
    differences = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    one_word = len(differences) == 1 and all(pick.rank != 0 for pick in differences[0])
    return differences[0] if one_word else None


def _parts(moves: Moves) -> list[Pick]:
    """The ranks and the players that are named, in order."""
    parts = []
    for command in moves:
        parts += [Pick(rank=card.rank) for card in command.named_cards]
        parts += [Pick(seat=seat) for seat in command.seats]
    return parts
