"""Walking the word graph without regard to meaning, as the recognisers do."""

from collections import deque
from collections.abc import Iterable, Iterator

from .templates import Node

Position = frozenset[Node]  # everywhere in the graph that the words so far can have led
Sentence = tuple[str, ...]


def closure(nodes: Iterable[Node], *, bare: bool = False) -> Position:
    reached, waiting = set(), list(nodes)
    while waiting:
        if (node := waiting.pop()) not in reached:
            reached.add(node)
            waiting += [] if bare and node.bare_end else node.skips
    return frozenset(node for node in reached if node.edges or node.finishes or (bare and node.bare_end))


def next_words(position: Position, *, bare: bool = False) -> dict[str, Position]:
    targets: dict[str, list[Node]] = {}
    for node in position:
        for edge in node.edges:
            targets.setdefault(edge.word, []).append(edge.target)
    return {word: closure(targets[word], bare=bare) for word in sorted(targets)}


def is_complete(position: Position) -> bool:
    return any(node.finishes for node in position)


def covering_sentences(starts: Iterable[Node]) -> Iterator[Sentence]:
    """Few and short, but with every pair of words that can stand side by side in a bare command."""
    pairs: set[Sentence] = set()
    for position, words in _walk(closure(starts, bare=True)):
        if words and words[-2:] not in pairs:
            pairs.add(words[-2:])
            yield words + next(rest for end, rest in _walk(position) if any(node.bare_end for node in end))


def _walk(start: Position) -> Iterator[tuple[Position, Sentence]]:
    """Shortest first; each position is left once for each word that leads to it."""
    yield start, ()
    queue: deque[tuple[Position, Sentence]] = deque([(start, ())])
    visited: set[tuple[Position, str]] = set()
    while queue:
        position, words = queue.popleft()
        for word, following in next_words(position, bare=True).items():
            yield following, (*words, word)
            if (following, word) not in visited:
                visited.add((following, word))
                queue.append((following, (*words, word)))
