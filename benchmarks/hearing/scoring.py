"""Compares reactions with what was meant, and lays the counts out as a table and a chart."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pyramid_host.audio.samples import RATE

from .scenes import LEVELS, Reaction, Scene

TARGETS = {"commands": (97, 92, 80), "real words": (92, 85, 72)}


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    right_by: Counter[tuple[str, bool]] = field(default_factory=Counter)  # by noise and by voice
    end_pointing: list[float] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    hours: float = 0.0
    processor_seconds: float = 0.0

    def add(self, scene: Scene, reactions: Sequence[Reaction], processor_seconds: float) -> None:
        self.hours += len(scene.samples) / RATE / 3600
        self.processor_seconds += processor_seconds
        for trial in scene.trials:
            saying = trial.saying
            own = [reaction for reaction in reactions if scene.trial_at(reaction.at) is trial]
            acts = tuple(
                command for reaction in own if reaction.verdict == "act" for command in reaction.commands
            )
            asks = sum(reaction.verdict == "ask" for reaction in own)
            if saying.meant:
                wrong = not set(acts) <= set(saying.meant) or len(acts) > len(saying.meant)
                outcome = (
                    "right" if acts == saying.meant else "wrong" if wrong else "asked" if asks else "missed"
                )
                self.counts.update(["said", outcome])
                self.right_by.update(
                    (key, outcome == "right") for key in (scene.noise, saying.voice.split("-")[0])
                )
                self.end_pointing += [own[-1].decided - trial.end] if outcome == "right" else []
            else:
                outcome = "false" if own else "right"
                self.counts.update({"talk": 1, "false": len(own) - asks, "needless": asks})
            if outcome != "right":
                heard = [(reaction.verdict, *reaction.commands) for reaction in own]
                self.mistakes.append(
                    f"{outcome} {scene.noise} {saying.voice} [{saying.moment.state}] {saying.text!r} {heard}"
                )

    def percent(self, outcome: str) -> float:
        return 100 * self.counts[outcome] / self.counts["said"]


Scores = dict[str, dict[str, Score]]  # by system, then by set


def table(scores: Scores) -> str:
    first = next(iter(scores.values()))
    lines = ["| | " + " | ".join(scores) + " |", "|---" * (len(scores) + 1) + "|"]
    for name, size in first.items():
        cells = [by_set.get(name) for by_set in scores.values()]
        if size.counts["said"]:
            shown = [
                f"{s.percent('right'):.1f} / {s.percent('wrong'):.1f} / {s.percent('asked'):.0f}" if s else ""
                for s in cells
            ]
            lines.append(
                f"| {name} ({size.counts['said']}): right / wrong / asked, % | {' | '.join(shown)} |"
            )
        if size.counts["talk"]:
            shown = [
                f"{s.counts['false']} / {s.counts['needless']} in {s.hours:.2f} h" if s else "" for s in cells
            ]
            lines.append(f"| {name}: false actions / questions | {' | '.join(shown)} |")
    loads = [
        sum(s.processor_seconds for s in sets.values()) / sum(s.hours for s in sets.values()) / 36
        for sets in scores.values()
    ]
    return "\n".join([*lines, f"| One core's load, % | {' | '.join(f'{load:.0f}' for load in loads)} |"])


def details(by_set: dict[str, Score]) -> str:
    lines = []
    for name, score in by_set.items():
        if score.end_pointing:
            waited = statistics.median(score.end_pointing)
            keys = sorted({key for key, _ in score.right_by}) if name.startswith("commands") else []
            shares = [
                f"{key} {score.right_by[key, True]}/{score.right_by[key, True] + score.right_by[key, False]}"
                for key in keys
            ]
            lines.append(f"{name}: end-pointing {waited:.2f} s; {', '.join(shares)}")
        else:
            lines.append(f"{name}: {score.processor_seconds / score.hours / 36:.0f}% of a core")
    return "\n".join(lines)


def chart(scores: Scores, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.8), layout="constrained")
    titles = ("Whole commands, synthetic voices", "Lone words, real people")
    for axes, (kind, targets), title in zip(
        figure.subplots(1, 2, sharey=True), TARGETS.items(), titles, strict=True
    ):
        for system, by_set in scores.items():
            axes.plot(
                list(LEVELS),
                [by_set[f"{kind}, {level}"].percent("right") for level in LEVELS],
                "o-",
                label=system,
            )
        axes.plot(list(LEVELS), targets, ":", color="grey", label="target")
        axes.set(title=title, ylim=(0, 103), xlabel="speech over noise")
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("acted on rightly, first time (%)")
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(path, dpi=110)
