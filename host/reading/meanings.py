"""What some words may mean at this moment: by the grammar where that is certain, and else by the network."""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..game import commands as c
from ..game.cards import Card
from ..hearing.lines import CERTAIN, Line
from ..language.phrases import Phrases
from ..language.requests import Meet
from ..language.words import find_words, plain_words
from .by_grammar import by_grammar
from .by_network import by_network
from .mentions import RANKS
from .scene import Meaning, Meanings, Moves, Scene

if TYPE_CHECKING:
    from .network import Network

MOST_READ, MOST_BEHIND = 3, 20  # the network reads so many wordings, down to this many times below the best


class Wording(NamedTuple):
    text: str
    odds: float  # of its sound, against noise
    exact: Meanings  # by the grammar
    loose: Meanings | None = None  # by the network, if that was asked
    is_begun: bool = False  # it is the beginning of a command of the phrase card
    reply: float = 0.0  # the chance that it only answers a friend; the other chances suppose that it does not


def wordings(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> Iterator[Wording]:
    """The likeliest first."""
    spoken, unread = scene.phrasebook.spoken(scene.state, scene.expected), MOST_READ
    # A name that is new cannot be weighed against others, so it is taken as it was written.
    heard = {line.text: math.exp(CERTAIN)} if Meet in scene.expected else line.odds
    for text, odds in heard.items():
        words = _said_to_the_host(text, spoken) if scene.wake_word else text
        meanings, is_certain = by_grammar(words, line, scene)
        is_certain |= any(_is_of_another_suit(one.moves, line, scene) for one in meanings)
        plain = plain_words(words)
        is_a_rank = len(plain) == 1 and plain[0] in RANKS
        is_begun = bool(plain and not (line.typed or meanings) and spoken.reached_by(plain))
        trails_off = is_begun and plain[-1] in spoken.grammar.small_words - {"okay"}
        # Bare ranks may answer "how many?", or read a hand back.
        is_certain &= not (set(plain) <= set(RANKS) and scene.follows_a_friend(line))
        if is_certain or trails_off or not plain or (loaded := network()) is None:
            yield Wording(text, odds, meanings, None, is_begun)
        elif unread and odds * MOST_BEHIND > max(heard.values()):
            unread -= 1
            if is_begun and is_a_rank:  # a bare "seven" is a flip too
                meanings = {Meaning((c.Flip(Card(RANKS.index(plain[0]) + 1)),), exact=True): 1.0}
            loose, reply = by_network(words, line, scene, loaded)
            yield Wording(text, odds, meanings, loose, is_begun, reply)
        elif meanings:  # otherwise there was no time to read it, which does not make it talk
            yield Wording(text, odds, meanings)


def _is_of_another_suit(moves: Moves, line: Line, scene: Scene) -> bool:
    """The network sees no suits, and would take a second nine in a row for the first, said again."""
    match moves, scene.state.flipped[-1:]:
        case (c.Flip(Card(rank, str(suit))),), (up,) if rank == up.rank and c.Flip in scene.expected:
            is_fresh = scene.last and scene.last.card and (scene.is_sinking_in or line.speaker is not None)
            return suit != up.suit and bool(up.suit or not is_fresh)  # a player may be adding its suit
    return False


def _said_to_the_host(text: str, phrases: Phrases) -> str:
    """Nothing, unless it has the word "host" near its beginning, or at its end."""
    words, host = find_words(text), phrases.grammar.spellings("host")
    found = next((word for word in (*words[:3], *words[-1:]) if word.plain in host), None)
    return f"{text[: found.start]} {text[found.end :]}".strip(" ,") if found else ""
