"""Teaches the reader what the lines in training/talk mean, and writes what it learns to models/."""

import argparse
import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import platformdirs
import torch
from scipy.special import expit

from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from pyramid_host.reading.tokens import Tokeniser

from .balance import KEPT_BACK, fitted_balance
from .lessons import BATCH, Lesson, Lessons, vocabulary_of
from .lines import MISHEARD, phrase_card, read_lines, real_talk, written_lines
from .made_up import made_up
from .model import Model
from .table_talk import write_table_talk

STEPS, RATE = 12_000, 2e-3  # afresh
FURTHER_STEPS, FURTHER_RATE = 400, 3e-4
SAVE_EVERY = 200  # steps
PAIRS_RATE = 0.1  # at RATE


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reading", description=__doc__)
    parser.add_argument("--talk", type=Path, help="a transcript of real talk, a line each as 'Name: words'")
    parser.add_argument("--afresh", action="store_true", help="start from MiniLM, not from today's adapter")
    parser.add_argument(
        "--steps", type=int, help=f"of {BATCH} lines each ({FURTHER_STEPS}, or {STEPS} afresh)"
    )
    parser.add_argument("--rate", type=float, help=f"the learning rate ({FURTHER_RATE}, or {RATE} afresh)")
    parser.add_argument("--output", type=Path, default=catalogue.adapter("minilm"))
    options = parser.parse_args()
    steps = options.steps or (STEPS if options.afresh else FURTHER_STEPS)
    rate = options.rate or (RATE if options.afresh else FURTHER_RATE)

    written = written_lines()
    write_table_talk(
        written, Vocabulary(store.fetch("whisper-base")), options.output.with_name("table-talk.npz")
    )
    own = [*written, *read_lines(MISHEARD), *phrase_card(), *made_up(Random(0))]
    talk = real_talk(options.talk) if options.talk else []
    lines, folder = own + talk[:-KEPT_BACK], store.fetch("minilm")
    torch.manual_seed(0)
    model = Model(folder, vocabulary_of(lines))
    known = set() if options.afresh else model.start_from(catalogue.adapter("minilm"))
    recipe = hashlib.sha256(repr(([line.checksum for line in lines], sorted(known), options)).encode())
    for source in sorted(Path(__file__).parent.glob("*.*")):
        recipe.update(source.read_bytes())
    progress = platformdirs.user_cache_path("pyramid-host-training") / f"reader-{recipe.hexdigest()[:12]}.pt"
    train(model, Lessons(lines, Tokeniser(folder), known), steps, rate, progress)
    if options.talk:
        model.balance = fitted_balance(model, Tokeniser(folder), talk[-KEPT_BACK:])
    model.save(options.output, {line.checksum for line in own})
    progress.unlink(missing_ok=True)


def train(model: Model, lessons: Lessons, steps: int, rate: float, progress: Path) -> None:
    optimiser = torch.optim.AdamW(model.learnt.values(), rate, (0.9, 0.98), weight_decay=0.0, fused=True)
    done, recent = 0, []
    if progress.exists():
        done, learnt, momentum, lessons.difficulty, model.word_pairs = torch.load(
            progress, weights_only=False
        )
        for name, weight in learnt.items():
            model.learnt[name].data.copy_(weight)
        optimiser.load_state_dict(momentum)
    for step, batch in zip(range(done + 1, steps + 1), lessons.batches(seed=done), strict=False):
        optimiser.param_groups[0]["lr"] = rate * min(step / 60, 1 - step / (steps + 1))
        lessons.mark(batch, surprises := learn(model, optimiser, batch))
        recent += surprises
        if step % SAVE_EVERY == 0:
            progress.parent.mkdir(parents=True, exist_ok=True)
            torch.save(
                (step, model.learnt, optimiser.state_dict(), lessons.difficulty, model.word_pairs),
                progress.with_suffix(".new"),
            )
            progress.with_suffix(".new").replace(progress)
            print(f"step {step} of {steps}: loss {sum(recent) / len(recent):.3f}", flush=True)
            recent.clear()


def learn(model: Model, optimiser: torch.optim.Optimizer, batch: Sequence[Lesson]) -> list[float]:
    """Returns each line's loss."""
    prompts = [lesson.tokens for lesson in batch]
    surprises = model.surprises(prompts, [lesson.meaning for lesson in batch], model.encoded(prompts)).sum(1)
    optimiser.zero_grad()
    surprises.mean().backward()
    torch.nn.utils.clip_grad_norm_(model.learnt.values(), 1.0)
    optimiser.step()
    learn_word_pairs(model.word_pairs, batch, PAIRS_RATE * optimiser.param_groups[0]["lr"] / RATE)
    return surprises.tolist()


def learn_word_pairs(weights: np.ndarray, batch: Sequence[Lesson], rate: float) -> None:
    """Logistic regression, apart from the network, so that the two make different mistakes."""
    for lesson in batch:
        weights[lesson.places] += rate * (bool(lesson.meaning) - expit(weights[lesson.places].sum()))


if __name__ == "__main__":
    main()
