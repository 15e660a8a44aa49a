"""Lays the scores out as Markdown tables and a chart."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from simulation.mixing import LEVELS

from .conversations import PACES
from .scoring import Score
from .trials import SETS

Scores = dict[str, dict[str, Score]]  # by set, then by system

_CONVERSATIONS = {"games": "Whole games", "asides": "Games with side talk", "recalls": "Hands, card by card"}
_CHARTED = ("commands", "words", "recall")


def tables(scores: Scores) -> Iterator[str]:
    scores = dict(scores)
    for name, title in _CONVERSATIONS.items():
        if name in scores:
            yield _games_table(title, scores.pop(name))
    if "dialogues" in scores:
        yield _dialogues_table(scores.pop("dialogues"))
    if rows := [row for name in scores if name in SETS for row in _command_rows(name, scores[name])]:
        yield _table(["Right / wrong, %", "", *map(_capital, LEVELS)], rows)
    if "near-misses" in scores:
        rows = [
            [system, *(f"{c['wrong']} / {c['asked']}" for c in map(score.total, LEVELS))]
            for system, score in scores["near-misses"].items()
        ]
        said = _first(scores["near-misses"]).size()
        yield _table([f"Near misses ({said}): acted on / asked about", *map(_capital, LEVELS)], rows)
    if "chatter" in scores:
        yield _chatter_table(scores["chatter"])
    yield from (_talk_table(name, by_system) for name, by_system in scores.items() if name not in SETS)


def _games_table(heading: str, by_system: dict[str, Score]) -> str:
    measures = {
        "Rounds right, %": ("right", "rounds"),
        "Wrong moves, per 100 true ones": ("wrong", "moves"),
        "Words written, %": ("written", "words"),
        "... under the right name": ("named", "words"),
    }
    paces = ("typed", *PACES)
    rows = [
        [
            title,
            system,
            *(f"{100 * c[part] / c[whole]:.0f}" if c[whole] else "" for c in map(score.total, paces)),
        ]
        for title, (part, whole) in measures.items()
        for system, score in by_system.items()
    ]
    return _table([heading, "", *map(_capital, paces)], rows)


def _dialogues_table(by_system: dict[str, Score]) -> str:
    rows = []
    for system, score in by_system.items():
        c = score.total("party")
        shares = (
            c["written"] / c["words"],
            (c["wrote"] - c["written"]) / c["words"],
            score.processor_seconds / score.audio_seconds,
        )
        rows.append([system, *(f"{100 * share:.0f}" for share in shares), str(c["acts"])])
    return _table(
        ["Real dialogues, with music", "Words written, %", "Other words, %", "% of a core", "Acted on"], rows
    )


def _command_rows(name: str, by_system: dict[str, Score]) -> Iterator[list[str]]:
    if name in ("near-misses", "chatter"):
        return
    title = f"{SETS[name].title} ({_first(by_system).size()})"
    for system, score in by_system.items():
        yield [title, system, *(_shares(score.total(level), "right", "wrong") for level in LEVELS)]
        title = ""


def _chatter_table(by_system: dict[str, Score]) -> str:
    rows = []
    for system, score in by_system.items():
        counts, hours = score.total("alone"), score.audio_seconds / 3600
        rates = [f"{counts[verdict] / hours:.0f}" for verdict in ("act", "ask")]
        rows.append([system, *rates, f"{100 * score.processor_seconds / score.audio_seconds:.0f}"])
    title = f"Chatter and music ({_first(by_system).audio_seconds / 60:.0f} minutes)"
    return _table([title, "False actions an hour", "Questions an hour", "% of a core"], rows)


def _talk_table(name: str, by_system: dict[str, Score]) -> str:
    levels, first = ["typed", *LEVELS], _first(by_system)
    moves = sorted({kind for kind, _ in first.counts} - {"talk"})

    def row(title: str, kinds: list[str], outcome: str) -> list[str]:
        cells = [
            " / ".join(_shares(s.total(at, kinds), outcome) for s in by_system.values()) for at in levels
        ]
        return [f"{title} ({first.size(kinds)})", *cells]

    rows = [
        row("Moves right", moves, "right"),
        row("Moves asked about", moves, "asked"),
        row("Moves taken wrongly", moves, "wrong"),
        row("Talk acted on", ["talk"], "wrong"),
        row("Talk asked about", ["talk"], "asked"),
        *(row(f"Right: {kind}", [kind], "right") for kind in moves),
    ]
    return _table([f"{Path(name).name}, %: {' / '.join(by_system)}", *map(_capital, levels)], rows)


def _shares(counts: Counter[str], *outcomes: str) -> str:
    return " / ".join(
        f"{100 * counts[outcome] / counts['said']:.1f}" for outcome in outcomes if counts["said"]
    )


def _first(by_system: dict[str, Score]) -> Score:
    return next(iter(by_system.values()))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _table(heading: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (heading, ["---"] * len(heading), *rows))


def chart(scores: Scores, path: Path) -> None:
    from matplotlib.figure import Figure

    names = [name for name in _CHARTED if name in scores]
    figure = Figure(figsize=(2.8 * len(names), 3.6), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(names), sharey=True, squeeze=False)[0], names, strict=True):
        for system, score in scores[name].items():
            totals = [
                score.total(level, [kind for kind, _ in score.counts if kind != "talk"]) for level in LEVELS
            ]
            axes.plot(list(LEVELS), [100 * c["right"] / c["said"] for c in totals], "o-", label=system)
        axes.set_title(SETS[name].title, fontsize=10)
        axes.set(ylim=(0, 103), xlabel="speech over noise")
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("acted on rightly, first time (%)")
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False
    )
    figure.savefig(path, dpi=110)
