"""Weighs what Whisper found against the chance that it is making words out of noise."""

import math
import re

from ...language.names import romanised
from ...language.phrases import Phrases
from ...language.positions import Sentence
from ...language.sound_alike import sounds
from ...language.words import plain_words
from ..lines import Candidate
from .search import Found

# Whisper does not know that this table is playing a game. This is added to the log-odds of a sentence of the
# phrase card, and more for each telling word after the first: talk seldom comes near a long command.
BENEFIT, MORE_EACH_WORD = 1.0, 1.0
IN_DOUBT, MOST_IN_DOUBT = 2.5, 1.0  # and more when Whisper is unsure, since its transcript is then a guess
FOR_A_STRANGER = 0.7  # the prompt and the table talk both pull "Alex" towards a player called Alice
# The odds of noise, against the likeliest sentence, grow with the doubt about each of its words. Were they
# simply whatever probability is left over, a long sentence could never be trusted.
NOISE, STEEPNESS = 0.05, 2.0
LEAST_DOUBT = 0.002
_PROPER_NOUN = re.compile(r"\b[A-Z][a-z]{2,}")  # the adapter writes all else in small letters


def against_noise(found: Found, presence: float, phrases: Phrases | None) -> list[Candidate]:
    """`presence` is the chance that anyone spoke."""
    small_words, names = (
        (phrases.grammar.small_words, phrases.grammar.names) if phrases else (frozenset(), ())
    )
    heard = [*found.sentences.items(), *((plain_words(text), p) for text, p in found.transcripts.items())]
    words, chance = max(heard, key=lambda entry: entry[1], default=((), 1.0))
    doubt = max(-math.log(chance), LEAST_DOUBT) / (len(words) + 1)
    noise = math.log(chance * (NOISE * math.expm1(STEEPNESS * doubt) + 1 / presence - 1))

    def benefit(sentence: Sentence) -> float:
        if phrases and sentence and _trails_off(sentence, phrases):
            return 0.0
        telling = sum(word not in small_words for word in sentence)
        return BENEFIT + MORE_EACH_WORD * max(telling - 1, 0) + min(IN_DOUBT * doubt, MOST_IN_DOUBT)

    candidates = [
        Candidate(" ".join(sentence), math.log(chance) + benefit(sentence) - noise)
        for sentence, chance in found.sentences.items()
    ]
    # "Bob drinks too much" and "Rob drinks" are just what talk is like, so they get the same benefit.
    players = set(plain_words(" ".join(map(romanised, names))))
    likeliest = max(found.sentences, key=found.sentences.__getitem__, default=())
    for written, chance in found.transcripts.items():
        text = _PROPER_NOUN.sub(lambda name: _taken_apart(name[0], players, likeliest), written)
        says_more = likeliest and f" {' '.join(likeliest)} " in f" {' '.join(plain_words(text))} "
        stranger = not players.issuperset(plain_words(" ".join(_PROPER_NOUN.findall(text))))
        log_odds = math.log(chance) + (benefit(likeliest) if says_more or stranger else 0) - noise
        candidates.append(Candidate(text, log_odds + FOR_A_STRANGER * stranger))
    return candidates


def _trails_off(sentence: Sentence, phrases: Phrases) -> bool:
    """ "It was the" begins many sentences, and is none. A lone "um" is whole, or "five" would win."""
    if sentence[-1] not in phrases.grammar.small_words:
        return False
    is_a_lone_filler = len(sentence) == 1 and phrases.is_filler(sentence)
    return not (is_a_lone_filler or phrases.parse(" ".join(sentence)))


def _taken_apart(name: str, players: set[str], sentence: Sentence) -> str:
    """ "Annan" and "Allison" are no strangers, but "Ann and" and "Alice and". Weak vowels all sound alike."""

    def blurred(*words: str) -> str:
        return re.sub(r"(?<=.)[aeiou]+", "a", "".join(map(sounds, words)))

    sound, is_a_player = blurred(name.lower()), name.lower() in players
    runs = (sentence[at : at + 2] for at, word in enumerate(sentence) if word in players and not is_a_player)
    fitting = (run for run in runs if len(sound) > len(blurred(run[0])) and blurred(*run).startswith(sound))
    return " ".join(next(fitting, (name,))).capitalize()
