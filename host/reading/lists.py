"""A hand that is named card by card comes as several lines, and any of them may be a card or nothing.

"And" sounds like "ace", and "I" like "five". Alone, such a word is likelier the small one. So no line is
settled by itself: every way of stringing them together is kept, and the size of a hand tells between them.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import product

from ..game.cards import Card
from ..game.commands import Recall
from ..hearing.lines import LEAST_NOISE, Candidate, Line, run_on
from .hands import says_again
from .mentions import has_a_word
from .scene import Before, Scene
from .verdict import Reading

OTHER_WORDS = 0.3  # how often they come between two cards, against anywhere else
TOO_MANY = 0.1  # times the chance of more cards than a hand has
_MOST_KEPT = 12


def is_only_cards(line: Line, scene: Scene) -> bool:
    return Recall in scene.expected and bool(_cards_in(line.likeliest, scene))


def strung(first: Line, second: Line, scene: Scene) -> Line:
    chances: defaultdict[str, float] = defaultdict(float)
    for (head, one), (tail, other) in product(_chances(first, scene), _chances(second, scene)):
        is_afresh = says_again(_cards_in(tail, scene), _cards_in(head, scene))
        chances[tail if is_afresh else run_on(head, tail, first.overlaps(second))] += one * other
    noise, candidates = max(chances.pop(""), LEAST_NOISE), []
    for text in sorted(chances, key=lambda text: -chances[text])[:_MOST_KEPT]:
        fit = TOO_MANY if len(_cards_in(text, scene)) > scene.state.rules.hand else 1
        candidates.append(Candidate(text, math.log(fit * chances[text] / noise)))
    return replace(first.followed_by(second), candidates=candidates)


def with_a_doubt(cards: Line, beside: Line, scene: Scene) -> Line:
    """What seems to be a filler or a groan is left out of the text, but may yet have been a card."""
    return replace(cards, candidates=strung(cards, beside, scene).candidates)


def with_more_cards(
    held: Reading, line: Line, scene: Scene, read: Callable[[Line, Scene], Reading]
) -> Reading | None:
    """The network loses its place in a run of chatty lines, so each is read after the cards before it."""
    anew, scene = scene.past_any_undo(moves := held.options[0])
    if (supposed := scene.after(anew)) is None:
        return None
    before = Before(held.line.text, held.line.speaker, moves)
    more = read(line, supposed._replace(before=before, lines_of_talk=0))
    match moves, more.options[:1]:
        case (*first, Recall(cards)), ((Recall(added),),) if len(cards + added) <= scene.state.rules.hand:
            verdict = more.verdict if held.verdict == "act" else held.verdict
            longer = (*first, Recall(cards + added))
            return more._replace(verdict=verdict, line=held.line.followed_by(line), options=(longer,))
    return None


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
