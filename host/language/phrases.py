"""What may be said at one moment: parses a sentence, and tells a recogniser which words can come next."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..game.commands import Command
from .grammar import Grammar, intents_of
from .intents import INTENTS, Slots
from .positions import Position, Sentence, closure, covering_sentences, next_words
from .templates import ANY_WORD, Node, Tag
from .words import Word, find_words


class _Reading(NamedTuple):
    finished: tuple[tuple[str, tuple[Tag, ...]], ...]
    tags: tuple[Tag, ...]


class Phrases:
    def __init__(
        self,
        grammar: Grammar,
        expected: frozenset[type[Command]],
        hand: int,
        *,
        explain_others: bool = True,
        everyday_others: bool = False,
        wake_word: bool = False,
    ) -> None:
        """Commands that are not expected can still be recognised, so that the host can explain why not."""
        self.grammar = grammar
        self.expected = expected
        self._hand = hand
        intents = intents_of(grammar.source)
        self._ranking = sorted(intents, key=lambda intent: INTENTS[intent][0] not in expected)
        self._starts = [
            grammar.starts[f"{intent}.{tier}"]
            for intent in self._ranking
            for tier in ("clear", "expected", "typed")
            if INTENTS[intent][0] in expected or everyday_others or (explain_others and tier == "clear")
        ]
        self._root = grammar.lead_in("woken" if wake_word else "before", self._starts)
        self.start: Position = closure([self._root])
        self._next: dict[Position, dict[str, Position]] = {}

    def after(self, position: Position) -> dict[str, Position]:
        if position not in self._next:
            self._next[position] = next_words(position)
        return self._next[position]

    def reached_by(self, words: Iterable[str]) -> Position:
        """Empty when no command starts so, and still the start after nothing but fillers."""
        position = self.start
        for word in words:
            position = self.after(position).get(word, frozenset())
        return position

    def sentences(self) -> Iterator[Sentence]:
        return covering_sentences(self._starts)

    def parse(self, text: str) -> tuple[Command, ...]:
        """The commands that the text consists of; none when it is anything else."""
        readings: dict[Node, _Reading] = {}
        _spread(self._root, _Reading((), ()), readings)
        for word in find_words(text):
            readings = _advance(readings, word)
        complete = [reading.finished for node, reading in readings.items() if node.finishes]
        best = min(complete, key=lambda done: (len(done), self._ranking.index(done[0][0])), default=())
        return tuple(INTENTS[intent][1](Slots(_with_name(tags, text), self._hand)) for intent, tags in best)


def _advance(readings: dict[Node, _Reading], word: Word) -> dict[Node, _Reading]:
    advanced: dict[Node, _Reading] = {}
    for node, (finished, tags) in readings.items():
        for edge in node.edges:
            if edge.word == word.plain:
                _spread(edge.target, _Reading(finished, tags + edge.tags), advanced)
            elif edge.word == ANY_WORD:
                span = (Tag("span", word.start), Tag("span", word.end))
                _spread(edge.target, _Reading(finished, tags + span), advanced)
    return advanced


def _spread(node: Node, reading: _Reading, readings: dict[Node, _Reading]) -> None:
    """One reading is kept per node, the one with the fewest commands, so parsing stays linear."""
    if node.finishes:
        reading = _Reading((*reading.finished, (node.finishes, reading.tags)), ())
    if node not in readings or len(reading.finished) < len(readings[node].finished):
        readings[node] = reading
        for skipped_to in node.skips:
            _spread(skipped_to, reading, readings)


def _with_name(tags: tuple[Tag, ...], text: str) -> tuple[Tag, ...]:
    span = [int(tag.value) for tag in tags if tag.slot == "span"]
    return (*tags, Tag("name", text[span[0] : span[-1]])) if span else tags
