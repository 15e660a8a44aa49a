"""Which earlier move is meant: the newest of its kind, unless a name or the speaker points elsewhere."""

from collections.abc import Iterator
from dataclasses import replace

from ..game import commands as c
from ..game import events as e
from ..game.moves import Move, listed
from ..language.requests import Tell
from ..language.words import plain_words
from .mentions import pieces_of
from .scene import Scene

_MINE = {"my", "mine"}
_ME = {"i", "im", "ill", "id", "ive", "me", *_MINE}


def aimed(move: c.Command, text: str, speaker: int | None, scene: Scene) -> c.Command:
    state, words = scene.state, plain_words(text)
    myself = None if _ME.isdisjoint(words) else speaker
    match move:
        case c.Redirect(seat):
            return _redirected(seat, _named(text, scene) - {seat}, myself, scene) or move
        case c.DropChallenge():
            calls = [(number, one.in_full) for number, one in _on_this_card(scene, c.Challenge)]
            return _dropped(calls, _named(text, scene) or {speaker}) or move
        case c.Undo() if not _MINE.isdisjoint(words) and scene.last and scene.last.has(e.Given):
            gives = [(number, one.command) for number, one in _on_this_card(scene, c.Give)]
            return _dropped(gives, {speaker}) or move  # "I take mine back"
        case Tell("why" | "stakes" | "drinks" as topic, None):
            named = _named(text, scene)
            about = min(named) if named else speaker if topic == "stakes" else myself
            return replace(move, seat=about) if len(named) < 2 else move
        case c.Response(int(seat), None, None) if myself is not None:  # "Mark is calling me"
            givers = [state.claims[give.claim].giver for give in state.unanswered if give.seat == seat]
            return replace(move, giver=myself) if myself in givers[:-1] else move
        case c.Show(giver=None) | c.Proved(None) | c.Busted(None) if len(state.challenges) > 1:
            named = _named(text, scene)  # "May was wrong"
            claims = {give.claim for give in state.gives if give.challenged and give.seat in named}
            return replace(move, giver=state.claims[min(claims)].giver) if len(claims) == 1 else move
    return move


def goes_back_on(move: c.Command, text: str, speaker: int | None, scene: Scene) -> bool:
    """Whether this would replace the speaker's own last move, as a call does after "fine"."""
    last = scene.last
    if last is None or speaker is None:
        return False
    if isinstance(move, c.Recall | c.Misses):
        is_scored = any(isinstance(one, e.Recalled) and one.seat == speaker for one in last.events)
        return is_scored and _named(text, scene) <= {speaker}
    has_accepted = isinstance(last.command, c.Accept) and last.in_full.seats[-1] == speaker
    has_another = any(give.seat == speaker for give in scene.state.gives)
    return has_accepted and isinstance(move, c.Challenge) and move.seat in (None, speaker) and not has_another


def _redirected(seat: int, others: set[int], myself: int | None, scene: Scene) -> c.Command | None:
    namings = [(n, one.command) for n, one in _on_this_card(scene, c.Give, c.Challenge, c.NameGiver)]
    gives = [(number, give) for number, give in namings if isinstance(give, c.Give)]
    if not gives or gives[0] != namings[0] or {gives[0][1].giver, gives[0][1].targets[-1]} & others:
        return None
    for number, give in gives:
        if wrong := others.intersection(give.targets):  # "not Mark, Bob"
            return c.ChangeMove(number, seat=seat, wrong=min(wrong))
    if myself is None or gives[0][1].giver in (None, myself):
        return None
    return next((c.ChangeMove(number, seat=seat) for number, give in gives if give.giver == myself), None)


def _dropped(moves: list[tuple[int, c.Command]], whose: set[int] | set[int | None]) -> c.Command | None:
    """None if the newest is theirs too, or none is."""
    makers = [move.giver if isinstance(move, c.Give) else move.seats[-1] for _, move in moves]
    at = next((at for at, maker in enumerate(makers) if maker is None or maker in whose), 0)
    return c.DropMove(moves[at][0]) if at and makers[at] is not None else None


def _on_this_card(scene: Scene, *kinds: type[c.Command]) -> Iterator[tuple[int, Move]]:
    """With their numbers, the newest first."""
    for number, move in reversed(list(enumerate(listed(scene.last), 1))):
        if move.card:
            return
        if isinstance(move.command, kinds):
            yield number, move


def _named(text: str, scene: Scene) -> set[int]:
    pieces = pieces_of(text, scene.phrasebook.called(scene.state))
    return {seat for piece in pieces if piece.plainly or piece.written.istitle() for seat in piece.seats}
