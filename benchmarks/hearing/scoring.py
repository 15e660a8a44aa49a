"""Counts the outcomes of a set of trials."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pyramid_host.audio.samples import RATE
from simulation.outcomes import outcome

from .conversations import counted
from .trials import Trial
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
        if trial.samples is not None:
            self.audio_seconds += len(trial.samples) / RATE
            self.processor_seconds += result.processor_seconds
        if trial.case.kind in ("round", "dialogue"):
            self._add_conversation(trial, result)
        else:
            self._add_saying(trial, result)

    def _add_conversation(self, trial: Trial, result: Result) -> None:
        counts = counted(trial.case, result)
        self.counts[trial.case.kind, trial.level].update(counts)
        if not counts["right"] or counts["named"] < 0.8 * counts["words"]:
            heard = "".join(f"\n    {who}: {text} => {v} {command}" for v, command, text, who in result.heard)
            self.mistakes.append(f"{trial.level}, {trial.source}:\n{trial.case.said}{heard}")

    def _add_saying(self, trial: Trial, result: Result) -> None:
        case = trial.case
        verdicts = Counter(verdict for verdict, *_ in result.heard)
        acts = [command for verdict, command, *_ in result.heard if verdict == "act"]
        found = outcome(case, acts, asked=verdicts["ask"] > 0, natural=self.natural)
        self.counts[case.kind, trial.level].update({"said": 1, found: 1, **verdicts})
        if found != "right":
            heard = "; ".join(
                f"{v} {command} ({text})" for v, command, text, _ in result.heard if command or text
            )
            where = f"{trial.level}, {trial.source}, after {case.state.rpartition(' ; ')[2]}"
            self.mistakes.append(f"{found:6} {case.said!r} -> {case.wanted} [{where}]: {heard}")

    def total(self, level: str, kinds: list[str] | None = None) -> Counter[str]:
        parts = (
            c for (kind, at), c in self.counts.items() if at == level and (kinds is None or kind in kinds)
        )
        return sum(parts, Counter())

    def size(self, kinds: list[str] | None = None) -> int:
        """The number of sayings."""
        return max((self.total(level, kinds)["said"] for _, level in self.counts), default=0)
