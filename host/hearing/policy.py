"""Decides from a recogniser's candidates whether to act, ask, wait for more, or let it pass."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ..game import commands as c
from ..game.refusals import Reason, Refused
from ..game.state import State
from ..game.step import TRANSITIONS, step
from ..language import requests as r
from .recogniser import Candidate
from .verdict import Breath, Situation, Verdict

# Probabilities. One wrong action costs more trust than three misses.
ACT = 0.75
ASK = 0.5
RIVAL = 0.15
UNFINISHED = 0.3
NEAR_MISS = 0.25

Standing = Literal["usual", "rare", "forbidden", "short", "unfinished"]
# Added to the log-odds: how much less often each kind of sentence is really meant.
PRIORS: dict[Standing, float] = {
    "usual": 0.0,
    "rare": -1.0,
    "forbidden": -2.0,
    "short": -2.0,
    "unfinished": -2.0,
}
_RARE = (r.AdjustVoice, r.SetVerbosity, r.SetListening, r.Tell, r.Pause, c.Redo, c.EndGame, c.Pass) + (
    (c.Rejoin, c.SitOut, c.Leave, c.ForPoints, c.ForSips)
)


class Judgement(NamedTuple):
    verdict: Verdict
    text: str = ""
    options: tuple[Breath, ...] = ()
    confidence: float = 0.0  # in the first option, or in the words being a beginning
    unfinished: bool = False  # more may follow a pause; the verdict holds if nothing does


def judge(candidates: Sequence[Candidate], situation: Situation) -> Judgement:
    odds: dict[Breath, float] = defaultdict(float)
    texts: dict[Breath, str] = {}
    talk, beginnings = 1.0, 0.0
    best_text, best_odds, short = "", 0.0, set()
    for text, log_odds in sorted(candidates, key=lambda candidate: -candidate.log_odds):
        breath = meaning(text, situation)
        if not breath and not (text and situation.phrases.begins(text.split())):
            talk += math.exp(log_odds)
            continue
        kind = standing(breath, situation)
        weight = math.exp(log_odds + PRIORS[kind])
        if weight > best_odds:
            best_text, best_odds = text, weight
        if kind in ("short", "unfinished"):
            beginnings += weight
            short.add(breath)
        odds[breath] += weight
        texts.setdefault(breath, text)
    total = talk + sum(odds.values())
    ranked = sorted(
        ((weight / total, breath) for breath, weight in odds.items() if breath), key=lambda e: -e[0]
    )
    (first, best), (second, rival) = (*ranked, (0.0, ()), (0.0, ()))[:2]
    if beginnings / total >= max(UNFINISHED, 0 if best in short else first):
        # Several cards, but too few, deserve an explanation if no more come.
        explain = first >= ACT and len(getattr(best[0], "cards", ())) > 1
        return Judgement(
            "act" if explain else "ignore", best_text, (best,) * explain, beginnings / total, True
        )
    if first >= ACT:
        return Judgement("act", texts[best], (best,), first)
    if best and standing(best, situation) == "usual":
        close = second >= RIVAL and standing(rival, situation) == "usual"
        if first + second * close >= ASK:
            return Judgement("ask", texts[best], (best, rival) if close else (best,), first)
    return Judgement("ignore", best_text if first >= NEAR_MISS else "", (), first)


def meaning(text: str, situation: Situation) -> Breath:
    """Without what makes no difference, so that candidates which agree add up."""
    state = situation.state
    commands = (_essence(command, state) for command in situation.phrases.parse(text))
    return tuple(command for command, _ in groupby(commands))  # said twice is meant once


def standing(breath: Breath, situation: Situation) -> Standing:
    if not breath:
        return "unfinished"
    state = situation.state
    if type(breath[0]) not in situation.phrases.expected:
        return "forbidden"
    for command in breath:
        try:
            if type(command) in TRANSITIONS and not isinstance(command, c.Yes | c.No):
                state, _ = step(state, command)
        except Refused as refusal:
            return "short" if _is_short(command, refusal, state) else "forbidden"
    return "rare" if isinstance(breath[0], _RARE) else "usual"


def _is_short(command: c.Command, refusal: Refused, state: State) -> bool:
    if isinstance(command, c.Recall) and refusal.reason is Reason.RECALL_COUNT:
        return len(command.cards) < state.rules.hand
    return (
        isinstance(command, c.Show)
        and refusal.reason is Reason.SHOW_COUNT
        and len(command.cards) < refusal.count
    )


def _essence(command: c.Command, state: State) -> c.Command:
    if isinstance(command, c.Show) or (isinstance(command, c.Recall) and not state.rules.recall_suits):
        return type(command)(tuple(type(card)(card.rank) for card in command.cards))
    if command == c.Accept() and state.unanswered:
        return c.Accept(state.unanswered[-1].seat)
    return command
