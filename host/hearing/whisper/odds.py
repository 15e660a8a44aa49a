"""Weighs the expected sentences against talk, which is whatever probability they did not get."""

import math

from ...audio.samples import Samples
from ...language.phrases import Phrases
from ..recogniser import Candidate
from .search import Found

LEAST_DOUBT = 0.002
# Log-odds in a command's favour, by its number of telling words. The adapter practised on more near misses
# than a table says, and every word costs it some doubt, though talk seldom matches a long command by chance.
BENEFIT_OF_DOUBT = (1.4, 1.4, 3.4, 5.0)
BENEFIT_IN_QUIET = 1.5  # where talk is heard too clearly to be mistaken
_EDGE, _QUIET_EDGE = 1024, 35.0  # samples, and dB below the speech


def against_talk(found: Found, samples: Samples, phrases: Phrases) -> list[Candidate]:
    likeliest = max(found.sentences, key=found.sentences.__getitem__, default=())
    telling = sum(word not in phrases.grammar.small_words for word in likeliest)
    benefit = BENEFIT_OF_DOUBT[min(telling, len(BENEFIT_OF_DOUBT) - 1)]
    benefit += BENEFIT_IN_QUIET * _has_quiet_edges(samples)
    # Running on gets no benefit: "Bob drinks too much" is just what talk is like.
    ran_on = found.ran_on.get(likeliest, 0.0)
    other_words = max(1 - found.together - ran_on, LEAST_DOUBT)
    talk = other_words / math.exp(benefit) + ran_on
    return [Candidate(" ".join(words), math.log(chance / talk)) for words, chance in found.sentences.items()]


def _has_quiet_edges(samples: Samples) -> bool:
    powers = (samples[: len(samples) // _EDGE * _EDGE].reshape(-1, _EDGE) ** 2).mean(axis=1)
    return len(powers) > 0 and bool(max(powers[0], powers[-1]) < powers.max() * 10 ** (-_QUIET_EDGE / 10))
