"""Turns what the network writes into moves, and drops those that the words do not bear out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import TYPE_CHECKING

from ..game import commands as c
from ..game.cards import BLANK
from ..hearing.lines import Line
from ..language.requests import Introduce
from .by_grammar import parsed
from .mentions import COUNTS, RANKS, Piece, has_a_word, pieces_of, usual_spellings
from .prompt import ME, REPLY, Word, prompt
from .scene import Meaning, Meanings, Scene

if TYPE_CHECKING:
    from .network import Network


def by_network(text: str, line: Line, scene: Scene, network: "Network") -> tuple[Meanings, float]:
    """If it is no reply to a friend, and the chance that it is one."""
    found: Meanings = defaultdict(float)
    reply = 0.0
    text = _in_usual_words(text, scene)
    pieces = pieces_of(
        text, scene.phrasebook.called(scene.state), by_ear=not line.typed, speaker=line.speaker
    )
    for chance, words in (
        network(prompt(pieces, line.speaker, scene, by_ear=not line.typed)) if pieces else ()
    ):
        texts = list(_spelled_out(words, line.speaker, scene))
        reply += chance * (texts == [REPLY])
        for meaning in filter(None, (_meaning(one, pieces, line.speaker, scene) for one in texts)):
            found[meaning] += chance / len(texts)
    otherwise = {meaning: chance / max(1 - reply, chance) for meaning, chance in found.items()}
    return otherwise, reply if scene.follows_a_friend(line) else 0.0


def _in_usual_words(text: str, scene: Scene) -> str:
    """The network knows sips by no other name, and "okay" by no other spelling."""
    wording = scene.phrasebook.wording
    ours = {"points": "sips"} if scene.state.care.family else {wording.sips: "sips", wording.sip: "sip"}
    for word, usual in (usual_spellings() | ours).items():
        text = re.sub(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", usual, text)
    return text


def _spelled_out(words: Sequence[Word], speaker: int | None, scene: Scene) -> Iterator[str]:
    """Several texts when names sound the same."""
    me = ME if speaker is None else scene.state.players[speaker].name
    choices = []
    for word, before in zip(words, ("", *(one.text for one in words)), strict=False):
        suit = f" of {word.suit}" if word.suit and before != "the" else ""
        choices.append([(me if value == ME else value) + suit for value in word.values])
    yield from map(" ".join, product(*choices))


def _meaning(text: str, pieces: Sequence[Piece], speaker: int | None, scene: Scene) -> Meaning | None:
    text = text.replace(f"score for {ME}", "score")
    if text.startswith("unclear ") or (speaker is None and ME in text.split()):
        return Meaning(unclear="card" if text == "unclear card" else "player")
    phrases = scene.phrasebook.typed(scene.state, scene.expected)
    each = [parsed(_counting_misses(form, scene.state.rules.hand), phrases) for form in text.split(" ; ")]
    if not all(each):
        return None
    said = " ".join(piece.text for piece in pieces).replace(" ' ", "'")
    moves = tuple(_without_unsaid_blanks(move, said) for some in each for move in some)
    if not all(_is_in_the_words(move, pieces, speaker, scene) for move in moves):
        return None
    known = {speaker, *(seat for piece in pieces if not piece.guessed for seat in piece.seats)}
    guessed = {piece.seats[0]: piece.written.title() for piece in pieces if piece.guessed}
    named = dict.fromkeys(seat for move in moves if not isinstance(move, c.Nickname) for seat in move.seats)
    nicknames = tuple(c.Nickname(seat, guessed[seat]) for seat in named if seat in guessed.keys() - known)
    return Meaning((*nicknames, *moves), is_a_guess=bool(nicknames))


def _is_in_the_words(move: c.Command, pieces: Sequence[Piece], speaker: int | None, scene: Scene) -> bool:
    """The network may write a card that nobody named, or take "Bob's friend" for Bob."""
    if isinstance(move, Introduce):
        return not any((one.text, mark.text) == (move.name.casefold(), "'") for one, mark in pairwise(pieces))
    if isinstance(move, c.Give) and all(piece.seats or piece.text in ",?" for piece in pieces):
        return _may_give_by_name(speaker, scene)
    if isinstance(move, c.SetRule) and all(piece.plainly or piece.text in ",?" for piece in pieces):
        return False  # as the dealer counts "one, two, three, four"
    # A hand that was cut by a pause is read again whole, with the doubts about its first cards.
    before = None if isinstance(move, c.Recall) else scene.before
    head = pieces_of(before.text, ()) if before and before.runs_on else []
    trios = zip(pieces, pieces[1:], pieces[2:], strict=False)
    # The Jack of "Jack and Alice" is no card.
    listed = [one for one, word, other in trios if one.seats and word.text == "and" and other.seats]
    named = {piece.number or piece.text for piece in (*head, *pieces) if piece not in listed}
    return all(RANKS[card.rank - 1] in named for card in move.named_cards if card.rank)


def _without_unsaid_blanks(move: c.Command, said: str) -> c.Command:
    """The network may fill out "I start with a king" to a whole hand."""
    if isinstance(move, c.Recall) and not has_a_word("for_a_gap", said):
        return c.Recall(tuple(card for card in move.cards if card != BLANK) or move.cards)
    return move


def _may_give_by_name(speaker: int | None, scene: Scene) -> bool:
    """A name alone only calls to someone, unless it follows the flip, a claim, or "who's it for?"."""
    if (before := scene.before) is None:
        return False
    up = {RANKS[card.rank - 1] for card in scene.state.flipped[-1:] if card.rank}
    is_own = speaker is not None and speaker == before.speaker and not before.moves
    names_the_rank = any(piece.number in up for piece in pieces_of(before.text, ()))
    is_claimed = is_own and (names_the_rank or has_a_word("for_a_claim", before.text))
    is_a_reaction = None not in (speaker, before.speaker) and c.Flip in map(type, before.moves[-1:])
    return before.runs_on or is_claimed or is_a_reaction or has_a_word("for_whom", before.text)


def _counting_misses(form: str, hand: int) -> str:
    """ "three right" is `one wrong` in a hand of four."""
    right = re.fullmatch(r"(\w+) right", form)
    if right and right[1] in COUNTS[: hand + 1]:
        return f"{COUNTS[hand - COUNTS.index(right[1])]} wrong"
    return form
