"""A hand that is named card by card comes as several lines, and any of them may be a card or nothing.

"And" sounds like "ace", and "I" like "five". Alone, such a word is likelier the small one. So no line is
settled by itself: every way of stringing them together is kept, and the size of a hand tells between them.
"""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import product

from ..game.cards import BLANK, Card
from ..game.commands import Recall, Undo
from ..hearing.lines import LEAST_NOISE, Candidate, Line, run_on
from .hands import says_again
from .memory import may_be_one_voice
from .mentions import has_a_word
from .scene import Scene
from .verdict import RIVAL, Read, Reading, breaks_off

OTHER_WORDS = 0.3  # how often they come between two cards, against anywhere else
TOO_MANY = 0.1  # times the chance of more cards than a hand has
_MOST_KEPT = 12


def is_a_list(reading: Reading) -> bool:
    return reading.chance >= RIVAL and isinstance(reading.likeliest, Recall)


def is_whole_hand(reading: Reading, scene: Scene) -> bool:
    last = reading.options[0][-1] if reading.options else None
    return isinstance(last, Recall) and len(last.cards) == scene.state.rules.hand


def is_begun_again(reading: Reading, scene: Scene) -> bool:
    """One card amid blanks, or one that is put right, also reads as a whole hand."""
    moves = reading.options[0] if is_whole_hand(reading, scene) else ()
    return bool(moves) and moves[0] != Undo() and BLANK not in moves[-1].named_cards


def with_more_cards(held: Reading, line: Line, scene: Scene, read: Read) -> Reading | None:
    """What is held, and then this line in the same voice, as one list."""
    is_cards = _is_only_cards(line, scene)
    if is_cards and _is_only_cards(held.line, scene):
        return read(_strung(held.line, line, scene), scene)
    both = held.line.followed_by(line)
    if not (held.options and is_a_list(held)):
        whole = read(both, scene)
        is_after_a_stray_word = is_cards and not (held.options or whole.options)
        return read(_strung(held.line, line, scene), scene) if is_after_a_stray_word else whole
    more = _read_after(held, line, scene, read)
    match held.options[0], more.options[:1]:
        case (*first, Recall(cards)), ((Recall(added),),) if len(cards + added) <= scene.state.rules.hand:
            verdict = more.verdict if held.verdict == "act" else held.verdict
            longer = (*first, Recall(cards + added))
            return more._replace(verdict=verdict, line=both, options=(longer,))
    whole = read(both, scene)
    is_put_right = whole.verdict == "act" and has_a_word("for_a_slip", line.text)
    return whole if is_put_right or whole.exact or breaks_off(held.line) else None


def is_beside(held: Reading, reading: Reading, scene: Scene, read: Read) -> bool:
    """A groan, a heckle, or a friend's echo of a card. But anyone may go on turning a hand over."""
    if not is_a_list(held) or (reading.options and not held.options):
        return False
    if scene.state.remembered and held.verdict == "act":
        more = _read_after(held, reading.line, scene, read)
        if more.verdict == "act" and is_a_list(more):
            return False
    if not is_a_list(reading):
        return not reading.exact or reading.waits
    return not (is_whole_hand(reading, scene) or may_be_one_voice(held.line, reading.line, 0.0))


def with_a_doubt(held: Reading, beside: Line, scene: Scene, read: Read) -> Reading:
    """What seems to be a filler or a groan is left out of the text, but may yet have been a card."""
    if not (_is_only_cards(held.line, scene) and may_be_one_voice(held.line, beside, 0.0)):
        return held
    return read(replace(held.line, candidates=_strung(held.line, beside, scene).candidates), scene)


def has_lost_its_start(held: Reading, earlier: Line | None, scene: Scene) -> bool:
    """Bare cards after a mumble, which may have been the first of them, would land in the wrong places."""
    if earlier is None or (earlier.is_sure and earlier.speaker is not None):
        return False
    is_a_part = bool(held.options) and is_a_list(held) and not is_whole_hand(held, scene)
    return is_a_part and _is_only_cards(held.line, scene) and may_be_one_voice(earlier, held.line, 0.0)


def _read_after(held: Reading, line: Line, scene: Scene, read: Read) -> Reading:
    """The network loses its place in a run of chatty lines, so each is read after the cards before it."""
    supposed = scene.supposing(held.options[0], held.line)
    return read(line, supposed) if supposed else Reading("ignore", line)


def _is_only_cards(line: Line, scene: Scene) -> bool:
    return Recall in scene.expected and bool(_cards_in(line.likeliest, scene))


def _strung(first: Line, second: Line, scene: Scene) -> Line:
    chances: defaultdict[str, float] = defaultdict(float)
    for (head, one), (tail, other) in product(_chances(first, scene), _chances(second, scene)):
        is_afresh = says_again(_cards_in(tail, scene), _cards_in(head, scene))
        chances[tail if is_afresh else run_on(head, tail, first.overlaps(second))] += one * other
    noise, candidates = max(chances.pop(""), LEAST_NOISE), []
    for text in sorted(chances, key=lambda text: -chances[text])[:_MOST_KEPT]:
        fit = TOO_MANY if len(_cards_in(text, scene)) > scene.state.rules.hand else 1
        candidates.append(Candidate(text, math.log(fit * chances[text] / noise)))
    return replace(first.followed_by(second), candidates=candidates)


def _chances(line: Line, scene: Scene) -> list[tuple[str, float]]:
    """Of each wording that names cards, and as "" of anything else."""
    odds = {"": 1.0}
    for text, one in line.odds.items():
        if _cards_in(text, scene):
            odds[text] = one
        else:
            odds[""] += one * (1 if has_a_word("for_thinking", text) else OTHER_WORDS)
    return [(text, one / sum(odds.values())) for text, one in odds.items()]


def _cards_in(text: str, scene: Scene) -> tuple[Card, ...]:
    """Empty if it says anything else."""
    match scene.phrasebook.spoken(scene.state, scene.expected).parse(text):
        case (Recall(cards),):
            return cards
    return ()
