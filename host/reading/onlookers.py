"""An onlooker's "she's got it" may be a guess. The giver's own word, straight afterwards, overrules it."""

from ..game import commands as c
from ..game.events import Settled
from ..hearing.lines import Line
from .scene import Scene
from .verdict import SURE, Read, Reading

MOST_LINES = 2  # of talk in between


def overruling(line: Line, scene: Scene, read: Read) -> Reading | None:
    rulings = [one for one in scene.just(Settled) if one.giver == line.speaker and not one.shown]
    if not rulings or line.speaker is None or scene.last_mover in (None, line.speaker):
        return None
    if scene.lines_of_talk > MOST_LINES or scene.state.challenges:
        return None
    earlier = scene.undone()._replace(before=None, earlier=(), last_mover=None, lines_of_talk=0)
    reading = read(line, earlier)
    match reading.options:
        case ((c.Show() | c.Proved() | c.Busted() as outcome,),) if reading.chance >= SURE and (
            later := earlier.after((outcome,))
        ):
            is_contrary = any(one.proved != rulings[0].proved for one in later.just(Settled))
            # Any other card that they name is likelier the next flip.
            if is_contrary and not (isinstance(outcome, c.Show) and rulings[0].proved):
                return reading._replace(options=((c.Undo(), outcome),))
    return None
