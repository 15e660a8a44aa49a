"""What goes into reading a line, and what comes out."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ..game.commands import Command
from ..game.state import State
from ..language.phrases import Phrases
from .speakers.voiceprint import Voiceprint

if TYPE_CHECKING:
    from ..understanding.interpreter import Interpreter

Verdict = Literal["act", "ask", "ignore"]
Breath = tuple[Command, ...]  # one command, or several said without a pause


@dataclass(frozen=True)
class Situation:
    state: State
    phrases: Phrases
    addressed: bool = False  # by the word "host" or the space bar, so talk is less likely
    transcribe: bool = False  # only write down what is said
    speaker: int | None = None  # the seat of whoever spoke, if their voice is known
    typed: bool = False  # a typed line that the grammar has turned down
    interpreter: "Interpreter | None" = None  # works out what free wording means


@dataclass(frozen=True)
class Hearing:
    verdict: Verdict
    text: str
    options: tuple[Breath, ...] = ()  # the likeliest first; two when the question is "which?"
    start: float = 0.0  # seconds into the audio
    end: float = 0.0
    peak: float = 0.0  # the largest sample
    near_miss: bool = False  # ignored, but close to a command
    unclear: str = ""  # "card", "player" or "move", when someone plainly tried a move
    speaker: int | None = None  # a seat
    voice: Voiceprint | None = field(default=None, repr=False, compare=False)
