"""In the recall: whose hand is being named, what it is likely to be, and which card of it is put right."""

import math
from collections.abc import Sequence

from ..game import commands as c
from ..game import events as e
from ..game.cards import BLANK, Card
from ..game.state import State
from ..language.words import plain_words
from .mentions import has_a_word, pieces_of
from .scene import Moves, Scene

REMEMBERED = 0.65  # the chance that a card turns out to be the one that was named
_SOUNDS_LIKE = {1: 8, 8: 1, 5: 9, 9: 5}  # ranks
PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}


def as_remembered(moves: Moves, state: State) -> float:
    """Times the odds of a wording: a doubtful "ace" is no eight, where an ace was named."""
    return math.prod(13 * (REMEMBERED if hit else (1 - REMEMBERED) / 12) for hit in hits(moves, state))


def hits(moves: Moves, state: State) -> list[bool]:
    """For each card that they turn over, whether it is the one that was named. Blanks are left out."""
    match moves:
        case (c.Recall(cards),):
            named = state.remembered[len(state.naming) if len(cards) < len(state.remembered) else 0 :]
            return [card.rank == one.rank for card, one in zip(cards, named, strict=False) if one.rank]
    return []


def is_misplaced(moves: Moves, text: str, state: State) -> bool:
    """Whether "the last one's a three" would land elsewhere."""
    match moves:
        case (c.Recall(cards),) if len(cards) < state.rules.hand:
            places = {PLACES[word] % state.rules.hand for word in plain_words(text) if word in PLACES}
            return not places <= set(range(len(state.naming), len(state.naming) + len(cards)))
    return False


def says_again(cards: Sequence[Card], so_far: Sequence[Card]) -> bool:
    """Whether they go over the cards so far once more. One card twice is a pair."""
    return len(so_far) > 1 and [card.rank for card in cards[: len(so_far)]] == [card.rank for card in so_far]


def without_known_cards(moves: Moves, state: State) -> Moves:
    """In mid-hand, "the last one's an ace" blanks no card before it, and "so two, jack, nine" adds one."""
    match moves:
        case c.Recall(cards), *rest:
            so_far, is_whole = state.naming, len(cards) == state.rules.hand
            if set(cards[: len(so_far)]) == {BLANK} if is_whole else says_again(cards, so_far):
                added = cards[len(so_far) :]
                return (c.Recall(added), *rest) if added else tuple(rest)
    return moves


def is_turned_only_now(move: c.Command, speaker: int | None, scene: Scene) -> bool:
    """A hand that was merely said again has passed for a perfect one, if other voices go on about it."""
    if speaker in (None, *scene.state.recall_queue[:1]):
        return False
    for result in (one for one in scene.just(e.Recalled) if not one.misses):
        named = scene.undone().state.remembered
        if not isinstance(move, c.Recall):
            return isinstance(move, c.Misses) and bool(result.turned)
        begins_it = speaker == result.seat and _ranks(move.cards[:1]) == _ranks(result.turned[:1])
        return begins_it or len(_ranks(move.cards) & _ranks(named)) > 1
    return False


def out_of_turn(move: c.Command, text: str, speaker: int | None, scene: Scene) -> Moves:
    """Whoever names a hand in the recall, when it is not their turn, is naming their own."""
    state = scene.state
    if speaker is None or speaker not in state.recall_queue[1:] or has_a_word("for_another", text):
        return ()
    if isinstance(move, c.Misses):
        # Any talk since the last move may have been the hand that this is the result of.
        is_unprompted = not (scene.lines_of_talk or state.remembered)
        is_own = not state.naming and (has_a_word("for_oneself", text) or is_unprompted)
    else:
        is_own = isinstance(move, c.Recall) and _is_a_new_hand(move.cards, speaker, state)
    pieces = pieces_of(text, scene.phrasebook.called(state))
    return (c.Recalls(speaker),) if is_own and not any(one.plainly and one.seats for one in pieces) else ()


def _is_a_new_hand(cards: Sequence[Card], speaker: int, state: State) -> bool:
    """A friend may be turning over the hand that has been named, but then the two would be alike."""
    if len(cards) != state.rules.hand or not state.remembered:
        return len(cards) == state.rules.hand and not state.naming
    if BLANK in (*cards, *state.remembered):  # nobody turns over a blank, and any card may fill one
        return BLANK in cards
    most_shared = 1 if speaker == state.recall_queue[1] else 0
    if not any(hits((c.Recall(tuple(cards)),), state)):
        most_shared = max(most_shared, len(cards) // 2)
    return len(_ranks(cards) & _ranks(state.remembered)) <= most_shared


def with_one_card_changed(card: Card, old: int | None, text: str, scene: Scene) -> Moves:
    """Of the cards that have just been named. Once it is scored, either list may have been misheard."""
    for heard in scene.just(e.Recalled):
        misses = ({heard.remembered[at].rank, heard.turned[at].rank} for at in heard.wrong_positions)
        if any(ranks >= {card.rank, old or card.rank} for ranks in misses):
            return c.Undo(), c.Misses(heard.misses - 1)
    said = [PLACES[word] for word in plain_words(text) if word in PLACES]
    named = [one.cards for one in scene.just(e.Remembered)] + [one.cards for one in scene.just(e.PartNamed)]
    for hand in map(list, named):
        alike = [at for at, one in enumerate(hand) if one.rank == (old or _SOUNDS_LIKE.get(card.rank))]
        places = said or alike or [-1] * (not old and bool(scene.state.naming))  # in mid-hand, the latest
        if len(places) == 1 and places[0] < len(hand):
            hand[places[0]] = card
            return c.Undo(), c.Recall(tuple(hand))
    return ()


def with_the_last_card_changed(cards: Sequence[Card], scene: Scene) -> Moves:
    """ "Four, seven, ten... no wait, nine and a king" goes on from the slip, if that makes a whole hand."""
    so_far = scene.state.naming
    is_whole = len(so_far) - 1 + len(cards) == scene.state.rules.hand
    goes_on = is_whole and scene.just(e.PartNamed) and len(cards) < len(so_far) and cards[0] != so_far[0]
    return (c.Undo(), c.Recall((*so_far[:-1], *cards))) if goes_on else ()


def _ranks(cards: Sequence[Card]) -> set[int]:
    return {card.rank for card in cards}


def mends_a_named_part(moves: Moves, state: State) -> bool:
    kinds = tuple(map(type, moves))
    return kinds in ((c.ChangeCard,), (c.Undo, c.Recall)) and bool(state.naming) and not state.remembered


def may_mend_a_hand(text: str) -> bool:
    """ "The last one was a nine" may put a card right, as well as own up to a miss."""
    return not (PLACES.keys().isdisjoint(plain_words(text)) or has_a_word("for_a_result", text))
