"""What may be said at one moment: parses a sentence, and tells a recogniser which words can come next."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..game.commands import Command
from .grammar import Grammar, intents_of
from .grammar_files import TIERS
from .intents import INTENTS, Slots
from .positions import Position, Sentence, closure, covering_sentences, next_words
from .templates import ANY_WORD, DIGITS, Node, Tag
from .words import Word, find_words

_MOST_DIGITS = 5


class _Reading(NamedTuple):
    finished: tuple[tuple[str, tuple[Tag, ...]], ...]
    tags: tuple[Tag, ...]
    unknown_words: int = 0  # taken for a new name
    name_words: int = 0
    names: int = 0

    @property
    def cost(self) -> tuple[int, ...]:
        """Known words beat a new name, one command beats two, and a whole name beats any other reading.

        Last, fewer values beat more: "a king" holds no ace.
        """
        values = len(self.tags) + sum(len(tags) for _, tags in self.finished)
        return self.unknown_words, len(self.finished), -self.name_words, self.names, values


class Phrases:
    def __init__(
        self,
        grammar: Grammar,
        expected: frozenset[type[Command]],
        hand: int,
        *,
        everyday_others: bool = False,
        everyday: bool = True,
    ) -> None:
        """Commands that are not expected can still be recognised, so that the host can explain why not."""
        self.grammar = grammar
        self.expected = expected
        self._hand = hand
        intents = intents_of(grammar.source)
        self._ranking = sorted(intents, key=lambda intent: INTENTS[intent].kind not in expected)
        self._starts = [
            grammar.starts[f"{intent}.{tier}"]
            for intent in self._ranking
            for tier in TIERS
            if everyday or tier in ("clear", "sure")
            if INTENTS[intent].kind in expected or everyday_others or tier == "clear"
        ]
        self._root = grammar.lead_in("before", self._starts)
        self.start: Position = closure([self._root])
        self._next: dict[Position, dict[str, Position]] = {}
        self.parse = lru_cache(256)(self._parse)  # the reader tries the same few forms on every line

    def after(self, position: Position) -> dict[str, Position]:
        if position not in self._next:
            self._next[position] = next_words(position)
        return self._next[position]

    def is_filler(self, words: Iterable[str]) -> bool:
        """As "um" is: a whole command may still follow, and none has begun."""
        return self.reached_by(words) == self.start

    def reached_by(self, words: Iterable[str]) -> Position:
        """Empty when no command starts so, and still the start after nothing but fillers."""
        position = self.start
        for word in words:
            position = self.after(position).get(word, frozenset())
        return position

    def sentences(self) -> Iterator[Sentence]:
        return covering_sentences(self._starts)

    @cached_property
    def _before_any_word(self) -> dict[Node, _Reading]:
        readings: dict[Node, _Reading] = {}
        _spread(self._root, _Reading((), ()), readings)
        return readings

    def _parse(self, text: str) -> tuple[Command, ...]:
        """The commands that the text consists of; none when it is anything else."""
        readings, words = self._before_any_word, find_words(text)
        for at, word in enumerate(words):
            readings = _advance(readings, word.plain, at)
        complete = [reading for node, reading in readings.items() if node.finishes]
        best = min(complete, key=self._preference).finished if complete else ()
        return tuple(
            INTENTS[intent].build(Slots(self._with_name(tags, words, text), self._hand, self.grammar.names))
            for intent, tags in best
        )

    def _preference(self, reading: _Reading) -> tuple[int, ...]:
        intent, cost = reading.finished[0][0], reading.cost
        return *cost[:2], INTENTS[intent].kind not in self.expected, *cost[2:], self._ranking.index(intent)

    def _with_name(self, tags: tuple[Tag, ...], words: list[Word], text: str) -> tuple[Tag, ...]:
        """A new name takes in the words beside it that could also be manners: "So Yeon", "Big Man"."""
        span = [int(tag.value) for tag in tags if tag.slot == "unknown"]
        if not span:
            return tags

        def belongs(at: int, beside: int) -> bool:
            if not (0 <= at < len(words) and words[at].plain in self.grammar.in_names):
                return False
            gap = text[words[min(at, beside)].end : words[max(at, beside)].start]
            return gap in (" ", "-") and (
                text[words[at].start].isupper() or not text[words[beside].start].isupper()
            )

        first, last = span[0] - belongs(span[0] - 1, span[0]), span[-1] + belongs(span[-1] + 1, span[-1])
        return (*tags, Tag("name", text[words[first].start : words[last].end]))


def _advance(readings: dict[Node, _Reading], word: str, at: int) -> dict[Node, _Reading]:
    advanced: dict[Node, _Reading] = {}
    for node, reading in readings.items():
        finished, tags, unknown, name_words, names = reading
        for edge in node.edges:
            if edge.word == word:
                named = bool(edge.name_words)
                further = _Reading(
                    finished, tags + edge.tags, unknown, name_words + edge.name_words, names + named
                )
            elif edge.word == ANY_WORD:
                further = reading._replace(tags=(*tags, Tag("unknown", at)), unknown_words=unknown + 1)
            elif edge.word == DIGITS and word.isdecimal() and len(word) <= _MOST_DIGITS:
                further = reading._replace(tags=(*tags, Tag(edge.tags[0].slot, int(word))))
            else:
                continue
            _spread(edge.target, further, advanced)
    return advanced


def _spread(node: Node, reading: _Reading, readings: dict[Node, _Reading]) -> None:
    """Only the cheapest reading is kept per node, so parsing stays linear."""
    if node.finishes:
        reading = reading._replace(finished=(*reading.finished, (node.finishes, reading.tags)), tags=())
    if node not in readings or reading.cost < readings[node].cost:
        readings[node] = reading
        for skipped_to in node.skips:
            _spread(skipped_to, reading, readings)
