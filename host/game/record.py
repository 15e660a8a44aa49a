"""What a game's awards are made from."""

from collections import Counter
from collections.abc import Sequence

from .state import Claim, GiveCount, Highlight, Record, State


def note_catch(record: Record, catch: Highlight) -> Record:
    caught = tuple(times + (seat == catch.giver) for seat, times in enumerate(record.caught))
    return record._replace(best_catch=_dearer(record.best_catch, catch), caught=caught)


def note_wrong_call(record: Record, call: Highlight) -> Record:
    return record._replace(worst_call=_dearer(record.worst_call, call))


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


def _dearer(best: Highlight | None, new: Highlight) -> Highlight:
    return new if best is None or new.amount > best.amount else best
