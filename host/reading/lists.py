"""A hand that is named card by card comes as several lines, and any of them may be a card or nothing.

"And" sounds like "ace", and "there was a king" may be a card or only a memory. So no line is settled by
itself. Every way of stringing them together is kept as a draft, each line is read after each draft, and the
size of a hand tells between them. `verdict.py` judges the drafts as it would the meanings of one line.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..game.commands import Recall, Undo
from ..hearing.lines import Line
from ..hearing.speakers.known import POSSIBLE
from .chances import SELDOM, Option, added_up, effect, scaled
from .doubts import DOUBT_SECONDS
from .hands import as_remembered, is_misplaced
from .memory import THINKING_SECONDS, may_be_one_voice
from .mentions import has_a_word
from .scene import Meaning, Moves, Scene
from .verdict import HINT, Read, Reading, breaks_off, judged

GOES_ON = 3.0  # times the odds of a card or an "um", once a list has begun
ODD = 0.1  # and times this for a card out of its place or in a friend's voice, or another move in mid-hand
LEAST = 0.005  # times the chance of the likeliest draft, from which another is kept

Kind = Literal["cards", "talk", "move"]  # of a line; another move ends the list
Weigh = Callable[[Line, Scene], Sequence[Option]]  # `chances.weighed`, with its network


class Drafts(NamedTuple):
    line: Line  # those that likely have its cards, as one
    scene: Scene  # in which it began
    drafts: Sequence[Option]  # the likeliest first
    until: float  # by when the next card must begin
    may_lack_one: bool  # bare cards came after a mumble, which may have been one more
    is_answered: bool  # the host has asked about it or let it pass, and no card has come since

    @property
    def reading(self) -> Reading:
        """If no more is said."""
        ending = (one._replace(chance=one.chance * SELDOM.get(one.fit, 1)) for one in self.drafts)
        options = _merged(ending, lambda one: effect(*self.scene.past_any_undo(one.meaning.moves)))
        reading = judged(options, self.line, self.scene)
        if self.may_lack_one and reading.options and options[0].fit == "short":
            return Reading("ignore", self.line, waits=True, unclear="move")  # they would land in wrong places
        return reading

    def is_left_behind(self, line: Line, scene: Scene, read: Read) -> bool:
        """Once the host has answered, its player may say the hand afresh, and anyone may reply."""
        if scene.state is not self.scene.state or line.start > self.until + DOUBT_SECONDS:
            return True
        meant, is_theirs = read(line, scene).options if self.is_answered else (), self._is_theirs(line)
        return any(not _is_a_list(moves) or (is_theirs and _is_whole(moves, scene)) for moves in meant)

    def after(self, line: Line, scene: Scene, talk: Line | None, weigh: Weigh) -> tuple["Drafts", Kind]:
        """`talk` came just before the line."""
        found: defaultdict[Kind, list[Option]] = defaultdict(list)
        for alike in _grouped(self.drafts, _shape):
            then = self._supposing(alike[0], scene)
            for option in weigh(line.without_the_end_of(self.line), then):
                for kind, longer in (way for one in alike for way in self._ways(one, option, line, then)):
                    found[kind].append(longer)
        kind = max(found, key=lambda kind: added_up(found[kind]).chance)
        kept = found[kind] if kind == "move" else [one for some in found.values() for one in some]
        hand = self._replace(drafts=_merged(kept, _moves))
        if kind == "cards":
            is_after_an_um = talk and has_a_word("for_thinking", talk.likeliest)
            lacks = self.may_lack_one or (not is_after_an_um and _may_lack_one(hand.drafts[0], line, talk))
            hand = hand._replace(line=self.line.followed_by(line), may_lack_one=lacks, is_answered=False)
        if not hand.is_answered and (kind == "cards" or may_be_one_voice(self.line, line, POSSIBLE)):
            hand = hand._replace(until=line.end + THINKING_SECONDS)
        return hand, kind

    def _ways(self, draft: Option, option: Option, line: Line, then: Scene) -> Iterator[tuple[Kind, Option]]:
        """In which one meaning of a line may follow a draft."""
        more, is_open = option.meaning, draft.fit == "short"
        as_it_was = draft._replace(chance=draft.chance * _if_it_goes_on(option))
        is_cut_in_on = is_open and not self._is_theirs(line)
        if not more.moves or option.fit == "unlikely":
            yield "talk", _times(as_it_was, GOES_ON if has_a_word("for_thinking", option.text) else 1)
        elif moves := _strung(draft, more.moves, then):
            meaning = Meaning(moves, exact=more.exact, is_a_guess=draft.meaning.is_a_guess or more.is_a_guess)
            longer = option._replace(meaning=meaning, text=f"{draft.text} {option.text}")
            longer = longer._replace(chance=as_it_was.chance * self._fit_of_cards(draft, option, then))
            if is_cut_in_on and not (then.state.remembered or _is_whole(more.moves, then)):
                yield "talk", as_it_was
                longer = _times(longer, ODD)
            yield "cards", longer
        elif is_cut_in_on and not more.exact:
            yield "talk", as_it_was
        else:
            yield "move", _times(as_it_was, ODD if is_open else 1)

    def _fit_of_cards(self, draft: Option, option: Option, then: Scene) -> float:
        """They were weighed in `then`, after another draft, which may have named other ranks."""
        moves, own = option.meaning.moves, self._supposing(draft, self.scene).state
        is_odd = is_misplaced(moves, option.text, own) or (draft.fit == "usual" and Undo() not in moves)
        return GOES_ON * (ODD if is_odd else 1) * as_remembered(moves, own) / as_remembered(moves, then.state)

    def _supposing(self, draft: Option, scene: Scene) -> Scene:
        moves = draft.meaning.moves
        return (moves and scene._replace(wake_word=False).supposing(moves, self.line)) or scene

    def _is_theirs(self, line: Line) -> bool:
        return may_be_one_voice(self.line, line, 0.0)


def drafts_of(reading: Reading, scene: Scene, talk: Line | None) -> Drafts | None:
    """None unless it may begin a hand. `talk` came just before it."""
    lists = [one for one in reading.weighed if _is_a_list(one.meaning.moves) and one.fit != "unlikely"]
    chance, line = sum(one.chance for one in lists), reading.line
    is_made = reading.verdict == "act" and not reading.waits
    if is_made or chance < HINT or breaks_off(line) or not all(map(_is_a_list, reading.options)):
        return None
    begun = [one._replace(chance=_if_it_goes_on(one)) for one in lists]
    drafts = _merged([*begun, Option(chance=max(1 - chance, 0))], _moves)
    lacks = _may_lack_one(drafts[0], line, talk)
    return Drafts(line, scene, drafts, line.end + THINKING_SECONDS, lacks, is_answered=not reading.waits)


def _strung(draft: Option, more: Moves, scene: Scene) -> Moves:
    """Empty if `more` does not go on with it, put it right, or begin it again."""
    match draft.meaning.moves, more:
        case (), _:
            return more if _is_a_list(more) else ()
        case (*first, Recall()), (Undo(), Recall() as again):
            return *first, again
        case (*first, Recall(cards)), (Recall(added), *rest) if draft.fit == "short":
            return *first, Recall(added if _is_whole(more[:1], scene) else cards + added), *rest
        case (Recall() as named,), (Recall() as turned,) if scene.state.remembered:  # while still in doubt
            return named, turned
    return ()


def _may_lack_one(draft: Option, line: Line, talk: Line | None) -> bool:
    if talk is None or (talk.is_sure and talk.speaker is not None):
        return False
    return draft.meaning.exact and may_be_one_voice(talk, line, 0.0)


def _is_a_list(moves: Moves) -> bool:
    return bool(moves) and isinstance(moves[-1], Recall)


def _is_whole(moves: Moves, scene: Scene) -> bool:
    return _is_a_list(moves) and len(moves[-1].named_cards) == scene.state.rules.hand


def _if_it_goes_on(option: Option) -> float:
    """Only a list that stays short is rare."""
    return option.chance / (SELDOM["short"] if option.fit == "short" else 1)


def _times(draft: Option, factor: float) -> Option:
    return draft._replace(chance=draft.chance * factor)


def _moves(draft: Option) -> Moves:
    return draft.meaning.moves


def _shape(draft: Option) -> object:
    """A line is read only once after drafts that differ in no more than their ranks."""
    return tuple((type(move), len(move.named_cards)) for move in draft.meaning.moves)


def _grouped(drafts: Iterable[Option], key: Callable[[Option], object]) -> Iterable[list[Option]]:
    alike = defaultdict(list)
    for draft in drafts:
        alike[key(draft)].append(draft)
    return alike.values()


def _merged(drafts: Iterable[Option], key: Callable[[Option], object]) -> list[Option]:
    """Any doubt about a hand counts as one about its sound."""
    alike = _grouped((one._replace(sound=one.chance) for one in drafts), key)
    merged = scaled([added_up(some) for some in alike])
    return [one for one in merged if one.chance >= LEAST * merged[0].chance]
