"""Weighs what Whisper found against the chance that it is making words out of noise."""

import math
import re
from collections.abc import Collection

from ...language.positions import Sentence
from ...language.words import plain_words
from ..recogniser import Candidate
from .search import Found

# Whisper does not know that this table is playing a game. This is added to the log-odds of an expected
# sentence, and more for each telling word after the first: talk seldom comes near a long command.
BENEFIT, MORE_EACH_WORD = 0.3, 1.0
IN_DOUBT, MOST_IN_DOUBT = 2.5, 1.0  # and more when Whisper is unsure, since its transcript is then a guess
FOR_A_STRANGER = 0.7  # the prompt and the habits both pull "Alex" towards a player called Alice
# The odds of noise, against the likeliest sentence, grow with the doubt about each of its words. Were they
# simply whatever probability is left over, a long sentence could never be trusted.
NOISE, STEEPNESS = 0.05, 2.0
LEAST_DOUBT = 0.002
_PROPER_NOUN = re.compile(r"\b(?!God\b)[A-Z][a-z]{2,}")  # the adapter writes all else in small letters


def against_noise(found: Found, small_words: Collection[str], names: Collection[str]) -> list[Candidate]:
    heard = [*found.sentences.items(), *((plain_words(text), p) for text, p in found.transcripts.items())]
    words, chance = max(heard, key=lambda entry: entry[1], default=((), 1.0))
    doubt = max(-math.log(chance), LEAST_DOUBT) / (len(words) + 1)
    noise = math.log(NOISE * chance * math.expm1(STEEPNESS * doubt))

    def benefit(sentence: Sentence) -> float:
        telling = sum(word not in small_words for word in sentence)
        return BENEFIT + MORE_EACH_WORD * max(telling - 1, 0) + min(IN_DOUBT * doubt, MOST_IN_DOUBT)

    candidates = [
        Candidate(" ".join(sentence), math.log(chance) + benefit(sentence) - noise)
        for sentence, chance in found.sentences.items()
    ]
    # "Bob drinks too much" and "Rob drinks" are just what talk is like, so they get the same benefit.
    players = set(plain_words(" ".join(names)))
    likeliest = max(found.sentences, key=found.sentences.__getitem__, default=())
    for text, chance in found.transcripts.items():
        says_more = likeliest and f" {' '.join(likeliest)} " in f" {' '.join(plain_words(text))} "
        stranger = not players.issuperset(plain_words(" ".join(_PROPER_NOUN.findall(text))))
        log_odds = math.log(chance) + (benefit(likeliest) if says_more or stranger else 0) - noise
        candidates.append(Candidate(text, log_odds + FOR_A_STRANGER * stranger, free=True))
    return candidates
