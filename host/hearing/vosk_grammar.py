"""The expected phrases in the words that a Vosk model has, and the way back from those words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice

from ..language.grammar import Grammar
from ..language.phrases import Phrases
from ..language.positions import Position, Sentence, covering_sentences, is_complete
from ..language.templates import Node

_COMMANDS_PER_FILLER = 6  # Vosk's word-pair model backs off to the other pairings by itself


def model_spelling(word: str, grammar: Grammar, has: Callable[[str], bool]) -> Sentence:
    """The first spelling that the model has, or nothing."""
    forms = (tuple(form.lower().split()) for form in grammar.spellings(word))
    return next((form for form in forms if all(map(has, form))), ())


class VoskGrammar:
    def __init__(self, phrases: Phrases, has: Callable[[str], bool]) -> None:
        grammar = phrases.grammar
        self._phrases = phrases
        self._forms = {word: model_spelling(word, grammar, has) for word in grammar.vocabulary}
        self._words: dict[Sentence, list[str]] = {}  # "two" is both the rank and the amount, "2"
        for word, form in self._forms.items():
            self._words.setdefault(form, []).append(word)
        commands = list(phrases.sentences())
        # Vosk would drop these from a sentence without telling, and listen for the rest of it.
        self.missing = sorted({word for words in commands for word in words if not self._forms[word]})
        commands = list(filter(self._is_sayable, commands))
        self.sentences = [
            " ".join(part for word in words for part in self._forms[word])
            for words in (*commands, *filter(self._is_sayable, _with_fillers(commands, grammar)))
        ]

    def plain(self, heard: str) -> str:
        """What Vosk wrote, in the grammar's own words, chosen so as to make a command if any choice does."""
        readings = list(self._readings(tuple(heard.split()), self._phrases.start))
        whole = [words for words, position in readings if is_complete(position)]
        return " ".join((whole or [words for words, _ in readings] or [tuple(heard.split())])[0])

    def _readings(self, heard: Sentence, position: Position) -> Iterator[tuple[Sentence, Position]]:
        if not heard:
            yield (), position
        following = self._phrases.after(position)
        for length in range(1, len(heard) + 1):
            for word in self._words.get(heard[:length], ()):
                if word in following:
                    for rest, end in self._readings(heard[length:], following[word]):
                        yield (word, *rest), end

    def _is_sayable(self, words: Sentence) -> bool:
        return all(self._forms[word] for word in words)


def _with_fillers(commands: Sequence[Sentence], grammar: Grammar) -> Iterator[Sentence]:
    """Each filler before some commands, and each manner after some, as in "right, Alice drinks now"."""
    some = cycle(commands)
    for filler in _piece(grammar, "before"):
        yield from (filler + command for command in islice(some, _COMMANDS_PER_FILLER))
    for manner in _piece(grammar, "after"):
        yield from (command + manner for command in islice(some, _COMMANDS_PER_FILLER))


def _piece(grammar: Grammar, name: str) -> Iterator[Sentence]:
    """Every word that the piece can hold, without their combinations."""
    seen: set[str] = set()
    for words in covering_sentences([grammar.lead_in(name, [Node(bare_end=True)])]):
        if not seen.issuperset(words):
            seen.update(words)
            yield words
