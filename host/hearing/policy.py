"""Decides from a recogniser's candidates whether to act, ask, wait for more, or let it pass."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ..game import commands as c
from ..game.refusals import Reason, Refused
from ..game.state import State
from ..game.step import TRANSITIONS, step
from ..language import requests as r
from ..language.phrases import Phrases
from .recogniser import Candidate
from .verdict import Breath, Situation, Verdict

# Probabilities. One wrong action costs more trust than three misses.
ACT = 0.7
ASK = 0.5
RIVAL = 0.15
UNFINISHED = 0.25
NEAR_MISS = 0.25
HESITATION = 0.2
TALK_WHEN_ADDRESSED = 0.2

Standing = Literal["usual", "rare", "doubled", "forbidden", "short", "unfinished", "filler", "slight", "talk"]
# Added to the log-odds: how much less often each kind of sentence is really meant.
PRIORS: dict[Standing, float] = {
    "usual": 0.0,
    "rare": -1.0,  # allowed now, but seldom wanted
    "doubled": -2.5,  # a give that names someone twice, as "Ann and" easily seems to
    "forbidden": -2.5,  # by the rules, just now
    "short": -2.5,  # too few cards
    "unfinished": -3.0,  # the beginning of a command
    "filler": -3.0,
    "slight": -5.0,  # a beginning such as "the", which any noise may be taken for
    "talk": 0.0,
}
_RARE = (
    *(r.AdjustVoice, r.SetVerbosity, r.SetListening, r.Tell, r.Pause, c.Redo, c.EndGame),
    *(c.Pass, c.Rejoin, c.SitOut, c.Leave, c.ForPoints, c.ForSips),
)


class Judgement(NamedTuple):
    verdict: Verdict
    text: str = ""
    options: tuple[Breath, ...] = ()
    confidence: float = 0.0  # in the first option
    unfinished: bool = False  # more may follow a pause; the verdict holds if nothing does
    hesitation: bool = False  # only an "um"


class _Option(NamedTuple):
    probability: float
    breath: Breath
    text: str
    standing: Standing


def judge(candidates: Sequence[Candidate], situation: Situation) -> Judgement:
    options = _weigh(candidates, situation)
    nothing = _Option(0.0, (), "", "unfinished")
    best, rival = (*(option for option in options if option.breath), nothing, nothing)[:2]
    beginnings = [option for option in options if option.standing in ("short", "unfinished")]
    if sum(option.probability for option in beginnings) >= max(UNFINISHED, best.probability):
        # Several cards, but too few, deserve an explanation if no more come.
        if best.probability >= ACT and len(getattr(best.breath[0], "cards", ())) > 1:
            return Judgement("act", best.text, (best.breath,), best.probability, unfinished=True)
        return Judgement("ignore", beginnings[0].text, unfinished=True)
    offered = [best, rival] if rival.probability >= RIVAL and rival.standing == "usual" else [best]
    if best.probability >= ACT and (len(offered) == 1 or best.standing != "usual"):
        return Judgement("act", best.text, (best.breath,), best.probability)
    if best.standing == "usual" and sum(option.probability for option in offered) >= ASK:
        return Judgement("ask", best.text, tuple(option.breath for option in offered), best.probability)
    if options and options[0].standing == "filler" and options[0].probability >= HESITATION:
        return Judgement("ignore", hesitation=True)
    return Judgement("ignore", best.text if best.probability >= NEAR_MISS else "", (), best.probability)


def _weigh(candidates: Sequence[Candidate], situation: Situation) -> list[_Option]:
    """One option for each meaning, the likeliest first. What is left to 1 is the chance of talk."""
    total = TALK_WHEN_ADDRESSED if situation.addressed else 1.0
    options: dict[tuple[Breath, Standing], _Option] = {}
    for text, log_odds, _ in sorted(candidates, key=lambda candidate: -candidate.log_odds):
        breath = meaning(text, situation)
        kind = standing(breath, situation) if breath else _fragment(text, situation.phrases)
        odds = math.exp(log_odds + PRIORS[kind])
        total += odds
        known = options.get((breath, kind), _Option(0.0, breath, text, kind))
        options[breath, kind] = known._replace(probability=known.probability + odds)
    weighed = (option._replace(probability=option.probability / total) for option in options.values())
    return sorted(weighed, key=lambda option: -option.probability)


def _fragment(text: str, phrases: Phrases) -> Standing:
    position = phrases.reached_by(text.split())
    if not text or not position:
        return "talk"
    if position == phrases.start:
        return "filler"
    return "slight" if set(text.split()) <= phrases.grammar.small_words else "unfinished"


def meaning(text: str, situation: Situation) -> Breath:
    """Without what makes no difference, so that candidates which agree add up."""
    state = situation.state
    commands = (_essence(command, state) for command in situation.phrases.parse(text))
    return tuple(command for command, _ in groupby(commands))  # said twice is meant once


def standing(breath: Breath, situation: Situation) -> Standing:
    state = situation.state
    if type(breath[0]) not in situation.phrases.expected:
        return "forbidden"
    for command in breath:
        try:
            if type(command) in TRANSITIONS and not isinstance(command, c.Yes | c.No):
                state, _ = step(state, command)
        except Refused as refusal:
            return "short" if _is_short(command, refusal, state) else "forbidden"
    if any(isinstance(give, c.Give) and len(set(give.targets)) < len(give.targets) for give in breath):
        return "doubled"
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
