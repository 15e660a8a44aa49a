"""Commands that are for the host itself. They leave the game alone, and only a pause is saved."""

from dataclasses import dataclass
from typing import Literal

from ..game.cards import Card, Rank
from ..game.commands import Command, Number, Seat, command

Verbosity = Literal["brief", "normal", "chatty"]
ListenMode = Literal["open", "host", "push"]
Subject = Literal[  # a rule that can be explained
    "deal", "sideways", "looking", "calling", "pairs", "split", "passing", "everyone", "recall", "bus",
    "winning", "house",
]  # fmt: skip


@dataclass(frozen=True)
class Request(Command):
    pass


@command("cheap", rare=True, while_paused=True)
class Tell(Request):
    topic: Literal[
        "score", "repeat", "help", "rules", "recap", "card", "row", "turn", "cards", "next",
        "why", "stakes", "drinks", "unknown_rule", Subject,
    ]  # fmt: skip
    seat: Seat | None = None  # whose score, stakes or drink


@command(rare=True, while_paused=True)
class Count(Request):
    """Down from this many seconds."""

    number: Number


@command(rare=True)
class Pause(Request):
    pass


@command(while_paused=True)
class Resume(Request):
    pass


@command(rare=True, while_paused=True)
class AdjustVoice(Request):
    change: Literal["louder", "quieter", "slower", "faster"]


@command(rare=True, while_paused=True)
class SetVerbosity(Request):
    level: Verbosity


@command(rare=True, while_paused=True)
class SetListening(Request):
    mode: ListenMode


@command("cheap")
class Pick(Request):
    """The answer to "Ace or eight?" or "Jon or Don?"."""

    rank: Rank | None = None
    seat: Seat | None = None


@command(rare=True, while_paused=True)
class Introduce(Request):
    """The voice that says this is this player's."""

    name: str


@command()
class CorrectName(Request):
    """While the host meets the table: the name just given was misheard."""

    name: str


@command()
class Without(Request):
    """While the host meets the table: this player is not playing after all."""

    name: str


@command()
class Meet(Request):
    """Ends the introductions."""

    step: Literal["everyone", "same", "skip"]


@command()
class Holding(Request):
    """A giver claims a rank that is not up, so the host may have missed a card."""

    card: Card


@command("costly", rare=True, while_paused=True)
class RememberVoices(Request):
    pass


@command("costly", rare=True, while_paused=True)
class ForgetVoices(Request):
    pass
