"""Teaches the reader what the lines in training/talk mean, and writes what it learns to models/."""

import argparse
import gc
from itertools import chain, islice
from pathlib import Path

import torch
from torch.utils.data import DataLoader

from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from pyramid_host.reading.tokens import Tokeniser
from pyramid_host.reading.word_pairs import kinds_of, places
from training.device import DEVICE
from training.progress import Progress, progress_file

from .balance import KEPT_BACK, fit_balance
from .batches import Batch, Batches
from .lessons import Lessons, vocabulary_of
from .lines import real_talk, written_lines
from .made_up import own_lines
from .model import Model
from .table_talk import write_table_talk
from .word_pairs import Table, kinds_in

STEPS, RATE = 40_000, 1.5e-3  # afresh
FURTHER_STEPS, FURTHER_RATE = 400, 3e-4
SAVE_EVERY = 200  # steps
PAIRS_STEPS = 400  # at the least


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reading", description=__doc__)
    parser.add_argument("--talk", type=Path, help="a transcript of real talk, a line each as 'Name: words'")
    parser.add_argument("--afresh", action="store_true", help="start from MiniLM, not from today's adapter")
    parser.add_argument("--steps", type=int, help=f"{FURTHER_STEPS}, or {STEPS} afresh")
    parser.add_argument("--batch", type=int, default=32, help="lines in a step; a GPU wants 384")
    parser.add_argument(
        "--workers", type=int, default=0, help="processes that make them; a GPU wants a dozen"
    )
    parser.add_argument("--rate", type=float, help=f"the learning rate ({FURTHER_RATE}, or {RATE} afresh)")
    options = parser.parse_args()
    steps = options.steps or (STEPS if options.afresh else FURTHER_STEPS)
    rate = options.rate or (RATE if options.afresh else FURTHER_RATE)

    write_table_talk(
        written_lines(), Vocabulary(store.fetch("whisper-base")), catalogue.adapter("table-talk")
    )
    own, talk = own_lines(), real_talk(options.talk) if options.talk else []
    lines, folder = own + talk[:-KEPT_BACK], store.fetch("minilm")
    torch.manual_seed(0)
    model, pairs = Model(folder, vocabulary_of(lines)), Table(kinds_in(own), catalogue.adapter("word-pairs"))
    known = set() if options.afresh else model.start_from(catalogue.adapter("minilm"))
    progress = progress_file("reader.pt", ([line.checksum for line in lines], sorted(known), options))
    train(
        model,
        lessons := Lessons(lines, Tokeniser(folder), known),
        options.batch,
        options.workers,
        steps,
        rate,
        progress,
    )
    for lesson in chain.from_iterable(islice(lessons.batches(32, seed=steps), max(steps, PAIRS_STEPS))):
        pairs.learn(places(lesson.prompt), kinds_of(lesson.meaning))
    model.save(catalogue.adapter("minilm"), {line.checksum for line in own})
    pairs.save(catalogue.adapter("word-pairs"))
    if options.talk:
        fit_balance(talk[-KEPT_BACK:])
    progress.unlink(missing_ok=True)


def train(
    model: Model, lessons: Lessons, size: int, workers: int, steps: int, rate: float, path: Path
) -> None:
    optimiser = torch.optim.AdamW(model.learnt.values(), rate, (0.9, 0.98), weight_decay=0.0, fused=True)
    progress, recent = Progress(path, model.learnt, optimiser), []
    done, lessons.difficulty[:] = progress.restore((0, lessons.difficulty))
    gc.freeze()  # or each collection would go through all the lines, in every process
    batches = DataLoader(Batches(lessons, model.vocabulary, size, seed=done), None, num_workers=workers)
    for step, (chosen, batch) in zip(range(done + 1, steps + 1), batches, strict=False):
        optimiser.param_groups[0]["lr"] = rate * min(step / 60, 1 - step / (steps + 1))
        surprises = learn(model, optimiser, batch.to(DEVICE))
        lessons.mark(chosen, surprises)
        recent += surprises.tolist()
        if step % SAVE_EVERY == 0:
            progress.keep((step, lessons.difficulty))
            print(f"step {step} of {steps}: loss {sum(recent) / len(recent):.3f}", flush=True)
            recent.clear()


def learn(model: Model, optimiser: torch.optim.Optimizer, batch: Batch) -> torch.Tensor:
    """Returns each line's loss."""
    surprises = model.surprises(batch)
    optimiser.zero_grad()
    surprises.mean().backward()
    torch.nn.utils.clip_grad_norm_(model.learnt.values(), 1.0)
    optimiser.step()
    return surprises.detach().cpu()


if __name__ == "__main__":
    main()
