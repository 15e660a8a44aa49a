"""Decides from a recogniser's candidates whether to act, ask, wait for more, or let it pass."""

from collections.abc import Sequence
from typing import NamedTuple

from .lines import Candidate
from .standing import is_canonical
from .verdict import Breath, Situation, Verdict
from .weighing import Option, weigh

# Probabilities. One wrong action costs more trust than three misses, and the more so the more it changes.
ACT = {"cheap": 0.62, "ordinary": 0.66, "costly": 0.7}
ACT_EARLY = 0.9  # at a pause; otherwise the final result, which has heard more, is waited for
ASK = 0.5
EXPLAIN = 0.2  # for the exact words of an awaited move that breaks a rule: explaining changes nothing
RIVAL = 0.2
UNFINISHED = 0.25
NEAR_MISS = 0.25
HESITATION = 0.2
UNCLEAR = 0.7  # that it was a move of some kind
_BEGUN = ("short", "unfinished", "unclear")
_NOTHING = Option(0.0, "talk")


class Judgement(NamedTuple):
    verdict: Verdict
    text: str = ""
    options: tuple[Breath, ...] = ()
    confidence: float = 0.0  # in the first option
    unfinished: bool = False  # more may follow a pause; the verdict holds if nothing does
    hesitation: bool = False  # only an "um"
    unclear: str = ""  # "card", "player" or "move": someone plainly tried a move, and that is not known


def judge(candidates: Sequence[Candidate], situation: Situation) -> Judgement:
    options = weigh(candidates, situation)
    best, rival = (*(option for option in options if option.breath), _NOTHING, _NOTHING)[:2]
    likeliest = max(candidates, key=lambda one: one.log_odds).text if candidates else ""
    explained = next((one for one in options if _is_to_be_explained(one, likeliest, situation)), None)
    best = explained or best
    sure = bool(explained) or best.probability >= max((ACT[one.harm] for one in best.breath), default=1)
    beginnings = [] if situation.typed else [option for option in options if option.standing in _BEGUN]
    if sum(option.probability for option in beginnings) >= max(UNFINISHED, best.probability):
        if sure:
            return Judgement("act", best.text, (best.breath,), best.probability, unfinished=True)
        text, unclear = beginnings[0].text, _unclear(options)
        return Judgement("ignore", text, (), best.probability, unfinished=True, unclear=unclear)
    offered = [best, rival] if rival.probability >= RIVAL and rival.standing == "usual" else [best]
    if sure and (len(offered) == 1 or best.standing != "usual"):
        return Judgement("act", best.text, (best.breath,), best.probability)
    if best.standing in ("usual", "rare") and sum(option.probability for option in offered) >= ASK:
        return Judgement("ask", best.text, tuple(option.breath for option in offered), best.probability)
    if options and options[0].standing == "filler" and options[0].probability >= HESITATION:
        return Judgement("ignore", hesitation=True)
    # Waiting costs nothing, so the likeliest words get it even when talk is the likelier meaning.
    if any(one.text == likeliest for one in beginnings):
        return Judgement("ignore", likeliest, unfinished=True)
    transcript = max((one for one in candidates if one.free), key=lambda one: one.log_odds, default=None)
    text = best.text if best.probability >= NEAR_MISS or not transcript else transcript.text
    return Judgement("ignore", text, (), best.probability, unclear=_unclear(options))


def _is_to_be_explained(option: Option, likeliest: str, situation: Situation) -> bool:
    breaks_a_rule = option.standing == "forbidden" and type(option.breath[0]) in situation.phrases.expected
    exact = breaks_a_rule and is_canonical(likeliest, option.breath, situation.state)
    return exact and option.probability >= EXPLAIN


def _unclear(options: Sequence[Option]) -> str:
    moves = [option for option in options if option.standing in ("usual", "unclear")]
    if sum(option.probability for option in moves) < UNCLEAR:
        return ""
    return moves[0].unclear or "move"
