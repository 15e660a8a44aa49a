"""What a game's awards are made from."""

from collections import Counter
from collections.abc import Sequence

from .state import Claim, GiveCount, Highlight, Record, State


def note_catch(record: Record, claim: Claim, catch: Highlight) -> Record:
    return record._replace(catches=_in_order(*record.catches, (claim.id, catch)))


def note_wrong_call(record: Record, claim: Claim, call: Highlight) -> Record:
    return record._replace(wrong_calls=_in_order(*record.wrong_calls, (claim.id, call)))


def count_gives(record: Record, claims: Sequence[Claim]) -> Record:
    new = [(claim.giver, seat) for claim in claims if claim.giver is not None for seat in claim.targets]
    if not new:
        return record
    counts = {given[:2]: given for given in record.given}
    for pair, times in Counter(new).items():
        counts[pair] = GiveCount(*pair, times + (counts[pair].times if pair in counts else 0))
    return record._replace(given=tuple(counts.values()))


def gives_between(state: State) -> list[GiveCount]:
    """In this game, the most frequent first."""
    return sorted(count_gives(state.record, state.claims).given, key=lambda given: -given.times)


def _in_order(*noted: tuple[int, Highlight]) -> tuple[tuple[int, Highlight], ...]:
    """Of the claims, and not of the noting: after a repair, an early bluff's giver may be named last."""
    return tuple(sorted(noted, key=lambda one: one[0]))
