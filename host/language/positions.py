"""Walking the word graph without regard to meaning, as the recognisers do."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from .templates import Node

Position = frozenset[Node]  # everywhere in the graph that the words so far can have led
Sentence = tuple[str, ...]

_CROWD = 20  # words that fill one slot; only names are ever more
_ARRIVALS_AT_A_CROWD = 4  # so many different words are paired with each name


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
    reach = cache(partial(closure, bare=bare))  # all the names in a slot lead to the same place
    return {word: reach(tuple(targets[word])) for word in sorted(targets)}


def is_complete(position: Position) -> bool:
    return any(node.finishes for node in position)


def covering_sentences(starts: Iterable[Node]) -> Iterator[Sentence]:
    """Few and short, but with every pair of words that can stand side by side in a bare command.

    At a large table, most pairs of two names are left out: their number grows with the square.
    """
    after = cache(partial(next_words, bare=True))

    @cache
    def uncrowded(position: Position) -> dict[str, Position]:
        return next_words(frozenset(node for node in position if len(node.edges) <= _CROWD), bare=True)

    @cache
    def ending(position: Position) -> Sentence:
        return _shortest_ending(position, after)

    pairs: set[Sentence] = set()
    arrivals: defaultdict[Position, set[str]] = defaultdict(set)
    queue: deque[tuple[Position, Sentence, bool]] = deque([(closure(starts, bare=True), (), True)])
    while queue:
        position, words, fully = queue.popleft()
        for word in (after if fully else uncrowded)(position):
            following, longer = after(position)[word], (*words, word)
            if longer[-2:] not in pairs:
                pairs.add(longer[-2:])
                yield longer + ending(following)
            if word not in arrivals[following]:
                arrivals[following].add(word)
                queue.append((following, longer, len(arrivals[following]) <= _ARRIVALS_AT_A_CROWD))


def _shortest_ending(start: Position, after: Callable[[Position], dict[str, Position]]) -> Sentence:
    queue = deque([start])
    paths: dict[Position, Sentence] = {start: ()}
    while not any(node.bare_end for node in queue[0]):
        position = queue.popleft()
        for word, following in after(position).items():
            if following not in paths:
                paths[following] = (*paths[position], word)
                queue.append(following)
    return paths[queue[0]]
