"""Why the host acts, asks, waits or keeps quiet.

A line comes as candidates: wordings, each with its odds against noise. Each wording has meanings, with their
chances (`meanings.py`), and each meaning is more or less often wanted as the game stands. The three are
multiplied, those that come to the same thing are added up, and the whole is scaled to 1. What is left over is
talk or noise. Then the cost of a mistake sets the bar. The likeliest moves are made if they clear the bar for
their harm and have no close rival. If they are only more likely than not, the host asks. So it does, however
likely they are, where they rest on a guess or would do much harm. Anything else is talk, which gets silence.
But if the table then carries on as though a doubtful move had been made, it is made after all.
A line that may not be over waits: its verdict holds if nothing follows. Nothing here has a clock or a memory.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from types import UnionType
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from ..game import commands as c
from ..game import events as e
from ..game.cards import Card
from ..game.history import advance
from ..game.refusals import Refused
from ..game.state import Phase
from ..hearing.lines import Line
from ..language import requests as r
from ..language.names import seat_of
from ..language.words import plain_words
from .actors import after, as_played, in_full
from .hands import as_remembered, may_mend_a_hand
from .meanings import Meaning, Meanings, Wording, wordings
from .mentions import has_a_word
from .scene import Moves, Scene

if TYPE_CHECKING:
    from .network import Network

Verdict = Literal["act", "ask", "ignore"]
Fit = Literal[
    "usual",
    "rare",  # allowed now, but seldom wanted
    "short",  # part of a hand or a pair
    "mistaken",  # the very words of an awaited move, against a rule: people often get one wrong
    "unlikely",  # forbidden now, or a give that names someone twice, as "Ann and" easily seems to
    "talk",
]

# One wrong move costs more trust than three missed ones, and the more so the more it changes.
ACT = {"cheap": 0.6, "ordinary": 0.66, "costly": 0.7}
SURE = 0.9  # of a line whose speaker has only paused
SURE_HAND = 0.85  # of its sound, since one card misheard costs 5 sips
STILL_SHORT = 0.05  # the chance of a missing card, from which a hand that seems whole waits for it
ASK = 0.5
HINT = 0.1  # from which a move that was passed over may be borne out
RIVAL = 0.2  # from which a second reading counts, and a line that came to nothing was a near miss
SOUND_ALIKE = 0.13  # likewise, where the words themselves differ: Whisper is surer than it should be
# How often each is meant, against a move that the game is waiting for.
SELDOM = {"rare": 0.5, "short": 0.3, "unlikely": 0.08}
BEGUN = 0.015  # likewise the first words of a command, which any noise may be taken for
TALK_WHEN_ADDRESSED = 0.2
# Times the network's odds of a move: just after one, what each line of talk leaves of that, and at the least.
IN_PLAY, FADING, ADRIFT = 11.0, 0.75, 0.05
IDLE_LINES = 6  # of talk, which a long gap counts as; after more, an unknown voice is likely chatter
ASIDE = 2.0  # at the most, for what does not carry play on, or for a voice that may be across the room
TO_THE_HOST = 6.0  # for a question or a rule that is typed with no speaker
PHRASE_CARD = 12  # and times this, for an everyday wording that the grammar finds too
_ASIDES = r.Tell | c.Setting | c.Repair | c.Undo | c.SitOut
_NAMINGS = r.Introduce | r.CorrectName
_FOLLOWED_BY: dict[type[c.Command], type | UnionType] = {
    c.Flip: c.Give,
    c.Give: c.Accept | c.Challenge,
    c.Challenge: c.Outcome,
    **dict.fromkeys(get_args(c.Outcome), c.Flip | c.NextCard),
}


class Reading(NamedTuple):
    verdict: Verdict
    line: Line
    options: tuple[Moves, ...] = ()  # the likeliest first; two when the question is "which?"
    chance: float = 0.0  # of the likeliest moves, even if they are passed over
    exact: bool = False  # they are in the grammar's words
    waits: bool = False  # for the rest of the line
    unclear: str = ""  # "card", "player" or "move": someone plainly tried a move, and that is not known
    doubted: Moves = ()  # not made, but the table may yet bear them out
    likeliest: c.Command | None = None  # the last of the likeliest moves, even if they are passed over


class _Option(NamedTuple):
    meaning: Meaning = Meaning()
    fit: Fit = "talk"
    text: str = ""  # its likeliest wording
    is_begun: bool = False  # that also begins a command
    chance: float = 0.0
    sound: float = 0.0  # the chance that the wording mostly means this, if it was any move


def decide(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> Reading:
    options = _weighed(line, scene, network)
    best, rival = (*(one for one in options if one.meaning.moves), _Option(), _Option())[:2]
    rest: Moves = ()
    if (rival.chance >= RIVAL or not _clears_the_bar(best)) and (flip := _flip_in(best, rival)):
        (best, rest), rival = flip, _Option()
    is_a_rival = rival.chance >= RIVAL or min(rival.chance, rival.sound) >= SOUND_ALIKE
    is_close = is_a_rival and rival.fit == best.fit == "usual"
    offered = [best, rival] if is_close else [best]
    verdict: Verdict = "ignore"
    if not is_close and _clears_the_bar(best):
        verdict = "ask" if _needs_a_yes(best, line, scene) else "act"
    elif _is_worth_asking(best) and sum(one.chance for one in offered) >= _bar_to_ask(line, scene):
        verdict = "ask"
    if verdict == "ask" and r.Meet in scene.expected and isinstance(best.meaning.moves[0], _NAMINGS):
        verdict, offered = "act", [best]  # the greeting says the name back, which is question enough
    waits = not line.typed and _may_go_on(verdict, best, options, line)
    is_a_hint = best.fit == "usual" and best.chance >= HINT
    doubted = _to_bear_out(rest if verdict == "act" else best.meaning.moves if is_a_hint else ())
    likeliest = best.meaning.moves[-1] if best.meaning.moves else None
    reading = Reading(verdict, line, chance=best.chance, waits=waits, doubted=doubted, likeliest=likeliest)
    if verdict == "ignore":
        return reading._replace(unclear=_unclear(options))
    if plain_words(best.text) != plain_words(line.text):  # the transcript only sounded like it
        line = replace(line, text=best.text)
    moves = tuple(one.meaning.moves for one in offered)
    return reading._replace(line=line, options=moves, exact=best.meaning.exact)


def _flip_in(best: _Option, rival: _Option) -> tuple[_Option, Moves] | None:
    """In "nine, and that's for Bob" the flip may be sure, though the rest is not."""
    shorter, longer = sorted((best, rival), key=lambda one: len(one.meaning.moves))
    match shorter.meaning.moves, longer.meaning.moves:
        case (c.Flip() as flip,), (first, *rest) if first == flip and longer.fit == "usual":
            return shorter._replace(chance=best.chance + rival.chance), tuple(rest)
    return None


def _to_bear_out(moves: Moves) -> Moves:
    """None, unless each is a move that others follow from."""
    moves = tuple(map(as_played, moves))
    return moves if all(type(move) in _FOLLOWED_BY for move in moves) else ()


def follows_from(last: c.Command, reading: Reading) -> bool:
    """Whether a line, read as though that move had been made, is the table's next step."""
    move = reading.options[0][0] if reading.verdict == "act" and not reading.waits else None
    if isinstance(last, c.Give) and isinstance(move, c.Response) and move.seat not in (None, *last.targets):
        return False
    return isinstance(move, _FOLLOWED_BY[type(last)])


def is_borne_out(earlier: Reading, now: Reading, scene: Scene) -> bool:
    """Given a line that follows from the doubted moves, as it reads without them."""
    last, otherwise = earlier.doubted[-1], now.options[0][0] if now.verdict == "act" else None
    if isinstance(otherwise, c.Yes | c.No | r.Pick):
        return False
    is_telling = otherwise is None or after(otherwise, scene.state) is None
    ranks_up = [card.rank for card in scene.state.flipped[-1:]]
    is_read_out_again = isinstance(last, c.Flip) and last.card.rank in ranks_up
    return is_telling or (earlier.verdict == "ask" and not is_read_out_again)


def _clears_the_bar(option: _Option) -> bool:
    moves = option.meaning.moves
    is_a_doubtful_hand = c.Recall in map(type, moves) and option.sound < SURE_HAND
    # To ask whether a question was meant takes as long as to answer it.
    bars = (ASK if isinstance(move, r.Tell) else ACT[move.harm] for move in moves)
    return option.chance >= max(bars, default=math.inf) and not is_a_doubtful_hand


def _bar_to_ask(line: Line, scene: Scene) -> float:
    """In the midst of chatter the host asks which move it was, but not whether it was one."""
    is_chatter = scene.lines_of_talk > IDLE_LINES and line.speaker is None
    return ACT["costly"] if is_chatter and not (line.typed or scene.addressed) else ASK


def _is_worth_asking(option: _Option) -> bool:
    """One word that may begin a hand is not."""
    if option.fit == "short":
        return len(option.meaning.moves[-1].named_cards) > 1
    return option.fit in ("usual", "rare")


def _may_go_on(verdict: Verdict, best: _Option, options: Sequence[_Option], line: Line) -> bool:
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
    return has_a_word("unfinished", " ".join(line.text.split()[-1:]))


def _needs_a_yes(option: _Option, line: Line, scene: Scene) -> bool:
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
        case c.Misses() if state.naming or scene.is_in_a_list:  # so far, or in all?
            return not line.typed
        case c.Misses(1) if state.remembered and may_mend_a_hand(option.text):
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


def _unclear(options: Sequence[_Option]) -> str:
    tries = [one for one in options if one.fit == "usual" or one.meaning.unclear]
    return (tries[0].meaning.unclear or "move") if sum(one.chance for one in tries) >= ACT["costly"] else ""


def _weighed(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> list[_Option]:
    """One option for each meaning, the likeliest first."""
    summed: dict[object, _Option] = {}
    talk = noise = TALK_WHEN_ADDRESSED if scene.addressed else 1.0
    all_sounds = noise
    for wording in wordings(line, scene, network):
        text, is_begun, meanings = wording.text, wording.is_begun, _in_context(wording, line, scene)
        odds = wording.odds * (BEGUN if is_begun else 1)
        if wording.exact and line.speaker is None:  # adrift, even the phrase card may be chatter
            odds *= min(_in_play(scene) / ASIDE, 1)
        names_cards = any(c.Recall in map(type, one.moves) for one in wording.exact)
        ranked = sorted(meanings.items(), key=lambda one: -one[1])
        odds *= as_remembered(ranked[0][0].moves, scene.state) if ranked else 1
        for worded, share in (*ranked, (Meaning(), max(1 - sum(meanings.values()), 0))):
            moves = in_full(worded.moves, text, line.speaker, scene, by_ear=not line.typed)
            is_a_guess = worded.is_a_guess or _goes_beyond(worded.moves, moves, line)
            meaning = _unless_on_hold(worded._replace(moves=moves, is_a_guess=is_a_guess), line, scene)
            meant = scene.past_any_undo(meaning.moves)
            fit = _fit(*meant, is_exact=meaning.exact)
            prior = SELDOM.get(fit, 1.0) if meaning.moves or meaning.unclear else talk
            key = effect(*meant) if meaning.moves else (meaning.unclear, text)
            begins_a_hand = names_cards and not meaning.moves
            known = summed.get(key, _Option(meaning, fit, text, is_begun or begins_a_hand))
            sound = odds * prior * (share > 1 / 2 and bool(meaning.moves))
            summed[key] = known._replace(
                chance=known.chance + odds * share * prior, sound=known.sound + sound
            )
            all_sounds += sound
    total = noise + sum(one.chance for one in summed.values())
    scaled = (
        one._replace(chance=one.chance / total, sound=one.sound / all_sounds) for one in summed.values()
    )
    return sorted((one for one in scaled if one.chance), key=lambda one: -one.chance)


def _unless_on_hold(meaning: Meaning, line: Line, scene: Scene) -> Meaning:
    """In a pause or at the meeting, a game's move is talk. Typed, it is explained, and undoes nothing."""
    moves, _ = scene.past_any_undo(meaning.moves)
    if r.Resume not in scene.expected or not moves or type(moves[0]) in scene.expected:
        return meaning
    return meaning._replace(moves=moves) if line.typed else Meaning()


def _goes_beyond(worded: Moves, moves: Moves, line: Line) -> bool:
    """They make a call or take back a move unsaid, or change whose turn it is on a voice alone."""
    unsaid = {*map(type, moves)} - {*map(type, worded)}
    if c.Recall in unsaid:  # a hand with one card put right is read back, and costs nothing yet
        return False
    is_plainly_own = line.typed and (c.Misses not in map(type, moves) or has_a_word("for_oneself", line.text))
    return bool(unsaid & {c.Challenge, c.Undo}) or (c.Recalls in unsaid and not is_plainly_own)


def _in_play(scene: Scene) -> float:
    return 1 if r.Meet in scene.expected else max(IN_PLAY * FADING**scene.lines_of_talk, ADRIFT)


def _in_context(wording: Wording, line: Line, scene: Scene) -> Meanings:
    """The network's view, with higher odds in the thick of play."""
    exact, loose = wording.exact, wording.loose
    if loose is None:
        return exact
    if exact and line.typed and line.speaker is None:  # at the wrong moment, which is explained
        return loose if sum(loose.values()) > 1 / 2 else exact
    in_play = _in_play(scene)
    if scene.before and scene.before.runs_on and any(c.Undo() in one.moves for one in loose):
        in_play = min(in_play, 1)  # a tail takes a move back no more readily for that
    same = {meaning.moves: meaning for meaning in exact}
    # From a player who puts nothing right, part of a hand is no likelier to be talk than a whole one is.
    goes_card_by_card = line.speaker is not None and not has_a_word("for_a_slip", wording.text)

    def mends_the_last_card(move: c.Command | None) -> bool:
        return isinstance(move, c.ChangeCard) and bool(scene.state.naming) and not scene.state.remembered

    def times(meaning: Meaning) -> float:
        first, most = next(iter(scene.past_any_undo(meaning.moves)[0]), None), math.inf
        if line.typed and line.speaker is None and isinstance(first, r.Tell | c.Setting):
            most = TO_THE_HOST
        elif line.speaker is None or (isinstance(first, _ASIDES) and not mends_the_last_card(first)):
            most = ASIDE
        is_a_part = isinstance(first, c.Recall) and len(first.cards) < scene.state.rules.hand
        restored = 1 / SELDOM["short"] if is_a_part and goes_card_by_card else 1
        return min(in_play, most) * restored * (PHRASE_CARD if meaning.moves in same else 1)

    raised = {same.get(one.moves, one): chance * times(one) for one, chance in loose.items()}
    total = 1 - sum(loose.values()) + sum(raised.values())
    return {meaning: chance / total for meaning, chance in raised.items()}


def _fit(moves: Moves, scene: Scene, *, is_exact: bool) -> Fit:
    state = scene.state
    if not moves:
        return "talk"
    if type(moves[0]) not in scene.expected | {r.Holding}:
        return "unlikely"
    for move in moves:
        if isinstance(move, c.Give) and is_exact and len(set(move.targets)) < len(move.targets):
            return "unlikely"
        if (following := after(move, state)) is None:
            return "mistaken" if is_exact and not isinstance(move, c.Recall | c.Show) else "unlikely"
        state = following
    turned = state.called_claim.turned if state.called_claim else ()
    if isinstance(moves[-1], c.Recall | c.Show) and (state.naming or turned):
        return "short"
    return "rare" if moves[0].rare and r.Meet not in scene.expected else "usual"


def effect(moves: Moves, scene: Scene) -> object:
    """What they leave: "change to nine" and "undo, flip nine" are often one move. Suits are left out."""
    state, unseen = scene.state, []
    for move in moves:
        move = replace(move, card=Card(move.card.rank)) if isinstance(move, c.Flip | c.ChangeCard) else move
        mended = len(moves) == 1 and isinstance(move, c.ChangeCard | c.Redirect) and scene.after((move,))
        following = mended.state if mended else after(move, state) or state
        unseen += [move] if following is state or isinstance(move, r.Holding) else []
        state = following
    return state, *unseen
