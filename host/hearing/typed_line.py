"""A typed line is judged as a spoken one is, but its words are certain."""

from .standing import is_canonical, standing
from .verdict import Hearing, Situation

_CERTAIN = 20.0  # log-odds


def reconsidered(exact: Hearing, situation: Situation) -> Hearing:
    """The grammar's reading, unless it has none that the rules allow and the model of meaning has one."""
    if exact.verdict == "act" and is_canonical(exact.text, exact.options[0], situation.state):
        return exact

    from .lines import Candidate
    from .policy import judge  # slow to import, and canonical play does without

    loose = judge([Candidate(exact.text, _CERTAIN, free=True)], situation)
    allowed = loose.verdict == "act" and standing(loose.options[0], situation) != "forbidden"
    if allowed or exact.verdict == "ignore":
        return Hearing(loose.verdict, exact.text, loose.options, unclear=loose.unclear)
    return exact
