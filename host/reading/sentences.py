"""People pause in mid-sentence, and the host may have acted on the head by then. So the rest is read as a
line of its own, and again with its head, in the game as that found it. This chooses between the two.
"""

from typing import NamedTuple

from ..game import commands as c
from ..game.state import State
from ..hearing.lines import Line
from ..language.requests import Holding, Request
from .chances import effect
from .mentions import has_a_word
from .scene import Moves, Scene
from .verdict import SURE, Reading

MOST_WORDS = 25


class Head(NamedTuple):
    """One person's sentence, as far as it has come."""

    line: Line
    scene: Scene  # in which it began
    made: Moves
    left: State  # if the game has moved on since, the sentence is over
    taken_back: Moves = ()


def grown(head: Head | None, part: Head) -> Head:
    """A second move begins a new sentence, unless it takes the first back."""
    if head is None or len(head.line.text.split()) > MOST_WORDS:
        return part
    head = head._replace(line=head.line.followed_by(part.line), left=part.left)
    if head.made and head.made[-1] != c.Undo() and part.made[:1] == (c.Undo(),):
        return head._replace(made=head.made[:-1] + part.made[1:], taken_back=head.made[-1:])
    return part if head.made and part.made else head._replace(made=head.made or part.made)


def what_it_adds(rest: Reading, whole: Reading, head: Head) -> Reading:
    """The reading of the rest, or else the moves that turn what has been made into what the whole means."""
    own = rest.options[0] if rest.verdict == "act" and not rest.waits else ()
    if not head.made and whole.options and isinstance(whole.options[0][0], Holding):
        return whole._replace(line=rest.line)  # "I've got a queen... so Dave drinks", with no queen up
    still_holds = own == (c.Undo(),) and whole.options[:1] == (head.made,)  # even if it is now in doubt
    if not (whole.verdict == "act" or still_holds) or _stands_alone(own, head.made, is_exact=rest.exact):
        return rest
    if effect((*head.made, *own), head.scene) == effect(whole.options[0], head.scene):
        return rest if own else Reading("ignore", rest.line)
    moves = _still_to_make(whole.options[0], head)
    if moves is None or (moves and moves == head.taken_back):
        return rest
    if head.made and not _is_one_sentence(whole, rest.line.text, moves, own, head.made[-1]):
        return rest
    if not moves:
        return Reading("ignore", rest.line)
    return whole._replace(line=rest.line, options=(moves,), weighed=() if head.made else whole.weighed)


def _stands_alone(own: Moves, made: Moves, *, is_exact: bool) -> bool:
    match made, own:
        case (), _:
            return bool(own) and is_exact
        case (c.Yes() | c.No() | Request(), *_), _:  # an answer stood for moves that its words do not show
            return True
        case (_, (c.Repair(), *_)) | (_, (c.Undo(), _, *_)):  # the rest puts the head right by itself
            return True
    return False


def _still_to_make(meant: Moves, head: Head) -> Moves | None:
    """None if more than the last move would have to go, or it would go for one that the rules forbid."""
    if (more := _beyond(head.made, meant, head.scene)) is not None:
        return more
    instead, (anew, scene) = _beyond(head.made[:-1], meant, head.scene), head.scene.past_any_undo(meant)
    return (c.Undo(), *instead) if instead and head.made[-1] != c.Undo() and scene.after(anew) else None


def _beyond(made: Moves, meant: Moves, scene: Scene) -> Moves | None:
    counts = (n for n in range(len(meant) + 1) if effect(meant[:n], scene) == effect(made, scene))
    return next((meant[count:] for count in counts), None)


def _is_one_sentence(whole: Reading, rest: str, moves: Moves, own: Moves, last: c.Command) -> bool:
    """Of two moves in a row the network sometimes loses one, which must not pass for a correction."""
    is_of_a_kind = all(isinstance(move, type(last) | c.Undo) for move in moves or own)
    if own and moves == (c.Undo(), *own):
        return is_of_a_kind and has_a_word("for_a_slip", whole.line.text)
    if own == (c.Undo(),) and not moves:
        return not has_a_word("for_a_slip", rest)
    if own and not moves and is_of_a_kind:  # it is said again, or else it is a second card
        return not isinstance(own[0], c.Flip | c.Show) or own == (last,)
    return is_of_a_kind or whole.chance >= SURE
