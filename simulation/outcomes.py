"""Whether the host did what a case wanted."""

import re

from .cases import Case
from .tables import RANKS

_WHOSE_GIVE = re.compile(r" (on|from) [A-Z]\w*|\b[A-Z]\w* (?=proved|busted|shows)")


def outcome(case: Case, acts: list[str], *, asked: bool, natural: bool) -> str:
    """Right, wrong, asked or missed. In natural talk, commands that come to the same thing are the same."""
    answers = case.wanted.split(" | ")
    if not acts:
        return "right" if ("ask" if asked else "ignore") in answers else "asked" if asked else "missed"
    acts = _lists_joined(acts)
    if natural:
        wanted = [_effect(answer.split(" ; "), case.state) for answer in answers]
        if not _WHOSE_GIVE.search(case.wanted):
            acts = [_WHOSE_GIVE.sub("", act).replace("shows", "show") for act in acts]
        return "right" if _effect(acts, case.state) in wanted else "wrong"
    if acts == case.wanted.split(" ; "):
        return "right"
    # The beginning of a hand, or the first of two commands, does no harm: the rest can still be said.
    begun = " ; ".join(acts) + (" " if _is_list(acts[-1]) else " ; ")
    return "missed" if case.wanted.startswith(begun) else "wrong"


def _lists_joined(acts: list[str]) -> list[str]:
    """A hand may be taken a few cards at a time."""
    return [" ".join(acts)] if all(map(_is_list, acts)) else acts


def _is_list(command: str) -> bool:
    return set(command.split()) <= {*RANKS, "blank"}


def _effect(commands: list[str], state: str) -> list[str]:
    """What the commands come to for the tally, once corrections have been applied."""
    card_up = ["", *re.findall(r"flip (\w+)", state)][-1]
    done: list[str] = []
    for command in (_bare(command, card_up) for command in commands):
        merged = _merged(done[-1], command) if done else None
        if merged is None:
            done.append(command)
        else:
            done[-1:] = merged
    return done


def _bare(command: str, card_up: str) -> str:
    """Without suits or the answering player, and a shown card as its verdict."""
    match re.sub(r" of (clubs|diamonds|hearts|spades)", "", command).split():
        case [_, "calls", "bullshit"]:
            return "bullshit"
        case [_, "accepts"]:
            return "accept"
        case [_, "pass" | "passes"]:
            return "pass"
        case [*giver, "show" | "shows", rank]:
            return " ".join([*giver, "proved" if rank == card_up else "busted"])
        case words:
            return " ".join(words)


def _merged(first: str, second: str) -> list[str] | None:
    match first.split(), second.split():
        case (_, ["undo"]) if first != "undo":
            return []
        case ([_, "drinks"], ["no", player]):
            return [f"{player} drinks"]
        case (["flip", _], ["change", "to", rank]) | (["next", "card"], ["flip", rank]):
            return [f"flip {rank}"]
        case (["undo"], ["flip", rank]):
            return [f"change to {rank}"]
        case (["undo"], [player, "drinks"] | [_, "gives", player]):
            return [f"no {player}"]
    return None
