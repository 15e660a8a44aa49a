"""Everything that the host knows about a night, as one immutable value.

Named tuples, because resuming a night copies the state tens of thousands of times.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from .cards import Card
from .layout import Layout, Slot
from .rules import Care, Rules


class Phase(StrEnum):
    DEALING = auto()
    CARD_UP = auto()
    BETWEEN_CARDS = auto()
    RECALL = auto()
    DEAL_OVER = auto()
    GAME_OVER = auto()


class Presence(StrEnum):
    PLAYING = auto()
    SITTING_OUT = auto()
    LEFT = auto()


class Tally(NamedTuple):
    sips: int = 0
    points: int = 0

    @property
    def total(self) -> int:
        return self.sips + self.points

    def plus(self, sips: int, points: int) -> "Tally":
        return Tally(self.sips + sips, self.points + points)


class Player(NamedTuple):
    name: str
    presence: Presence = Presence.PLAYING
    for_points: bool = False
    game: Tally = Tally()
    night: Tally = Tally()
    last_sips: int = 0  # what passing would turn into points


class Claim(NamedTuple):
    """One player's word that they hold the card that is up, this many times."""

    giver: int | None
    cards: int
    targets: tuple[int, ...]
    shown: bool = False


class OpenGive(NamedTuple):
    id: int
    claim: int  # index into State.claims
    seat: int
    sips: int
    challenged: bool = False


class Debt(NamedTuple):
    """A failed claim whose giver nobody has named yet."""

    claim: int
    amount: int
    challengers: tuple[int, ...]


class Highlight(NamedTuple):
    amount: int
    challenger: int
    giver: int | None


class State(NamedTuple):
    rulebook: tuple[Rules, ...]  # every game that can be played tonight
    care: Care
    players: tuple[Player, ...]
    rules: Rules
    layout: Layout
    games_started: int = 1
    phase: Phase = Phase.DEALING
    flipped: tuple[Card, ...] = ()
    doubted: Card | None = None  # a flip that waits for yes or no
    spares: int = 0
    discards: int = 0
    claims: tuple[Claim, ...] = ()
    gives: tuple[OpenGive, ...] = ()  # oldest first
    gives_made: int = 0
    challenges: tuple[int, ...] = ()  # claims, in the order called
    debt: Debt | None = None
    last_charged: int | None = None  # who is meant by "I pass" when no give is open
    recall_queue: tuple[int, ...] = ()
    remembered: tuple[Card, ...] = ()
    best_catch: Highlight | None = None
    worst_call: Highlight | None = None
    perfect_recalls: frozenset[int] = frozenset()

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.presence is Presence.PLAYING)

    @property
    def slot(self) -> Slot:
        """Where the card flipped last lies."""
        return self.layout.slots[len(self.flipped) - 1]

    @property
    def cards_left(self) -> int:
        return len(self.layout.slots) - len(self.flipped)

    @property
    def unanswered(self) -> tuple[OpenGive, ...]:
        return tuple(give for give in self.gives if not give.challenged)

    @property
    def called_claim(self) -> Claim | None:
        """The claim that has to be shown next."""
        return self.claims[self.challenges[0]] if self.challenges else None

    def with_player(self, seat: int, player: Player) -> "State":
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_claim(self, index: int, claim: Claim) -> "State":
        return self._replace(claims=(*self.claims[:index], claim, *self.claims[index + 1 :]))

    def without_give(self, gone: OpenGive) -> "State":
        return self._replace(gives=tuple(give for give in self.gives if give.id != gone.id))
