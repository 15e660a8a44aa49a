"""Which earlier move is meant: the newest of its kind, unless a name or the speaker points elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..game import commands as c
from ..game.cards import BLANK
from ..game.moves import Move, listed
from ..game.state import OpenGive, State
from ..language.requests import Tell
from ..language.words import plain_words
from .hands import PLACES, is_turned_only_now, with_one_card_changed, with_the_last_card_changed
from .mentions import Piece, has_a_word, listed_words, pieces_of
from .scene import Moves, Scene


def aimed(move: c.Command, text: str, speaker: int | None, scene: Scene) -> c.Command:
    state, words = scene.state, plain_words(text)
    myself = speaker if has_a_word("for_oneself", text) else None
    match move:
        case c.Redirect(seat):
            whose = speaker if has_a_word("for_second_thoughts", text) else myself
            return _redirected(seat, _named_after("before_the_wrong_one", text, scene), whose, scene) or move
        case c.DropChallenge():
            whose = min(_named_before("after_who_did_it", text, scene), default=speaker)
            calls = [(number, one.in_full.seats[-1]) for number, one in _on_this_card(scene, c.Challenge)]
            theirs = [number for number, seat in calls if seat == whose]
            return c.DropMove(theirs[0]) if theirs and theirs[0] != calls[0][0] else move
        case c.Undo() if {"mine", "back"} & set(words) and (own := _give_under_others_moves(myself, scene)):
            answers = (one.in_full for number, one in _on_this_card(scene, c.Response) if number > own)
            return move if any(myself == one.seats[-1] for one in answers) else c.DropMove(own)
        case Tell("why" | "stakes" | "drinks" as topic, None):
            says_i = any((one, "i") in pairwise(words) for one in listed_words("before_who_is_asked_about"))
            asker = speaker if says_i or "me" in words[-1:] or topic == "stakes" else None
            # In "what if I call Ivy?" she stands for her give, unless she has been given one too.
            called = _named_after("before_who_is_called", text, scene) - {give.seat for give in state.gives}
            named = called or _named_after("before_who_is_asked_about", text, scene)
            return replace(move, seat=min(named, default=asker))
        case c.Response(seat, None, None) if (place := _place_in(words)) is not None:
            whose = speaker if seat is None else seat
            gives = [give for give in state.unanswered if give.seat == whose] or state.unanswered
            return _at_its_place(move, gives, place, state)
        case c.Proved(None) | c.Busted(None) if (place := _place_in(words)) is not None:
            by_claim = {give.claim: give for give in state.gives if give.challenged}
            return _at_its_place(move, [by_claim[claim] for claim in state.challenges], place, state)
        case c.Response(int(seat), None, None) if myself is not None:  # "Mark is calling me"
            givers = [state.claims[give.claim].giver for give in state.unanswered if give.seat == seat]
            return replace(move, giver=myself) if myself in givers[:-1] else move
        case c.Show(giver=None) | c.Proved(None) | c.Busted(None) if len(state.challenges) > 1:
            named = _named_before("after_who_did_it", text, scene)  # "May was wrong"
            claims = {give.claim for give in state.gives if give.challenged and give.seat in named}
            return replace(move, giver=state.claims[min(claims)].giver) if len(claims) == 1 else move
    return move


def as_repair(moves: Moves, text: str, speaker: int | None, scene: Scene) -> Moves:
    """Where a loosely worded correction is of another move than its canonical form would change."""
    words = plain_words(text)
    match moves:
        case c.Undo(), c.Give((seat,), None) if own := _older_give_of(speaker, scene):
            return (c.ChangeMove(own, seat=seat),)
        case (c.Redirect(seat),) if call := _call_on_another(seat, scene):
            return c.Undo(), call
        case c.Undo(), c.Recall((card,)) if scene.last and len(scene.last.command.named_cards) > 1:
            return with_one_card_changed(card, None, text, scene) or moves  # the other cards stand
        case c.Undo(), c.Recall(cards) if scene.state.naming:
            return with_the_last_card_changed(cards, scene) or moves
        case c.MissedCard(None, int()), *rest if "move" not in words:  # "that was on a king"
            latest = next((number for number, _ in _on_this_card(scene, c.Give)), None)
            return _naming_it(c.MissedCard(move=_older_give_of(speaker, scene) or latest), rest, scene)
        case c.MissedCard() as missed, *rest:
            return _naming_it(missed, rest, scene)
        case (c.ChangeCard(card, old),) if scene.last and isinstance(scene.last.command, c.Recall | c.Misses):
            is_canonical = words[0] == "change" and len(words) <= 4
            if not (is_canonical or has_a_word("for_the_pyramid", text)):
                return with_one_card_changed(card, old, text, scene) or (moves if old else (c.Undo(),))
        case (c.ChangeCard(card, None),) if number := _flip_by_its_place(words, scene):
            return (c.ChangeMove(number, card),)
    return moves


def goes_back_on(move: c.Command, text: str, speaker: int | None, scene: Scene) -> bool:
    """Whether this would replace the speaker's own last move, as a call does after "fine"."""
    if is_turned_only_now(move, speaker, scene):
        return True
    if isinstance(move, c.Misses):
        return scene.has_just_recalled(speaker) and has_a_word("for_oneself", text)
    last = scene.last
    has_accepted = (
        last is not None and isinstance(last.command, c.Accept) and last.in_full.seats[-1] == speaker
    )
    has_another = any(give.seat == speaker for give in scene.state.gives)
    return has_accepted and isinstance(move, c.Challenge) and move.seat in (None, speaker) and not has_another


def _flip_by_its_place(words: Sequence[str], scene: Scene) -> int | None:
    """The number of the move that "the second card" was, unless the card that is up is its row's second."""
    slots = scene.state.layout.slots[: len(scene.state.flipped)]
    flips = [number for number, move in enumerate(listed(scene.last), 1) if move.card][-len(slots) :]
    place = _place_in(words, "card")
    if place is None or "row" in words or not 0 <= place < min(len(slots), len(flips)):
        return None
    return None if place == sum(one.row == slots[-1].row for one in slots[:-1]) else flips[place]


def _place_in(words: Sequence[str], noun: str = "give") -> int | None:
    """As in "the second one"."""
    places = [PLACES[one] for one, word in pairwise(words) if one in PLACES and word in (noun, "one", "ones")]
    return places[0] if len(places) == 1 else None


def _at_its_place(
    move: c.Response | c.Proved | c.Busted, gives: Sequence[OpenGive], place: int, state: State
) -> c.Command:
    if len(gives) <= max(place, 1):
        return move
    give = gives[place]
    giver = state.claims[give.claim].giver
    return replace(move, give=give.id) if giver is None else replace(move, giver=giver)


def _call_on_another(giver: int, scene: Scene) -> c.Challenge | None:
    """After a call, "no, Ben" means Ben's give, if he has made one to the same player."""
    if scene.last is None or not isinstance(scene.last.command, c.Challenge):
        return None
    call = c.Challenge(scene.last.in_full.seats[-1], giver=giver)
    return call if scene.after((call,)) else None


def _naming_it(missed: c.MissedCard, rest: Sequence[c.Command], scene: Scene) -> Moves:
    match rest, scene.after((missed,)):
        case [c.ChangeCard(card, None)], Scene(state, last=last) if state.flipped[-1] != BLANK:
            blanks = [number for number, move in enumerate(listed(last), 1) if move.card == BLANK]
            return missed, c.ChangeMove(blanks[-1], card)
    return missed, *rest


def _redirected(seat: int, rejected: set[int], myself: int | None, scene: Scene) -> c.Command | None:
    namings = [
        (number, one.command) for number, one in _on_this_card(scene, c.Give, c.Challenge, c.NameGiver)
    ]
    gives = [(number, give) for number, give in namings if isinstance(give, c.Give)]
    if not gives or gives[0] != namings[0] or {gives[0][1].giver, gives[0][1].targets[-1]} & rejected:
        return None
    for number, give in gives:
        if wrong := rejected.intersection(give.targets) - {seat}:  # "not Mark, Bob"
            return c.ChangeMove(number, seat=seat, wrong=min(wrong))
    return c.ChangeMove(own, seat=seat) if (own := _older_give_of(myself, scene)) else None


def _older_give_of(seat: int | None, scene: Scene) -> int | None:
    """Its number, if the newest give is known to be somebody else's."""
    gives = _gives_on_this_card(scene)
    newest = max(gives, key=gives.__getitem__, default=None)
    return None if seat is None or newest in (None, seat) else gives.get(seat)


def _gives_on_this_card(scene: Scene) -> dict[int | None, int]:
    """The number of each giver's latest."""
    moves = reversed(list(_on_this_card(scene, c.Give)))
    return {one.command.giver: number for number, one in moves if isinstance(one.command, c.Give)}


def _give_under_others_moves(seat: int | None, scene: Scene) -> int | None:
    """Its number, if somebody else has given since, or has just put the card right."""
    is_just_mended = scene.last and isinstance(scene.last.command, c.ChangeCard)
    if is_just_mended and seat is not None and scene.last_mover not in (None, seat):
        return _gives_on_this_card(scene).get(seat)
    return _older_give_of(seat, scene)


def _on_this_card(scene: Scene, *kinds: type[c.Command]) -> Iterator[tuple[int, Move]]:
    """With their numbers, the newest first."""
    for number, move in reversed(list(enumerate(listed(scene.last), 1))):
        if move.card:
            return
        if isinstance(move.command, kinds):
            yield number, move


def _named_after(word_list: str, text: str, scene: Scene) -> set[int]:
    """Any other player is named in passing: "sorry Dave, I was bluffing"."""
    return _named_beside(word_list, pieces_of(text, scene.phrasebook.called(scene.state)))


def _named_before(word_list: str, text: str, scene: Scene) -> set[int]:
    return _named_beside(word_list, pieces_of(text, scene.phrasebook.called(scene.state))[::-1])


def _named_beside(word_list: str, pieces: Sequence[Piece]) -> set[int]:
    return {
        seat for word, name in pairwise(pieces) if word.text in listed_words(word_list) for seat in name.seats
    }
