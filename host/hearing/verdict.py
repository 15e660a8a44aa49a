"""What goes into hearing an utterance, and what comes out."""

from dataclasses import dataclass
from typing import Literal

from ..game.commands import Command
from ..game.state import State
from ..language.phrases import Phrases

Verdict = Literal["act", "ask", "ignore"]
Breath = tuple[Command, ...]  # one command, or several said without a pause


@dataclass(frozen=True)
class Situation:
    state: State
    phrases: Phrases
    addressed: bool = False  # by the word "host" or the space bar, so talk is less likely
    transcribe: bool = False  # write down what is no command, for the sound check


@dataclass(frozen=True)
class Hearing:
    verdict: Verdict
    text: str
    options: tuple[Breath, ...] = ()  # the likeliest first; two when the question is "which?"
    start: float = 0.0  # seconds into the audio
    end: float = 0.0
    peak: float = 0.0  # the largest sample
    near_miss: bool = False  # ignored, but close to a command
