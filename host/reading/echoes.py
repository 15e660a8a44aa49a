"""What only repeats a move: a chorus of "bullshit!", a card read out twice, a give urged again."""

from ..game import commands as c
from ..game import events as e
from ..game.cards import Card
from ..language.words import plain_words
from .mentions import has_a_word, pieces_of
from .scene import Before, Moves, Scene


def adds_nothing(moves: Moves, text: str, speaker: int | None, scene: Scene, by_ear: bool) -> bool:
    state, last, is_to_a_friend = scene.state, scene.before, by_ear or speaker is not None
    if len(moves) == 1 and scene.is_sinking_in and _repeats_the_ruling(moves[0], text, speaker, scene):
        return True
    match moves, scene.just_made[-1:]:
        case (c.Give((seat,), None),), _ if is_to_a_friend and _urges_the_loser(seat, text, speaker, scene):
            return True
        case (c.Give(targets, None),), _ if speaker is not None and not state.rules.pairs:
            return any((claim.giver, claim.targets) == (speaker, targets) for claim in state.claims)
        case (c.Accept(None, None, None),), _ if speaker is not None:
            waiting = {give.seat for give in state.unanswered}
            return len(waiting) > 1 and all(give.seat != speaker for give in state.gives)
        case (c.Show((card,)),), _ if last:
            is_shown = any(isinstance(one, c.Show) and Card(card.rank) in one.cards for one in last.moves)
            return (
                is_shown
                and _is_said_back(text, speaker, last)
                and any(claim.turned for claim in state.claims)
            )
        case (c.Recall((card,)),), _ if last and state.naming:
            is_named = bool(last.moves) and card.rank == state.naming[-1].rank
            return is_named and _is_said_back(text, speaker, last)
        case (c.Recall(cards),), made if last and last.moves and cards == state.remembered:
            # It has not been turned over yet, if that is too soon or they are only making sure.
            return _is_said_back(text, speaker, last) and (bool(made) or has_a_word("for_making_sure", text))
        case (c.Flip(card),), (c.Flip(before),):
            return is_same_card(card, before)
        case (c.Undo(),), (c.Undo(),) if last:
            return _is_said_back(text, speaker, last)
        case (c.Challenge(None),), made if state.challenges:
            if speaker is not None:
                return all(give.seat != speaker for give in state.unanswered)
            return by_ear and (c.Challenge in map(type, made) or not state.unanswered)
    return False


def is_same_card(one: Card, other: Card) -> bool:
    return one.rank == other.rank and len({one.suit, other.suit} - {None}) < 2


def _is_said_back(text: str, speaker: int | None, last: Before) -> bool:
    """By someone who is known to be another, and who does not say that it is one more."""
    is_another_voice = None not in (speaker, last.speaker) and speaker != last.speaker
    return is_another_voice and not has_a_word("for_one_more", text)


def _urges_the_loser(seat: int, text: str, speaker: int | None, scene: Scene) -> bool:
    """After a challenge "drink, Bob!" means the penalty, unless it claims a card or names another amount."""
    if scene.lines_of_talk > 2 or has_a_word("for_one_more", text) or has_a_word("for_a_claim", text):
        return False
    state, amounts = scene.state, {piece.amount for piece in pieces_of(text, ()) if piece.amount}
    penalties = (one for one in scene.just(e.Charged) if one.cause in ("wrong_call", "caught"))
    for charge in (one for one in penalties if one.seat == seat):
        if amounts:
            return charge.sips + charge.points in amounts
        # From a bystander, the phrase card's own words are a give.
        has_won = any(speaker in (one.giver, *one.challengers) for one in scene.just(e.Settled))
        is_plain = plain_words(text) == (*plain_words(state.players[seat].name), "drinks")
        return speaker is not None and (has_won or not is_plain)
    return False


def _repeats_the_ruling(move: c.Command, text: str, speaker: int | None, scene: Scene) -> bool:
    """It must not flip the card that was shown, settle the next challenge, or charge the next player."""
    state, is_another = scene.state, has_a_word("for_one_more", text)
    for ruling in scene.just(e.Settled):
        shown = [card.rank for card in ruling.shown]
        is_the_giver = speaker is not None and speaker == ruling.giver
        is_done = is_the_giver and all(state.claims[one].giver != speaker for one in state.challenges)
        match move:
            case c.Flip(card) if not has_a_word("for_a_new_card", text):
                return card.rank in shown and (is_the_giver or ruling.proved or not card.suit)
            case c.Show((card,), None):
                return is_done and card.rank in shown and not is_another
            case c.Proved(None) | c.Busted(None):
                return is_done and isinstance(move, c.Proved) == ruling.proved and not is_another
    if isinstance(move, c.Misses) and not (has_a_word("for_oneself", text) or is_another):
        return any(one.misses == move.count for one in scene.just(e.Recalled))
    is_again = scene.last is not None and move == scene.last.command
    return is_again and isinstance(move, c.Plus | c.Minus) and not is_another
