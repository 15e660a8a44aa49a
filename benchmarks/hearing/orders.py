"""Coffee orders through the host's transcriber and confidence, with a vocabulary of their own."""

import math
import re
from collections import Counter
from copy import copy
from functools import cache, reduce

import numpy as np

from pyramid_host.audio.samples import Samples, silence
from pyramid_host.hearing import engines, policy
from pyramid_host.hearing.company import Company
from pyramid_host.hearing.lines import Line
from pyramid_host.hearing.recogniser import Recogniser
from pyramid_host.hearing.transcriber import Transcriber
from pyramid_host.language.positions import Position, closure, next_words
from pyramid_host.language.templates import Compiler, Node
from pyramid_host.language.words import plain_words

_AMOUNT = "(|some |a bit of |a little bit of |a lot of |lots of )"
# Each is both a template of the host's and a regular expression. They are in the order of the labels' names.
_SLOTS = {
    "drink": "(iced mocha|(|drip |house |iced )coffee|americano|cappuccino|espresso|latte|mocha)",
    "milk": f"{_AMOUNT}(skim milk|whole milk|soy milk|almond milk|milk|cream)",
    "shots": "(single|double|triple) shot",
    "roast": "(light|medium|dark) roast",
    "size": "(small|medium|large|eight ounce|twelve ounce|sixteen ounce|twenty ounce)",
    "sugar": f"{_AMOUNT}(brown sugar|sugar|sweetener)",
}
_ORDER = """(brew|can I get|can I have|may I have|I want|I'd like|get me|give me|make me) (a|an)
    [<size>|<roast>|<shots>]* <drink> [with (<milk> [and <sugar>]|<sugar> [and <milk>])]"""
_SPELT_OUT = {"8": "eight", "12": "twelve", "16": "sixteen", "20": "twenty", "oz": "ounce"}


class _Menu:
    """Stands in for the game's `Phrases` and their `Grammar`."""

    names = ()
    small_words = frozenset({"a", "an", "and", "can", "i", "me", "of", "with"})

    def __init__(self) -> None:
        self.grammar = self
        self._compiler, first = Compiler(_SLOTS, {}), Node()
        self._compiler.add(_ORDER, first, Node(finishes="order"))
        self.start: Position = closure([first])
        self.after = cache(next_words)

    def spellings(self, word: str) -> list[str]:
        return [*self._compiler.written[word], *(short for short in _SPELT_OUT if _SPELT_OUT[short] == word)]

    def parse(self, text: str) -> bool:
        position = self.start
        for word in text.split():
            position = self.after(position).get(word, frozenset())
        return any(node.finishes for node in position)


_MENU = _Menu()


def order_in(samples: Samples) -> list[str]:
    """The verdict, the likeliest order's slots, and its probability against other orders and talk."""
    odds: Counter[str] = Counter()
    talk = 1.0
    written = Transcriber(_recogniser(), lambda: Company(_MENU)).feed(np.concatenate([samples, silence(1.5)]))
    lines = [line for line in written if line.settled and line.text]
    for candidate in reduce(Line.followed_by, lines).candidates if lines else ():
        text = " ".join(_SPELT_OUT.get(word, word) for word in plain_words(candidate.text))
        if _MENU.parse(text):
            odds[_slots(text)] += math.exp(candidate.log_odds)
        elif candidate.free:
            talk += math.exp(candidate.log_odds)
    best = max(odds, key=odds.__getitem__, default="")
    confidence = odds[best] / (talk + odds.total())
    return ["act" if confidence >= policy.ACT["ordinary"] else "ignore", best, f"{confidence:.2f}", ""]


@cache
def _recogniser() -> Recogniser:
    whisper = copy(engines.load_whisper(None))  # the other sets use the original
    whisper.habits = None  # its leaning towards a card table's words
    return whisper


def _slots(text: str) -> str:
    found = (re.search(rf"\b{pattern}\b(?! roast)", text) for pattern in _SLOTS.values())
    return ", ".join(slot[0] for slot in found if slot)
