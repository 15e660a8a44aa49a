"""Everything that the host knows about a night, as one immutable value.

Named tuples, because resuming a night copies the state tens of thousands of times.
"""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from .cards import Card
from .layout import Layout, Slot
from .rules import MAX_PLAYERS, Care, Rules

# Any charge but a give. One that has "corrected" a tally is for nobody to drink now.
Penalty = Literal["wrong_call", "caught", "recall", "added", "corrected", "everyone", "bus"]


class Phase(StrEnum):
    DEALING = auto()
    CARD_UP = auto()
    BETWEEN_CARDS = auto()
    RECALL = auto()
    BUS = auto()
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

    def minus(self, other: "Tally") -> "Tally":
        return self.plus(-other.sips, -other.points)


class Drink(NamedTuple):
    """What a charge was for, so that a pass can be matched to it again after a repair."""

    kind: Literal["give", Penalty]
    id: int  # of the give, the give that was called, the claim, the seat, or else the addition


class Player(NamedTuple):
    name: str
    joined_as: str  # the name before any renaming
    presence: Presence = Presence.PLAYING
    for_points: bool = False
    game: Tally = Tally()
    night: Tally = Tally()
    last_sips: int = 0  # what passing would turn into points
    last_drink: Drink | None = None  # and what it was for
    remembered: tuple[Card, ...] = ()  # in the recall: the hand as they named it
    naming: tuple[Card, ...] = ()  # in the recall: the start of a list that comes card by card
    nicknames: tuple[str, ...] = ()


class Claim(NamedTuple):
    """One player's word that they hold the card that is up, this many times."""

    giver: int | None
    cards: int
    targets: tuple[int, ...]
    id: int  # that of its first give
    shown: bool = False
    turned: tuple[Card, ...] = ()  # the right cards so far, when they come one at a time


class OpenGive(NamedTuple):
    id: int
    claim: int  # index into State.claims
    seat: int
    sips: int
    challenged: bool = False


class Debt(NamedTuple):
    """A failed claim whose giver nobody has named yet."""

    claim: Claim
    amount: int
    challengers: tuple[int, ...]
    card: Card
    slot: Slot


class Ride(NamedTuple):
    """On the bus."""

    rider: int
    length: int  # of the row, with all that has been added
    cards: tuple[Card, ...] = ()

    @property
    def cards_left(self) -> int:
        return self.length - len(self.cards)


class Highlight(NamedTuple):
    amount: int
    challengers: tuple[int, ...]
    giver: int | None


class GiveCount(NamedTuple):
    giver: int
    seat: int
    times: int


class Record(NamedTuple):
    """What one game's awards are made from. It holds only the givers that were named."""

    catches: tuple[tuple[int, Highlight], ...] = ()  # each with its claim's id, in that order
    wrong_calls: tuple[tuple[int, Highlight], ...] = ()  # the same
    perfect_recalls: frozenset[int] = frozenset()
    given: tuple[GiveCount, ...] = ()  # by claims whose card the table has moved on from

    @property
    def caught(self) -> Counter[int]:
        """Bluffs, by seat."""
        return Counter(catch.giver for _, catch in self.catches if catch.giver is not None)


class Attendance(NamedTuple):
    some: frozenset[int] = frozenset()  # played at least one card
    every: frozenset[int] = frozenset(range(MAX_PLAYERS))  # missed none

    def with_only(self, present: frozenset[int]) -> "Attendance":
        return Attendance(self.some | present, self.every & present)


class State(NamedTuple):
    rulebook: tuple[Rules, ...]  # every game that can be played tonight
    care: Care
    players: tuple[Player, ...]
    rules: Rules
    layout: Layout
    water_minutes: int = 0  # between reminders; 0 for none
    games_started: int = 1
    phase: Phase = Phase.DEALING
    flipped: tuple[Card, ...] = ()
    doubted: Card | None = None  # a flip that waits for yes or no
    spares: int = 0
    discards: int = 0
    claims: tuple[Claim, ...] = ()
    gives: tuple[OpenGive, ...] = ()  # oldest first
    gives_made: int = 0
    additions_made: int = 0  # to a tally: by hand, for everyone, or on the bus
    challenges: tuple[int, ...] = ()  # claims, in the order called
    unsettled: bool = False  # a repair moved on from a challenge, whose outcome may still be told
    debts: tuple[Debt, ...] = ()  # several only after a repair
    held: tuple[OpenGive, ...] = ()  # this card's gives to players who have stepped away
    anyone_gave: bool = False  # in this deal
    last_charged: int | None = None  # who is meant by "I pass" when no give is open
    recall_queue: tuple[int, ...] = ()
    dealt_in: frozenset[int] = frozenset()  # played a card of this deal
    excused: frozenset[int] = frozenset()  # away, with a turn in the recall to come back to
    kept_hands: frozenset[int] = frozenset()  # sitting out, with their cards still on the table
    ride: Ride | None = None  # of this deal, also once it is over
    record: Record = Record()
    game_attendance: Attendance = Attendance()
    night_attendance: Attendance = Attendance()
    last_played: "State | None" = None  # the end of the latest earlier game in which a card was flipped

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.presence is Presence.PLAYING)

    @property
    def slot(self) -> Slot:
        """Where the card flipped last lies."""
        return self.layout.slots[len(self.flipped) - 1]

    @property
    def next_rules(self) -> Rules:
        """Of this game's next deal."""
        return next(rules for rules in self.rulebook if rules.game == self.rules.game)

    @property
    def turned_up(self) -> tuple[Card, ...]:
        """The pyramid's cards, then the bus's."""
        return self.flipped + self.ride.cards if self.ride else self.flipped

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

    @property
    def called_gives(self) -> tuple[OpenGive, ...]:
        """Of the claim that has to be shown next."""
        return tuple(give for give in self.gives if give.challenged and give.claim == self.challenges[0])

    @property
    def challengers(self) -> tuple[int, ...]:
        """Of the claim that has to be shown next."""
        return tuple(dict.fromkeys(give.seat for give in self.called_gives))

    @property
    def debt(self) -> Debt | None:
        return self.debts[0] if self.debts else None

    @property
    def remembered(self) -> tuple[Card, ...]:
        """By the player whose turn it is in the recall."""
        return self.players[self.recall_queue[0]].remembered if self.recall_queue else ()

    @property
    def naming(self) -> tuple[Card, ...]:
        return self.players[self.recall_queue[0]].naming if self.recall_queue else ()

    def is_spared(self, seat: int | None) -> bool:
        """Nobody is teased who has passed, reached a limit or chosen points. Family mode gives all points."""
        if seat is None:
            return False
        player = self.players[seat]
        return player.for_points or (player.night.points > 0 and not self.care.family)

    def claims_by(self, giver: int | None, among: Iterable[int]) -> list[int]:
        """Those that this player made. If none is known to be theirs, those whose giver was never named."""
        claims = [(index, self.claims[index].giver) for index in among]
        theirs = [index for index, by in claims if giver in (None, by)]
        return theirs or [i for i, by in claims if by is None and giver not in self.claims[i].targets]

    def settling(self, giver: int | None, give: int | None = None) -> "State":
        """With any challenge to this give, or else to this player, as the next to be shown."""
        called = [one.claim for one in self.gives if one.challenged and one.id == give]
        first = called or self.claims_by(giver, self.challenges)[:1]
        return self._replace(challenges=tuple(dict.fromkeys((*first, *self.challenges))))

    def with_player(self, seat: int, player: Player) -> "State":
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_claim(self, index: int, claim: Claim) -> "State":
        return self._replace(claims=(*self.claims[:index], claim, *self.claims[index + 1 :]))

    def without_give(self, gone: OpenGive) -> "State":
        return self._replace(gives=tuple(give for give in self.gives if give.id != gone.id))
