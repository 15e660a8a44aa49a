"""Compiles grammars/commands.toml for one table's names."""

import re
from collections.abc import Iterator
from itertools import product

from .grammar_files import SAME_WORDS, TIERS, GrammarFile, Listed
from .intents import INTENTS
from .names import called_by
from .templates import DIGITS, NAME_SLOTS, Compiler, Filling, Node, Tag
from .wording import Wording
from .words import plain_words


class Grammar:
    """Every template as a word graph. `starts["flip.clear"]` is where one list of templates begins."""

    def __init__(self, source: GrammarFile, names: tuple[str, ...], wording: Wording, *, typed: bool) -> None:
        self.source = source
        self.names = names
        pieces = dict(source["pieces"])
        if wording.sip != "sip":
            units = "|".join(" ".join(plain_words(unit)) for unit in (wording.sip, wording.sips))
            pieces["unit"] += f"|{units}"
        self._compiler = Compiler(pieces, _slot_fillings(source, names, wording, typed))
        self.small_words = frozenset(plain_words(source["talk"]["words"])) - set(plain_words(" ".join(names)))
        self.in_names = frozenset(plain_words(source["talk"].get("in_names", "")))
        self.no_names = frozenset(plain_words(source["talk"].get("no_names", "")))
        self.starts: dict[str, Node] = {}
        self._spellings: dict[str, list[str]] = source.get("spellings", {})
        ends = {intent: self._add_intent(intent, wording, typed) for intent in source["commands"]}
        for intent, end in ends.items():
            if then := source["commands"][intent].get("then"):
                followers = [self.starts[name] for name in then]
                end.skips.append(self.lead_in("between", followers))

    def lead_in(self, piece: str, starts: list[Node]) -> Node:
        start = Node()
        self._compiler.add(f"<{piece}>", start, Node(skips=starts))
        return start

    @property
    def vocabulary(self) -> list[str]:
        return list(self._compiler.written)

    def spellings(self, word: str) -> list[str]:
        """The ways in which a recogniser might write a plain word, the proper ones first."""
        return [*sorted(self._compiler.written[word]), word, *self._spellings.get(word, ())]

    def _add_intent(self, intent: str, wording: Wording, typed: bool) -> Node:
        said, end = Node(bare_end=True), Node(finishes=intent)
        self._compiler.add("<after>", said, end)
        for tier in TIERS:
            start = self.starts[f"{intent}.{tier}"] = Node()
            if typed or tier != "typed":
                for template in self.source["commands"][intent].get(tier, []):
                    self._compiler.add(template, start, said)
        for phrase in wording.phrases.get(intent, ()):
            self._compiler.add(_escaped(phrase), self.starts[f"{intent}.sure"], said)
        return end


def slots_in(phrase: str) -> list[str]:
    return re.findall(r"\{(\w*)\}", phrase)


def _escaped(phrase: str) -> str:
    """A house's phrase may hold {player}, {giver} and {card}; all else in it is plain words."""
    parts = re.split(r"(\{\w*\})", phrase)
    parts[::2] = [
        " ".join(re.findall(r"[\w']+", text.replace("’", "'").replace("_", " "))) for text in parts[::2]
    ]
    return " ".join(parts).replace("{card}", "<card>")


def _slot_fillings(
    source: GrammarFile, names: tuple[str, ...], wording: Wording, typed: bool
) -> dict[str, list[Filling]]:
    slots = {slot: list(_listed(slot, values)) for slot, values in source["words"].items()}
    if typed:
        slots.setdefault("number", []).append((DIGITS, (Tag("number", 0),)))
        short = {slot: list(_listed(slot, values)) for slot, values in source.get("shorthand", {}).items()}
        for slot, fillings in short.items():
            slots[slot] += fillings
        pairs = product(short.get("rank", []), short.get("suit", []))
        slots["rank"] += [(rank + suit, tags + more) for (rank, tags), (suit, more) in pairs]
    for slot, like in SAME_WORDS.items():
        slots[slot] = [(text, (Tag(slot, tags[0].value),)) for text, tags in slots.get(like, ())]
    taken = {plain_words(name) for name in names}
    called = list(called_by(names, wording.nicknames))
    for seat, name in enumerate(names):
        if len(words := plain_words(name)) > 1 and typed and ("".join(words),) not in taken:
            called.append(("".join(words), seat))  # "maryjane", "dj" for D.J.
        if typed and name.isupper() and len(words) == 1 and len(name) <= 3:
            called.append((" ".join(name), seat))  # "D.J." for DJ
    for slot in NAME_SLOTS:
        slots[slot] = [(text, (Tag(slot, seat),)) for text, seat in called]
    return slots


def _listed(slot: str, values: Listed) -> Iterator[Filling]:
    entries = values.items() if isinstance(values, dict) else enumerate(values)
    for value, texts in entries:
        for text in texts.split("|"):
            yield text, (Tag(slot, value),)


def intents_of(source: GrammarFile) -> list[str]:
    return [intent for intent in INTENTS if intent in source["commands"]]
