"""How likely each meaning of a line is. `verdict.py` says what the host makes of that.

A line comes as candidates: wordings, each with its odds against noise. Each wording has meanings, with their
chances (`meanings.py`), and each meaning is more or less often wanted as the game stands. The three are
multiplied, those that come to the same thing are added up, and the whole is scaled to 1. What is left over is
talk or noise.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..game import commands as c
from ..game.cards import Card
from ..hearing.lines import Line
from ..language import requests as r
from .actors import after, in_full
from .hands import as_remembered, mends_a_named_part
from .meanings import Wording, wordings
from .mentions import has_a_word
from .scene import Meaning, Meanings, Moves, Scene

if TYPE_CHECKING:
    from .network import Network

Fit = Literal[
    "usual",
    "rare",  # allowed now, but seldom wanted
    "short",  # part of a hand or a pair
    "mistaken",  # the very words of an awaited move, against a rule: people often get one wrong
    "unlikely",  # forbidden now, or a give that names someone twice, as "Ann and" easily seems to
    "talk",
]
# How often each is meant, against a move that the game is waiting for.
SELDOM = {"rare": 0.5, "short": 0.3, "unlikely": 0.08}
BEGUN = 0.015  # likewise a command's first words, which any noise may be taken for; not so in mid-hand
TALK_WHEN_ADDRESSED = 0.2
# Times the network's odds of a move: just after one, what each line of talk leaves of that, and at the least.
IN_PLAY, FADING, ADRIFT = 5.0, 0.85, 0.05
IDLE_LINES = 6  # of talk, which a long gap counts as; after more, an unknown voice is likely chatter
ASIDE = 2.0  # at the most, for what does not carry play on
UNKNOWN_VOICE = 1.4  # or for a voice that may be across the room
TO_THE_HOST = 6.0  # for a question or a rule that is typed with no speaker
PHRASE_CARD = 12  # and times this, for an everyday wording that the grammar finds too
IN_THE_RECALL = 2.0  # or this, for a player's next cards, or after a "no" for one that is put right
_ASIDES = r.Tell | c.Setting | c.Repair | c.Undo | c.SitOut


class Option(NamedTuple):
    meaning: Meaning = Meaning()
    fit: Fit = "talk"
    text: str = ""  # its likeliest wording
    is_begun: bool = False  # that also begins a command
    chance: float = 0.0
    sound: float = 0.0  # the chance that the wording mostly means this, if it was any move


def weighed(line: Line, scene: Scene, network: Callable[[], "Network | None"]) -> list[Option]:
    """One option for each meaning, the likeliest first. Their chances are still odds: see `scaled`."""
    alike: defaultdict[object, list[Option]] = defaultdict(list)
    talk = noise = TALK_WHEN_ADDRESSED if scene.addressed else 1.0
    for wording in wordings(line, scene, network):
        in_context = _in_context(wording, line, scene).items()
        meanings = sorted(
            ((one, share * (1 - wording.reply)) for one, share in in_context), key=lambda one: -one[1]
        )
        odds = wording.odds * (BEGUN if wording.is_begun and not scene.state.naming else 1)
        if wording.exact and line.speaker is None:  # adrift, even the phrase card may be chatter
            odds *= min(_in_play(scene) / ASIDE, 1)
        odds *= as_remembered(meanings[0][0].moves, scene.state) if meanings else 1
        for key, option in _options(wording, meanings, line, scene).items():
            share, meaning = option.chance, option.meaning
            weight = odds * (SELDOM.get(option.fit, 1.0) if meaning.moves or meaning.unclear else talk)
            sound = weight * (share > 1 / 2 and bool(meaning.moves))
            alike[key].append(option._replace(chance=weight * share, sound=sound))
    return [*map(added_up, alike.values()), Option(chance=noise, sound=noise)]


def added_up(alike: Sequence[Option]) -> Option:
    likeliest = max(alike, key=lambda one: one.chance)
    return likeliest._replace(chance=sum(one.chance for one in alike), sound=sum(one.sound for one in alike))


def scaled(options: Sequence[Option]) -> list[Option]:
    """To 1, the likeliest first."""
    whole = added_up(options)
    shares = (
        one._replace(chance=one.chance / whole.chance, sound=one.sound / whole.sound) for one in options
    )
    return sorted((one for one in shares if one.chance), key=lambda one: -one.chance)


def _options(
    wording: Wording, meanings: Sequence[tuple[Meaning, float]], line: Line, scene: Scene
) -> dict[object, Option]:
    """Of one wording, by what they come to. Their chances add up to 1, with that of talk."""
    options: dict[object, Option] = {}
    names_cards = any(c.Recall in map(type, one.moves) for one in wording.exact)
    for worded, share in (*meanings, (Meaning(), max(1 - sum(share for _, share in meanings), 0))):
        moves = in_full(worded.moves, wording.text, line.speaker, scene, by_ear=not line.typed)
        is_a_guess = worded.is_a_guess or _goes_beyond(worded.moves, moves, line, scene)
        meaning = _unless_on_hold(worded._replace(moves=moves, is_a_guess=is_a_guess), line, scene)
        meant = scene.past_any_undo(meaning.moves)
        key = effect(*meant) if meaning.moves else (meaning.unclear, wording.text)
        is_begun = wording.is_begun or (names_cards and not meaning.moves)
        known = options.get(key) or Option(
            meaning, _fit(*meant, is_exact=meaning.exact), wording.text, is_begun
        )
        options[key] = known._replace(chance=known.chance + share)
    return options


def _unless_on_hold(meaning: Meaning, line: Line, scene: Scene) -> Meaning:
    """In a pause or at the meeting, a game's move is talk. Typed, it is explained, and undoes nothing."""
    moves, _ = scene.past_any_undo(meaning.moves)
    if r.Resume not in scene.expected or not moves or type(moves[0]) in scene.expected:
        return meaning
    return meaning._replace(moves=moves) if line.typed else Meaning()


def _goes_beyond(worded: Moves, moves: Moves, line: Line, scene: Scene) -> bool:
    """They call, deal or take back a move unsaid, or change whose turn it is on a voice alone."""
    unsaid = {*map(type, moves)} - {*map(type, worded)}
    is_a_part = c.Recall in map(type, moves) and len(moves[-1].named_cards) < scene.state.rules.hand
    # A hand with one card put right costs nothing yet, nor does one that its player begins to turn over.
    if c.Recall in unsaid or (is_a_part and scene.has_just_recalled(line.speaker)):
        return False
    is_said_to_be = c.Misses not in map(type, moves) or has_a_word("for_oneself", line.text)
    is_plainly_own = line.typed and is_said_to_be and not scene.state.remembered
    return bool(unsaid & {c.Challenge, c.Undo, c.DealAgain}) or (c.Recalls in unsaid and not is_plainly_own)


def _in_play(scene: Scene) -> float:
    return 1 if r.Meet in scene.expected else max(IN_PLAY * FADING**scene.lines_of_talk, ADRIFT)


def _in_context(wording: Wording, line: Line, scene: Scene) -> Meanings:
    """The network's view, with higher odds in the thick of play."""
    exact, loose = wording.exact, wording.loose
    if loose is None:
        return exact
    same = {meaning.moves: meaning for meaning in exact}
    if exact and line.typed and line.speaker is None:  # at the wrong moment, which is explained
        found = {same.get(one.moves, one): chance for one, chance in loose.items()}
        return found if sum(found.values()) > 1 / 2 else exact
    in_play = _in_play(scene)
    if scene.before and scene.before.runs_on and any(c.Undo() in one.moves for one in loose):
        in_play = min(in_play, 1)  # a tail takes a move back no more readily for that
    has_slipped = has_a_word("for_a_slip", wording.text)

    def times(meaning: Meaning) -> float:
        first, most = next(iter(scene.past_any_undo(meaning.moves)[0]), None), math.inf
        mends = mends_a_named_part(meaning.moves, scene.state)
        if line.typed and line.speaker is None and isinstance(first, r.Tell | c.Setting):
            most = TO_THE_HOST
        elif line.speaker is None:
            most = ASIDE if line.typed else UNKNOWN_VOICE
        elif isinstance(first, _ASIDES) and not mends:
            most = ASIDE
        goes_on = mends if has_slipped else isinstance(first, c.Recall)
        awaited = IN_THE_RECALL if goes_on and line.speaker is not None else 1
        return min(in_play, most) * awaited * (PHRASE_CARD if meaning.moves in same else 1)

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
