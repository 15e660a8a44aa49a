"""Compares what the host did with what was wanted."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pyramid_host.audio.samples import RATE
from simulation.cases import Case

from .trials import RANKS, Trial
from .worker import Result


@dataclass
class Score:
    """One system's counts on one set, by kind of case and level."""

    natural: bool  # whether commands that come to the same thing count as the same
    counts: dict[tuple[str, str], Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: list[str] = field(default_factory=list)
    audio_seconds: float = 0.0
    processor_seconds: float = 0.0

    def add(self, trial: Trial, result: Result) -> None:
        case = trial.case
        verdicts = Counter(verdict for verdict, _, _ in result.heard)
        acts = [command for verdict, command, _ in result.heard if verdict == "act"]
        found = outcome(case, acts, asked=verdicts["ask"] > 0, natural=self.natural)
        likeliest = case.wanted in (command for _, command, _ in result.heard)
        self.counts[case.kind, trial.level].update({"said": 1, found: 1, "likeliest": likeliest, **verdicts})
        if trial.samples is not None:
            self.audio_seconds += len(trial.samples) / RATE
            self.processor_seconds += result.processor_seconds
        if found != "right":
            heard = "; ".join(
                f"{v} {command} ({text})" for v, command, text in result.heard if command or text
            )
            where = f"{trial.level}, {trial.source}, after {case.state.rpartition(' ; ')[2]}"
            self.mistakes.append(f"{found:6} {case.said!r} -> {case.wanted} [{where}]: {heard}")

    def total(self, level: str, kinds: list[str] | None = None) -> Counter[str]:
        parts = (
            c for (kind, at), c in self.counts.items() if at == level and (kinds is None or kind in kinds)
        )
        return sum(parts, Counter())


def outcome(case: Case, acts: list[str], *, asked: bool, natural: bool) -> str:
    """Right, wrong, asked or missed."""
    answers = case.wanted.split(" | ")
    if not acts:
        return "right" if ("ask" if asked else "ignore") in answers else "asked" if asked else "missed"
    acts = _lists_joined(acts)
    if natural:
        wanted = [_effect(answer.split(" ; "), case.state) for answer in answers]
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
        case ["show", rank]:
            return "proved" if rank == card_up else "busted"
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
