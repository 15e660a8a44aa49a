"""Teaches Whisper to hear this game at a party. Run: python -m training.adapt AUDIO_FOLDER"""

import argparse
import os
import pickle
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.hearing.material import CACHE, Material
from pyramid_host.downloads import store
from pyramid_host.hearing.whisper.features import encoder_input
from pyramid_host.hearing.whisper.vocabulary import Vocabulary

from . import people
from .examples import Example, Examples
from .model import Adapter, Model, frozen_weights, new_adapter

BATCH, ROUND = 8, 96  # examples; a round is sorted by length, so that its batches need little padding
RATES = {"down": 4e-4, "up": 1.6e-3}
SCHEDULE = (0, 0.015, 0.35, 1), (0.05, 1, 1, 0.02)  # the share of the rate, by the share of the work done
HOPELESS = 5.0  # beyond this surprise an example counts for less and less: it may well be inaudible


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="the hearing benchmark's recordings")
    parser.add_argument("--size", default="base")
    parser.add_argument("--examples", type=int, default=12_000)
    parser.add_argument("--out", type=Path, help="default: models/whisper-SIZE.npz")
    parser.add_argument("--resume-at", type=int, default=0, metavar="EXAMPLES", help="go on from --out")
    args = parser.parse_args()
    args.out = args.out or Path(__file__).parents[1] / "models" / f"whisper-{args.size}.npz"

    people.passages(Material(args.audio, "tune"))  # once, and not in every worker
    torch.manual_seed(0)
    adapter = new_adapter(frozen_weights(store.fetch(f"whisper-{args.size}")))
    if args.resume_at:
        adapter = {name: torch.from_numpy(half).float() for name, half in np.load(args.out).items()}
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    rounds_begun = torch.multiprocessing.get_context("spawn").Value("i", args.resume_at // ROUND)
    # One thread each and no locks on the shared adapter is quicker than one process with all the threads.
    torch.multiprocessing.spawn(_work, (args, adapter, rounds_begun), min(os.cpu_count() or 1, 4))
    _save(adapter, args.out)


def _work(worker: int, args: argparse.Namespace, shared: Adapter, rounds_begun: Any) -> None:
    torch.set_num_threads(1)
    folder = store.fetch(f"whisper-{args.size}")
    adapter = {name: tensor.detach().requires_grad_() for name, tensor in shared.items()}
    model, vocabulary = Model(folder, frozen_weights(folder), adapter), Vocabulary(folder)
    halves = [{"params": [t for name, t in adapter.items() if name.endswith(half)]} for half in RATES]
    optimiser = torch.optim.Adam(halves, betas=(0.9, 0.98), fused=True)
    for done, examples in _rounds(args, worker, rounds_begun):
        for group, rate in zip(optimiser.param_groups, RATES.values(), strict=True):
            group["lr"] = rate * float(np.interp(done, *SCHEDULE))
        seen = []
        for first in random.sample(range(0, ROUND, BATCH), ROUND // BATCH):
            batch = examples[first : first + BATCH]
            surprises = model.surprises(
                [encoder_input(example.samples) for example in batch],
                [vocabulary.prompt(example.names) for example in batch],
                [[*vocabulary.encode(f" {example.text}".rstrip()), vocabulary.end] for example in batch],
            )
            optimiser.zero_grad()
            torch.log1p(surprises / HOPELESS).mean().backward()
            torch.nn.utils.clip_grad_norm_(adapter.values(), 1.0)
            optimiser.step()
            seen += surprises.tolist()
        print(f"{done:.1%}: surprise {np.mean(seen):.2f}, median {np.median(seen):.2f}", flush=True)
        if worker == 0:
            _save(adapter, args.out)


def _rounds(
    args: argparse.Namespace, worker: int, rounds_begun: Any
) -> Iterator[tuple[float, list[Example]]]:
    """The examples are kept for the next size. Delete them after changing how they are made."""
    supply = Examples(args.audio, seed=args.resume_at + worker)
    while True:
        with rounds_begun.get_lock():
            number, rounds_begun.value = rounds_begun.value, rounds_begun.value + 1
        if number * ROUND >= args.examples:
            return
        kept = CACHE / f"examples-{number}.pickle"
        if not kept.exists():
            examples = sorted((supply.draw() for _ in range(ROUND)), key=lambda example: len(example.samples))
            kept.write_bytes(pickle.dumps(examples))
        yield number * ROUND / args.examples, pickle.loads(kept.read_bytes())


def _save(adapter: Adapter, path: Path) -> None:
    draft = path.with_suffix(".draft.npz")
    np.savez_compressed(draft, **{name: t.detach().numpy().astype(np.float16) for name, t in adapter.items()})
    draft.replace(path)


if __name__ == "__main__":
    main()
