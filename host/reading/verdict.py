"""Why the host acts, asks, waits or keeps quiet.

Each meaning of a line comes with its chance, given the sound, the words and the game (`chances.py`). The cost
of a mistake sets the bar. The likeliest moves are made if they clear the bar for their harm and have no close
rival. If they are only more likely than not, the host asks. So it does, however likely they are, where they
rest on a guess or would do much harm. Anything else is talk, which gets silence. But if the table then
carries on as though a doubtful move had been made, it is made after all (`doubts.py`).
A line that may not be over waits: its verdict holds if nothing follows. Nothing here has a clock or a memory.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..game import commands as c
from ..game import events as e
from ..game.cards import BLANK
from ..game.history import advance
from ..game.refusals import Refused
from ..game.state import Phase
from ..hearing.lines import Line
from ..language import requests as r
from ..language.canonical import canonical
from ..language.names import seat_of
from ..language.words import plain_words
from .chances import IDLE_LINES, Option, scaled, weighed
from .hands import hits, may_mend_a_hand
from .mentions import has_a_word
from .scene import Moves, Scene

if TYPE_CHECKING:
    from .network import Network

Verdict = Literal["act", "ask", "ignore"]

# One wrong move costs more trust than three missed ones, and the more so the more it changes.
ACT = {"cheap": 0.6, "ordinary": 0.66, "costly": 0.7}
SURE = 0.9  # of a line whose speaker has only paused
SURE_HAND, SURE_MISS = 0.85, 0.94  # of its sound: of a hand that is read back, and of one that costs sips
STILL_SHORT = 0.05  # the chance of a missing card, from which a hand that seems whole waits for it
ASK = 0.5
HINT = 0.1  # from which a move that was passed over may be borne out
RIVAL = 0.2  # from which a second reading counts, and a line that came to nothing was a near miss
SOUND_ALIKE = 0.13  # likewise, where the words themselves differ: Whisper is surer than it should be
_NAMINGS = r.Introduce | r.CorrectName


class Reading(NamedTuple):
    verdict: Verdict
    line: Line
    options: tuple[Moves, ...] = ()  # the likeliest first; two when the question is "which?"
    chance: float = 0.0  # of the likeliest moves, even if they are passed over
    exact: bool = False  # they are in the grammar's words
    waits: bool = False  # for the rest of the line
    unclear: str = ""  # "card", "player" or "move": someone plainly tried a move, and that is not known
    doubted: Moves = ()  # not made, but the table may yet bear them out
    weighed: Sequence[Option] = ()  # all that it may have meant


Read = Callable[[Line, Scene], Reading]  # `decide`, with its network


def decide(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> Reading:
    reading = judged(scaled(weighed(line, scene, network)), line, scene)
    picks = (
        moves[0] for moves in reading.options if isinstance(moves[0], r.Pick) and r.Pick in scene.expected
    )
    if all(canonical(pick, scene.state).casefold() in scene.choices for pick in picks):
        return reading
    # After "Ace or eight?", "it's a six" is no answer, but a move.
    return decide(line, scene._replace(expected=scene.expected - {r.Pick}), network)


def judged(options: Sequence[Option], line: Line, scene: Scene) -> Reading:
    best, rival = (*(one for one in options if one.meaning.moves), Option(), Option())[:2]
    rest: Moves = ()
    if (rival.chance >= RIVAL or not _clears_the_bar(best, scene)) and (flip := _flip_in(best, rival)):
        (best, rest), rival = flip, Option()
    is_a_rival = rival.chance >= RIVAL or min(rival.chance, rival.sound) >= SOUND_ALIKE
    is_close = is_a_rival and rival.fit == best.fit == "usual"
    offered = [best, rival] if is_close else [best]
    verdict: Verdict = "ignore"
    if not is_close and _clears_the_bar(best, scene):
        verdict = "ask" if _needs_a_yes(best, line, scene) else "act"
    elif _is_worth_asking(best) and sum(one.chance for one in offered) >= _bar_to_ask(line, scene):
        verdict = "ask"
    if verdict == "ask" and r.Meet in scene.expected and isinstance(best.meaning.moves[0], _NAMINGS):
        verdict, offered = "act", [best]  # the greeting says the name back, which is question enough
    waits = not line.typed and _may_go_on(verdict, best, options, line)
    is_a_hint = verdict == "ask" or (best.fit == "usual" and best.chance >= HINT)
    doubted = rest if verdict == "act" else best.meaning.moves if is_a_hint else ()
    reading = Reading(verdict, line, chance=best.chance, waits=waits, doubted=doubted, weighed=options)
    if verdict == "ignore":
        return reading._replace(unclear=_unclear(options))
    if plain_words(best.text) != plain_words(line.text):  # the transcript only sounded like it
        line = replace(line, text=best.text)
    moves = tuple(one.meaning.moves for one in offered)
    return reading._replace(line=line, options=moves, exact=best.meaning.exact)


def _flip_in(best: Option, rival: Option) -> tuple[Option, Moves] | None:
    """In "nine, and that's for Bob" the flip may be sure, though the rest is not."""
    shorter, longer = sorted((best, rival), key=lambda one: len(one.meaning.moves))
    match shorter.meaning.moves, longer.meaning.moves:
        case (c.Flip() as flip,), (first, *rest) if first == flip and longer.fit == "usual":
            return shorter._replace(chance=best.chance + rival.chance), tuple(rest)
    return None


def _clears_the_bar(option: Option, scene: Scene) -> bool:
    moves = option.meaning.moves
    sure = SURE_HAND if all(hits(moves, scene.state)) else SURE_MISS
    is_a_doubtful_hand = c.Recall in map(type, moves) and option.sound < sure
    # To ask whether a question was meant takes as long as to answer it.
    bars = (ASK if isinstance(move, r.Tell) else ACT[move.harm] for move in moves)
    return option.chance >= max(bars, default=math.inf) and not is_a_doubtful_hand


def _bar_to_ask(line: Line, scene: Scene) -> float:
    """In the midst of chatter the host asks which move it was, but not whether it was one."""
    is_chatter = scene.lines_of_talk > IDLE_LINES and line.speaker is None
    return ACT["costly"] if is_chatter and not (line.typed or scene.addressed) else ASK


def _is_worth_asking(option: Option) -> bool:
    """One word that may begin a hand is not."""
    if option.fit == "short":
        return len(option.meaning.moves[-1].named_cards) > 1
    return option.fit in ("usual", "rare")


def _may_go_on(verdict: Verdict, best: Option, options: Sequence[Option], line: Line) -> bool:
    if (best.fit == "short" or (breaks_off(line) and not best.meaning.exact)) and best.chance >= RIVAL:
        return True
    is_whole = best.fit == "usual" and isinstance(best.meaning.moves[-1], c.Recall)
    if is_whole and sum(one.chance for one in options if one.fit == "short") >= STILL_SHORT:
        return True  # one of its cards may have been an "um"
    if not line.settled:  # a yes too: "yeah, no, don't"
        return verdict != "act" or best.chance < SURE or best.is_begun or best.meaning.moves == (c.Yes(),)
    unfinished = (one for one in options if one.is_begun or (one.meaning.unclear and one.chance >= RIVAL))
    return verdict == "ignore" and any(one.text == line.likeliest for one in unfinished)


def breaks_off(line: Line) -> bool:
    """ "I don't" may own up to a bluff, or go on "remember"."""
    is_speech = sum(line.odds.values()) > 1
    return is_speech and has_a_word("unfinished", " ".join(line.text.split()[-1:]))


def _needs_a_yes(option: Option, line: Line, scene: Scene) -> bool:
    meaning, state = option.meaning, scene.state
    if r.Meet in scene.expected:
        return False
    match meaning.moves[0]:
        case r.Holding():  # the host has missed a card
            return True
        case c.Challenge(seat) if state.phase is Phase.CARD_UP and c.Challenge not in scene.expected:
            return all(seat not in (None, *claim.targets) for claim in state.claims)  # or a give
        case r.Introduce(name) if seat_of(name, state) is None:
            return not (line.typed and meaning.exact)
        case c.Join() | c.EndGame() if option.fit != "unlikely":
            return meaning.is_a_guess or not (line.typed and meaning.exact)
        case c.Misses() if scene.has_just_recalled(line.speaker):  # their own again, or the next player's?
            return True
        case c.Misses() if state.naming:  # so far, or in all?
            return not line.typed
        case c.Misses(count) if count < state.remembered.count(BLANK):  # of those that they did name?
            return not (line.typed and meaning.exact)
        case c.Misses(1) if state.remembered and may_mend_a_hand(option.text):
            return True
        case c.Recall(cards) if cards == (BLANK,) * state.rules.hand and not meaning.exact:
            return True
        case c.StopBus() if state.ride and line.speaker not in (None, state.ride.rider):
            return True
        case c.Repair() if not meaning.exact:
            return _tallies_changed(meaning.moves[0], scene) > 1
    return meaning.is_a_guess or (c.EndGame() in meaning.moves[1:] and not meaning.exact)


def _tallies_changed(repair: c.Command, scene: Scene) -> int:
    try:
        events = advance(scene.last, scene.state, repair).events
    except Refused:
        return 0
    return sum(len(event.changes) for event in events if isinstance(event, e.Repaired))


def _unclear(options: Sequence[Option]) -> str:
    tries = [one for one in options if one.fit == "usual" or one.meaning.unclear]
    return (tries[0].meaning.unclear or "move") if sum(one.chance for one in tries) >= ACT["costly"] else ""
