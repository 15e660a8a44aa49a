"""What the speaker adds to the words. Spoken names outrank a voice, which never gets a move refused."""

from dataclasses import replace
from functools import reduce

from ..game import commands as c
from ..game.cards import Card
from ..game.gives import answered_give
from ..game.refusals import Refused
from ..game.state import Phase, State
from ..game.step import TRANSITIONS, step
from ..language.requests import Holding
from .earlier import aimed, as_repair, goes_back_on
from .echoes import adds_nothing, is_same_card
from .hands import out_of_turn, without_known_cards
from .mentions import has_a_word
from .scene import Moves, Scene
from .shares import shared_out, with_the_first_share


def in_full(moves: Moves, text: str, speaker: int | None, scene: Scene, *, by_ear: bool) -> Moves:
    """With their actors, and without what makes no difference, so that readings which agree add up."""
    if not moves:
        return ()
    state, full = scene.state, list(_retraction(moves, speaker, scene))
    own = speaker if speaker in state.playing and speaker not in scene.relaying and not full else None
    if whole := with_the_first_share(moves, text, own, scene):
        # Shares that do not add up are explained, and must not pass for a second give.
        return (c.Undo(), whole) if after(whole, scene.undone().state) else (whole,)
    moves = as_repair(moves, text, own, scene)
    instead, _ = scene.past_any_undo(moves)
    if instead != moves or goes_back_on(moves[0], text, own, scene):
        return _instead_of_the_last(instead, text, speaker, scene, by_ear)
    if by_ear or speaker is not None:  # cards that are typed to the host are taken as they stand
        moves = _past_the_last_card(without_known_cards(moves, state), state)
    if not moves or adds_nothing(moves, text, own, scene, by_ear):
        return ()
    moves = _after_a_missed_call(moves, text, own, state)
    moves = (*out_of_turn(moves[0], text, own, scene), aimed(moves[0], text, own, scene), *moves[1:])
    for move in _without_claimed_card(shared_out(moves, text, own, state), text, state):
        match full[-1:], move:
            case [c.Recall()], c.Misses() if not state.remembered and scene.state.remembered:
                full, state = full[:-1], scene.state  # "four seven ten king, one wrong" counts one hand
            case [c.Give((target, *_), int())], c.Give() if move == c.Give((target,)):
                move = c.Accept(target)  # "Bob gives Alice, Alice drinks"
            case [c.Flip(first)], c.Flip(card) if is_same_card(first, card) and state.phase is not Phase.BUS:
                continue  # "jack, jack of diamonds"
            case [c.Proved() | c.Busted()], c.Show(giver=None):
                continue  # "he's got it, there's the king"
            case [c.Proved() | c.Busted() as outcome], c.Flip(card) if not has_a_word("for_a_new_card", text):
                if isinstance(outcome, c.Proved) == (card.rank in (up.rank for up in state.flipped[-1:])):
                    continue  # "he lied, it's a six" names the card that he showed
        as_own = _as_own(move, own, state)
        is_for_two = as_own in full and not after(as_own, state)  # "we both call"
        full.append(move := _plainly(move if is_for_two else as_own, state))
        state = after(move, state) or state
    return tuple(full)


def as_played(move: c.Command) -> c.Command:
    """A claim to a rank that is not up stands for that card's flip."""
    return c.Flip(move.card) if isinstance(move, Holding) else move


def after(move: c.Command, state: State) -> State | None:
    """None when the rules forbid it."""
    move = as_played(move)
    try:
        is_for_the_game = type(move) in TRANSITIONS and not isinstance(move, c.Yes | c.No)
        return step(state, move)[0] if is_for_the_game else state
    except Refused:
        return None


def speaks_for_another(move: c.Command, speaker: int, state: State) -> bool:
    if isinstance(move, c.Give):
        is_own = move.giver == speaker or (move.giver is None and after(replace(move, giver=speaker), state))
        return not is_own and speaker not in move.targets
    if isinstance(move, c.Response) and move.seat is not None:
        return move.seat != speaker
    return isinstance(move, c.Challenge) and not _is_target(speaker, state)


def _instead_of_the_last(moves: Moves, text: str, speaker: int | None, scene: Scene, by_ear: bool) -> Moves:
    """Nothing, if that changes nothing, or if the undo would take away a player whom they name."""
    earlier = scene.undone()
    if any(seat >= len(earlier.state.players) for move in moves for seat in move.seats):
        return ()
    voice = None if isinstance(moves[0], c.Recall) else speaker  # anyone may put a hand right
    instead = in_full(moves, text, voice, earlier, by_ear=by_ear)
    outcome = reduce(lambda state, move: after(move, state) or state, instead, earlier.state)
    return (c.Undo(), *instead) if instead and outcome != scene.state else ()


def _as_own(move: c.Command, speaker: int | None, state: State) -> c.Command:
    if speaker is None:
        return move
    if isinstance(move, c.Give) and move.giver is None:
        return own if after(own := replace(move, giver=speaker), state) else move
    if isinstance(move, c.Response) and move.seat is None:
        answer = replace(move, seat=speaker)
        is_theirs = after(answer, state) or (not isinstance(move, c.Accept) and _is_target(speaker, state))
        return answer if is_theirs or (isinstance(move, c.Challenge) and not state.gives) else move
    if isinstance(move, c.Outcome) and move.giver is None:
        called = {give.claim for give in state.gives if give.challenged and give.seat == speaker}
        theirs = (one for one in state.challenges if one in called or state.claims[one].giver == speaker)
        claim = min(theirs, key=called.__contains__, default=None)  # the card that they must show comes first
        if claim is not None and claim != state.challenges[0]:
            return replace(move, giver=state.claims[claim].giver)
    return move


def _plainly(move: c.Command, state: State) -> c.Command:
    if isinstance(move, c.Show) or (isinstance(move, c.Recall) and not state.rules.recall_suits):
        return replace(move, cards=tuple(Card(card.rank) for card in move.cards))
    if (
        isinstance(move, c.Response)
        and (isinstance(move, c.Accept) or move.giver is not None)
        and after(move, state)
    ):
        return replace(move, seat=answered_give(state, move).seat)
    return move


def _without_claimed_card(moves: Moves, text: str, state: State) -> Moves:
    """With a king up, "king, Priya drinks" claims a king. It flips none."""
    match moves:
        case (c.Flip(card) | Holding(card), c.Give(), *_) if state.phase is Phase.CARD_UP:
            up, is_announced = state.flipped[-1], has_a_word("for_a_new_card", text)
            if card.rank == up.rank and (not is_announced or (card == up and card.suit)):
                return moves[1:]
    return moves


def _retraction(moves: Moves, speaker: int | None, scene: Scene) -> Moves:
    """Nobody calls their own give, so a voice that seems to was speaking for others both times."""
    if (
        moves != (c.Challenge(),)
        or speaker is None
        or _is_target(speaker, scene.state)
        or scene.state.challenges
    ):
        return ()
    called = (give for give in scene.state.unanswered[-1:] if give.id in scene.voiced)
    return tuple(
        c.ChangeGiver(None, give.id) for give in called if scene.state.claims[give.claim].giver == speaker
    )


def _after_a_missed_call(moves: Moves, text: str, speaker: int | None, state: State) -> Moves:
    """A giver who names another card of the rank that is up is likelier showing it than flipping it."""
    theirs = [give for give in state.unanswered if state.claims[give.claim].giver == speaker]
    match moves:
        case (c.Flip(card),) if speaker is not None and theirs and not has_a_word("for_a_new_card", text):
            if card.rank == state.flipped[-1].rank and card.suit not in (None, state.flipped[-1].suit):
                return c.Challenge(theirs[-1].seat, giver=speaker), c.Show((card,), speaker)
    return moves


def _past_the_last_card(moves: Moves, state: State) -> Moves:
    """Nobody says that the pyramid is over. They name their hand, or flip the first card of the next deal."""
    match moves:
        case (c.Show(cards),) if len(cards) == state.rules.hand:  # which a list is, outside the recall
            closed = after(c.NextCard(), state)
            return (c.NextCard(), c.Recall(cards)) if closed and closed.recall_queue else moves
        case c.Flip(card), *_ if state.phase is not Phase.GAME_OVER and after(c.DealAgain(), state):
            return moves if card.rank == state.flipped[-1].rank else (c.DealAgain(), *moves)
    return moves


def _is_target(speaker: int, state: State) -> bool:
    return any(give.seat == speaker for give in state.gives)
