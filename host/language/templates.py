"""Turns a template such as "(flip|show) [the] {rank}" into a graph with one word on each edge."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .words import find_words

ANY_WORD, DIGITS = "*", "#"  # edges that only typed text can take
NAME_SLOTS = ("player", "giver", "wrong")
_TOKEN = re.compile(r"\]\*|[()\[\]|]|<\w+>|\{\w+\}|[^()\[\]|<{]+")


class Tag(NamedTuple):
    slot: str
    value: int | str


class Edge(NamedTuple):
    word: str
    target: "Node"
    tags: tuple[Tag, ...]
    name_words: int = 0  # the length of the player's name that ends here


@dataclass(eq=False, slots=True)
class Node:
    edges: list[Edge] = field(default_factory=list)
    skips: list["Node"] = field(default_factory=list)  # reached without a word
    finishes: str | None = None  # the intent that is complete here
    bare_end: bool = False  # a command's own words end here; only manners and further commands follow


Filling = tuple[str, tuple[Tag, ...]]  # words that fill a slot, and what they mean there


class TemplateError(Exception):
    pass


def check_template(key: str, template: str, pieces: Collection[str], slots: Collection[str]) -> None:
    tokens = _TOKEN.findall(template)
    if "".join(tokens) != template or re.search(r"[>}*]", re.sub(r"<\w+>|\{\w+\}|\]\*", "", template)):
        raise TemplateError(f"{key} has a stray mark in {template!r}")
    closers, before = [], "("
    for token in (*filter(str.strip, tokens), ""):
        if token in ("(", "["):
            closers.append(")" if token == "(" else "]")
        elif token[:1] in ("", ")", "]") and token[:1] != (closers.pop() if closers else ""):
            raise TemplateError(f"{key} has unmatched brackets in {template!r}")
        if token[:1] in ("", "|", ")", "]") and before in ("(", "[", "|"):
            raise TemplateError(f"{key} has an empty choice in {template!r}")
        if token[:1] in ("<", "{") and token[1:-1] not in (pieces if token[0] == "<" else slots):
            raise TemplateError(f"{key} uses {token}, which is not defined above it")
        before = token


class Compiler:
    def __init__(self, pieces: Mapping[str, str], slots: Mapping[str, Iterable[Filling]]) -> None:
        self._pieces = pieces
        self._slots = slots
        self.written: dict[str, set[str]] = {}  # each plain word as the templates and names spell it
        self._plain = {DIGITS: [DIGITS]}

    def add(self, template: str, start: Node, end: Node) -> None:
        self._choice(_TOKEN.findall(template)[::-1], start, end)

    def add_text(self, text: str, start: Node, end: Node, tags: tuple[Tag, ...] = ()) -> None:
        """Literal words, whatever punctuation they hold."""
        if words := self._words(text):
            for word in words[:-1]:
                following = Node()
                start.edges.append(Edge(word, following, ()))
                start = following
            is_name = bool(tags) and tags[0].slot in NAME_SLOTS
            start.edges.append(Edge(words[-1], end, tags, len(words) * is_name))

    def _words(self, text: str) -> list[str]:
        """Remembered, because every use of a slot brings the same few hundred texts."""
        if text not in self._plain:
            words = find_words(text)
            self._plain[text] = [word.plain for word in words]
            for word in words:
                self.written.setdefault(word.plain, set()).add(text[word.start : word.end])
        return self._plain[text]

    def _choice(self, tokens: list[str], start: Node, end: Node) -> str:
        """Consumes tokens up to the closing bracket, and returns that."""
        node = start
        while (token := tokens.pop() if tokens else "") not in ("", ")", "]", "]*"):
            if token == "|":
                node.skips.append(end)
                node = start
            elif token.strip():
                node = self._item(token, tokens, node)
        node.skips.append(end)
        return token

    def _item(self, token: str, tokens: list[str], start: Node) -> Node:
        end = Node()
        if token in "([":
            inside, done = Node(), Node(skips=[end])
            closer = self._choice(tokens, inside, done)
            start.skips += [inside] if closer == ")" else [inside, end]
            if closer == "]*":
                done.skips.insert(0, inside)
        elif token.startswith("<"):
            self.add(self._pieces[token[1:-1]], start, end)
        elif token == "{name}":
            more = Node(skips=[end])
            for node in (start, more):
                node.edges.append(Edge(ANY_WORD, more, ()))
        elif token.startswith("{"):
            for text, tags in self._slots[token[1:-1]]:
                self.add_text(text, start, end, tags)
        else:
            self.add_text(token, start, end)
        return end
