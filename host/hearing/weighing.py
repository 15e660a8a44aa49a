"""Turns a recogniser's candidates into the probability of each thing that may have been meant."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game.cards import Card
from ..game.commands import Flip
from ..language.phrases import Phrases
from ..language.words import find_words, plain_words
from ..understanding.interpreter import Meanings
from ..understanding.mentions import same_by_ear
from .lines import Candidate
from .standing import Standing, essentials, is_canonical, standing
from .verdict import Breath, Situation

TALK_WHEN_ADDRESSED = 0.2
MOST_INTERPRETED, INTERPRETED_WITHIN = 3, 3.0  # the likeliest few, within this of the best in log-odds
CLEAR_BEGINNING = 5.0  # log-odds; noise is easily taken for one short word
_LEADING_ON = {"a", "an", "and", "the", "to", "for", "from", "of", "is", "give", "gives", "says", "makes"}
BEGINNING_AS_MOVE = -1.5  # log-odds, for a bare "seven", which also begins "seven of hearts"

# Added to the log-odds: how much less often each kind of sentence is really meant.
PRIORS: dict[Standing, float] = {
    "rare": -1.0,
    "doubled": -2.5,
    "forbidden": -2.5,
    "short": -1.5,
    "unfinished": -3.0,
    "filler": -3.0,
    "slight": -5.0,
}
LOOSE_PRIORS: dict[Standing, float] = {"rare": 0.0}  # the model has learnt that


class Option(NamedTuple):
    probability: float
    standing: Standing
    text: str = ""
    breath: Breath = ()
    unclear: str = ""


def weigh(candidates: Sequence[Candidate], situation: Situation) -> list[Option]:
    """One option for each meaning, the likeliest first. What is left to 1 is the chance of noise."""
    if situation.phrases.wake_word:
        candidates = [one._replace(text=_host_first(one.text, situation.phrases)) for one in candidates]
    ranked = sorted(candidates, key=lambda candidate: -candidate.log_odds)
    exact = [_exactly(candidate.text, situation) for candidate in ranked]
    literal = {
        one.breath for one, *_ in exact if one.breath and is_canonical(one.text, one.breath, situation.state)
    }
    loose = [
        candidate.text
        for candidate, options in zip(ranked, exact, strict=True)
        if candidate.log_odds > ranked[0].log_odds - INTERPRETED_WITHIN
        and options[0].breath not in literal
        and _is_loose(candidate, options[0].standing)
    ]
    meanings = _interpreted(list(dict.fromkeys(loose))[:MOST_INTERPRETED], situation)
    summed: dict[tuple[Standing, Breath, str], Option] = {}
    for candidate, options in zip(ranked, exact, strict=True):
        if candidate.text in meanings:
            options = list(_loosely(meanings[candidate.text], options[0], situation))
        elif meanings and candidate.text in loose:
            continue  # there was no time to read it, which does not make it talk
        for option in options:
            key = option.standing, _without_suits(option.breath), option.unclear
            known = summed.get(key, option._replace(probability=0.0))
            odds = option.probability * math.exp(candidate.log_odds)
            summed[key] = known._replace(probability=known.probability + odds)
    total = sum(option.probability for option in summed.values()) + _talk_weight(situation)
    weighed = (option._replace(probability=option.probability / total) for option in summed.values())
    return sorted(weighed, key=lambda option: -option.probability)


def _without_suits(breath: Breath) -> Breath:
    """A flip's suit decides nothing, so it is not worth a question. The likeliest is taken."""
    return tuple(Flip(Card(one.card.rank)) if isinstance(one, Flip) else one for one in breath)


def _is_loose(candidate: Candidate, kind: Standing) -> bool:
    """Whether to ask the model of meaning. "Alice and" only begins a move; a clear "seven" may be one."""
    if kind != "unfinished":
        return kind in ("talk", "forbidden")
    trails_off = plain_words(candidate.text)[-1] in _LEADING_ON
    return candidate.log_odds >= CLEAR_BEGINNING and not trails_off


def _exactly(text: str, situation: Situation) -> list[Option]:
    """By the grammar. An option's probability is still its weight, to be multiplied by the sound's odds."""
    if not (breath := _meaning(text, situation)):
        kind = "talk" if situation.typed else _fragment(text, situation.phrases)
        return [Option(_talk_weight(situation) if kind == "talk" else math.exp(PRIORS[kind]), kind, text)]
    breaths = [breath]
    if situation.interpreter and not situation.typed:
        others = same_by_ear(text, situation.interpreter.called(situation.state))
        breaths = list(
            dict.fromkeys(filter(None, (breath, *(_meaning(other, situation) for other in others))))
        )
    kinds = [standing(one, situation) for one in breaths]
    return [
        Option(math.exp(_prior(kind, one, situation)) / len(breaths), kind, text, one)
        for one, kind in zip(breaths, kinds, strict=True)
    ]


def _prior(kind: Standing, breath: Breath, situation: Situation) -> float:
    """People often get a rule wrong, as with two gives in Pyramid, but seldom the moment."""
    awaited = type(breath[0]) in situation.phrases.expected
    return PRIORS.get("rare" if kind == "forbidden" and awaited else kind, 0.0)


def _interpreted(texts: Sequence[str], situation: Situation) -> dict[str, Meanings]:
    phrases = situation.phrases
    if situation.interpreter is None:
        return {}
    texts = [text for text in texts if not phrases.wake_word or _wakes(text, phrases)]
    found = situation.interpreter.read(
        texts, situation.state, phrases.expected, situation.speaker, by_ear=not situation.typed
    )
    return dict(zip(texts, found, strict=True))


def _wakes(text: str, phrases: Phrases) -> bool:
    return not set(phrases.grammar.spellings("host")).isdisjoint(plain_words(text)[:3])


def _host_first(text: str, phrases: Phrases) -> str:
    """ "Bob drinks, host" is addressed as plainly as "host, Bob drinks"."""
    words = find_words(text)
    is_last = words and words[-1].plain in phrases.grammar.spellings("host")
    return f"{text[words[-1].start :]} {text[: words[-1].start]}".strip() if is_last else text


def _loosely(meanings: Meanings, otherwise: Option, situation: Situation) -> Iterator[Option]:
    """By the model of meaning. What it does not take for a move stays as the grammar had it."""
    rest = 1 - sum(meanings.values())
    options = []
    for (commands, unclear), chance in meanings.items():
        breath = essentials(commands, situation.state)
        kind = standing(breath, situation) if breath else "unclear"
        prior = LOOSE_PRIORS.get(kind, PRIORS.get(kind, 0.0))
        if otherwise.standing != "talk" and (unclear or kind == "forbidden"):
            rest += chance  # the grammar knows as much, and a missing word may yet come
        else:
            options.append(Option(chance * math.exp(prior), kind, otherwise.text, breath, unclear))
    total = rest + sum(option.probability for option in options)
    weight = math.exp(BEGINNING_AS_MOVE) if otherwise.standing == "unfinished" else 1.0
    yield from (option._replace(probability=weight * option.probability / total) for option in options)
    yield otherwise._replace(probability=otherwise.probability * max(rest, 0) / total)


def _talk_weight(situation: Situation) -> float:
    return TALK_WHEN_ADDRESSED if situation.addressed else 1.0


def _fragment(text: str, phrases: Phrases) -> Standing:
    words = plain_words(text)
    position = phrases.reached_by(words)
    if not words or not position:
        return "talk"
    if position == phrases.start:
        return "filler"
    return "slight" if set(words) <= phrases.grammar.small_words else "unfinished"


def _meaning(text: str, situation: Situation) -> Breath:
    return () if situation.typed else essentials(situation.phrases.parse(text), situation.state)
