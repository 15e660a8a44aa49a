"""Why the host acts, asks, waits or keeps quiet.

A line comes as candidates: wordings, each with its odds against noise. Each wording has meanings, with their
chances (`meanings.py`), and each meaning is more or less often wanted as the game stands. The three are
multiplied, those that come to the same moves are added up, and the whole is scaled to 1. What is left over is
talk or noise. Then the cost of a mistake sets the bar. The likeliest moves are made if they clear the bar for
their harm and have no close rival. If they are only more likely than not, the host asks. So it does, however
likely they are, where they rest on a guess or would do much harm. Anything else is talk, which gets silence.
A line that may not be over waits: its verdict holds if nothing follows. Nothing here has a clock or a memory.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..game import commands as c
from ..game import events as e
from ..game.cards import Card
from ..game.history import advance
from ..game.refusals import Refused
from ..game.state import Phase
from ..hearing.lines import CERTAIN, Candidate, Line
from ..language import requests as r
from ..language.words import find_words, plain_words
from .actors import after, in_full
from .meanings import Meaning, Meanings, by_grammar, by_network
from .scene import Moves, Scene

if TYPE_CHECKING:
    from .network import Network

Verdict = Literal["act", "ask", "ignore"]
Standing = Literal["usual", "rare", "short", "odd", "forbidden", "unclear", "begun", "talk"]

# One wrong move costs more trust than three missed ones, and the more so the more it changes.
ACT = {"cheap": 0.6, "ordinary": 0.66, "costly": 0.7}
SURE = 0.9  # for a hand, and for a speaker who has only paused
ASK = 0.5
RIVAL = 0.2  # from which a second reading counts, and a line that came to nothing was a near miss
# How often each is meant, against a move that the game is waiting for.
SELDOM = {"rare": 0.4, "short": 0.2, "odd": 0.08, "forbidden": 0.08, "begun": 0.05}
TALK_WHEN_ADDRESSED = 0.2
MOST_READ = 3  # wordings, by the network


class Reading(NamedTuple):
    verdict: Verdict
    line: Line
    options: tuple[Moves, ...] = ()  # the likeliest first; two when the question is "which?"
    chance: float = 0.0  # of the likeliest moves, even if they are passed over
    waits: bool = False  # for the rest of the line
    unclear: str = ""  # "card", "player" or "move": someone plainly tried a move, and that is not known


class _Option(NamedTuple):
    chance: float
    standing: Standing
    meaning: Meaning = Meaning()
    text: str = ""
    may_go_on: bool = False


def decide(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> Reading:
    options = _weighed(line, scene, network)
    best, rival = (*(one for one in options if one.meaning.moves), *[_Option(0.0, "talk")] * 2)[:2]
    offered = (
        [best, rival] if rival.chance >= RIVAL and rival.standing == best.standing == "usual" else [best]
    )
    moves = best.meaning.moves
    if best.chance >= _bar(best, line) and len(offered) == 1:
        verdict: Verdict = "ask" if _needs_a_yes(best, line, scene) else "act"
    elif (best.standing in ("usual", "rare") and sum(one.chance for one in offered) >= ASK) or (
        best.standing == "short" and best.chance >= ASK and len(moves[-1].named_cards) > 1
    ):
        verdict = "ask"
    else:
        verdict, offered = "ignore", []
    is_begun = bool(options) and any(
        one.standing in ("begun", "unclear") and one.text == line.likeliest for one in options
    )
    waits = not line.typed and (
        best.standing == "short" and best.chance >= RIVAL if offered or not is_begun else True
    )
    if not line.settled:
        waits = waits or verdict != "act" or best.chance < SURE or best.may_go_on
    if offered and plain_words(best.text) != plain_words(line.text):  # the transcript only sounded like it
        line = replace(line, text=best.text)
    unclear = "" if offered else _unclear(options)
    return Reading(verdict, line, tuple(one.meaning.moves for one in offered), best.chance, waits, unclear)


def _bar(option: _Option, line: Line) -> float:
    moves = option.meaning.moves
    if not line.typed and any(isinstance(move, c.Recall) for move in moves):
        return SURE
    return max((ACT[move.harm] for move in moves), default=math.inf)


def _needs_a_yes(option: _Option, line: Line, scene: Scene) -> bool:
    meaning, state = option.meaning, scene.state
    if r.Meet in scene.expected:
        return False
    match meaning.moves[0]:
        case r.Holding():  # the host has missed a card
            return True
        case c.Challenge(seat) if state.phase is Phase.CARD_UP and c.Challenge not in scene.expected:
            return all(seat not in (None, *claim.targets) for claim in state.claims)  # or a give
        case r.Introduce(name) if all(plain_words(name) != plain_words(one.name) for one in state.players):
            return not (line.typed and meaning.exact)
        case c.Join() | c.EndGame() if option.standing != "forbidden":
            return meaning.new_name or not (line.typed and meaning.exact)
        case c.Repair() if not meaning.exact:
            return _tallies_changed(meaning.moves[0], scene) > 1
    return meaning.new_name or (c.EndGame() in meaning.moves[1:] and not meaning.exact)


def _tallies_changed(repair: c.Command, scene: Scene) -> int:
    try:
        events = advance(scene.last, scene.state, repair).events
    except Refused:
        return 0
    return sum(len(event.changes) for event in events if isinstance(event, e.Repaired))


def _unclear(options: Sequence[_Option]) -> str:
    tries = [one for one in options if one.standing in ("usual", "unclear")]
    return (tries[0].meaning.unclear or "move") if sum(one.chance for one in tries) >= SURE else ""


def _weighed(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> list[_Option]:
    """One option for each meaning, the likeliest first."""
    summed: dict[object, _Option] = {}
    talk = TALK_WHEN_ADDRESSED if scene.addressed else 1.0
    for text, odds, meanings in _wordings(line, scene, network):
        is_begun = not line.typed and _begins_a_command(text, scene)
        for meaning, chance in (*meanings.items(), (Meaning(), 1 - sum(meanings.values()))):
            moves = meaning.moves and in_full(meaning.moves, text, line.speaker, scene, by_ear=not line.typed)
            standing = _standing(meaning._replace(moves=moves), scene, is_begun)
            # The network has learnt what is rare. But noise is easily taken for the first word of a command.
            prior = (
                talk
                if standing == "talk"
                else SELDOM.get(standing, 1.0)
                if meaning.exact or standing != "rare"
                else 1.0
            )
            may_go_on = is_begun or moves == (c.Yes(),)  # "yeah, no, don't"
            key = standing, meaning.unclear, tuple(map(_without_suit, moves)), text * (standing == "begun")
            known = summed.get(key, _Option(0.0, standing, meaning._replace(moves=moves), text, may_go_on))
            summed[key] = known._replace(chance=known.chance + max(chance, 0) * odds * prior)
    total = talk + sum(one.chance for one in summed.values())
    return sorted(
        (one._replace(chance=one.chance / total) for one in summed.values() if one.chance),
        key=lambda one: -one.chance,
    )


def _wordings(
    line: Line, scene: Scene, network: Callable[[], "Network | None"]
) -> Iterator[tuple[str, float, Meanings]]:
    """With their odds and their meanings, the likeliest first."""
    alike: dict[tuple[str, ...], tuple[str, float]] = {}
    # A name that is new cannot be weighed against others, so it is taken as it was written.
    candidates = [Candidate(line.text, CERTAIN)] if r.Meet in scene.expected else line.candidates
    for text, log_odds in sorted(candidates, key=lambda one: -one.log_odds):
        first, odds = alike.get(plain_words(text), (text, 0.0))
        alike[plain_words(text)] = first, odds + math.exp(log_odds)
    unread, most = MOST_READ, max((odds for _, odds in alike.values()), default=0)
    for text, odds in sorted(alike.values(), key=lambda one: -one[1]):
        words = _said_to_the_host(text, scene) if scene.wake_word else text
        meanings, is_certain = by_grammar(words, line, scene)
        if is_certain or not words or (loaded := network()) is None:
            yield text, odds, meanings
        elif unread and odds > most * SELDOM["begun"]:
            unread, loose = unread - 1, by_network(words, line, scene, loaded)
            # A command that is typed at the wrong moment is explained, unless it plainly meant another.
            yield (
                text,
                odds,
                meanings
                if line.typed and line.speaker is None and meanings and sum(loose.values()) < ASK
                else loose,
            )
        elif meanings:  # otherwise there was no time to read it, which does not make it talk
            yield text, odds, meanings


def _standing(meaning: Meaning, scene: Scene, is_begun: bool) -> Standing:
    moves, state = meaning.moves, scene.state
    if not moves:
        return "unclear" if meaning.unclear else "begun" if is_begun else "talk"
    if type(moves[0]) not in scene.expected | {r.Holding}:
        return "forbidden"
    for move in moves:
        if (following := after(move, state)) is None:
            return "odd" if meaning.exact else "forbidden"
        state = following
    if (
        any(isinstance(move, c.Give) and len(set(move.targets)) < len(move.targets) for move in moves)
        and meaning.exact
    ):
        return "odd"  # "Ann and" easily seems to name her twice
    if isinstance(moves[-1], c.Recall | c.Show) and (
        state.naming or (state.called_claim and state.called_claim.turned)
    ):
        return "short"
    return "rare" if moves[0].rare else "usual"


def _begins_a_command(text: str, scene: Scene) -> bool:
    phrases = scene.phrasebook.spoken(scene.state, scene.expected)
    return bool(text and phrases.reached_by(plain_words(text)) and not phrases.parse(text))


def _said_to_the_host(text: str, scene: Scene) -> str:
    """Nothing, unless it has the word "host" near its beginning, or at its end."""
    words, host = find_words(text), scene.phrasebook.every(scene.state).grammar.spellings("host")
    found = next((word for word in (*words[:3], *words[-1:]) if word.plain in host), None)
    return f"{text[: found.start]} {text[found.end :]}".strip(" ,") if found else ""


def _without_suit(move: c.Command) -> c.Command:
    """A flip's suit decides nothing, so it is not worth a question. The likeliest is taken."""
    return c.Flip(Card(move.card.rank)) if isinstance(move, c.Flip) else move
