"""Teaches Whisper to write down a table's conversation. docs/training.md has the recipe."""

import argparse
import os
from fnmatch import fnmatch
from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch.utils.data import DataLoader

from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.whisper.convert import VOICE_LAYERS
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from simulation.tables import RANKS

from . import sentences
from .batches import Batch, batches_of, disguised
from .device import DEVICE
from .examples import Examples, company
from .model import Model
from .progress import Progress, progress_file

ROUND = 20  # batches that are made together, and after which progress is saved
RATES = {"down": 3e-4, "up": 1e-3}
# Pulls the adapter towards Whisper as published. Without it, it learns its real speech by heart.
DECAYS = {"encoder": 0.15, "decoder": 0.4}
SCHEDULE = (0, 0.02, 0.3, 1), (0.05, 1, 1, 0.02)  # the share of the rate, by the share of the work done
# Beyond this surprise an example counts for less and less: it may well be inaudible.
HOPELESS, HOPELESS_PER_TOKEN = 4.0, 0.6
EXACT_TIME = 0.4  # how much the right time counts, beside there being one at all
WHICH_RANK = 2.0  # how much more it counts to tell ranks apart, which makes no card likelier in talk
HIDDEN_WORDS = 0.12  # so that the decoder goes by the sound, and not by lines that it remembers


def main() -> None:
    args = _arguments()
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")  # one for each shape of product
    torch.manual_seed(0)
    name = f"whisper-{args.size}"
    folder, lines = store.fetch(name), sentences.read_lines(args.cases, args.transcript)
    start = None if args.afresh else args.start or catalogue.adapter(name)
    model, words, size = Model(folder, start), Vocabulary(folder), ROUND * args.batch
    learner = Learner(model, words, args.afresh or args.every_layer)
    recipe = vars(args) | {"workers": 0}, start and start.read_bytes()
    progress = Progress(progress_file("adapter.pt", recipe), learner.taught, learner.optimiser)
    examples = Examples(args.audio, company(args.audio, lines, args.natural, args.plain))

    def round_from(first: int) -> list[Batch]:
        return batches_of([examples[args.first + first + at] for at in range(size)], words, args.batch)

    firsts = range(progress.restore(0), args.examples, size)
    rounds = DataLoader(firsts, None, num_workers=args.workers, collate_fn=round_from)
    for first, batches in zip(firsts, rounds, strict=True):
        share = args.rate * np.interp(first / args.examples, *SCHEDULE).item()
        surprise = torch.stack([learner.learn(batch.to(DEVICE), share) for batch in batches]).mean()
        progress.keep(first + size)
        print(f"{first + size} examples: surprise {surprise:.2f}", flush=True)
    model.save(args.out)
    progress.forget()


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.adapt", description=__doc__)
    parser.add_argument("audio", type=Path, help="the hearing benchmark's recordings")
    parser.add_argument("transcript", type=Path, help="real people's sentences, for synthetic voices to say")
    parser.add_argument("--out", type=Path, required=True, help="the new adapter, as FILE.npz")
    parser.add_argument("--cases", type=Path, help="a table of practice cases, for more lines to say")
    parser.add_argument("--size", default="base")
    parser.add_argument("--examples", type=int, default=16_000)
    parser.add_argument("--first", type=int, default=0, help="the first example's number, to get new ones")
    parser.add_argument("--natural", type=int, default=125, help="people with Kokoro's voices")
    parser.add_argument("--plain", type=int, default=380, help="people with the quick synthetic voices")
    parser.add_argument("--rate", type=float, default=1.0, help="the share of the usual learning rate")
    parser.add_argument("--start", type=Path, help="the adapter to go on from (default: the shipped one)")
    parser.add_argument("--every-layer", action="store_true", help="also those that voiceprints come from")
    parser.add_argument(
        "--afresh", action="store_true", help="start from Whisper as published, and teach every layer"
    )
    parser.add_argument("--batch", type=int, default=16, help="examples in a step; a GPU wants 64")
    parser.add_argument("--workers", type=int, default=0, help="processes that make examples, for a GPU")
    return parser.parse_args()


class Learner:
    """The layers that voiceprints are taken from are usually left alone, so that their head stays valid."""

    def __init__(self, model: Model, words: Vocabulary, every_layer: bool) -> None:
        kept = tuple(f"encoder.layers.{index}." for index in range(0 if every_layer else VOICE_LAYERS))
        self.taught = {
            name: half.requires_grad_() for name, half in model.adapter.items() if not name.startswith(kept)
        }
        self._model, self._times = model, torch.tensor(words.times, device=DEVICE)
        self._ranks = torch.tensor([words.encode(f" {rank}")[0] for rank in RANKS], device=DEVICE)
        groups = [
            {
                "params": [t for name, t in self.taught.items() if fnmatch(name, f"{part}.*.{half}")],
                "weight_decay": decay,
                "usual_rate": rate,
            }
            for (part, decay), (half, rate) in product(DECAYS.items(), RATES.items())
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def learn(self, batch: Batch, share_of_rate: float) -> torch.Tensor:
        """Returns the mean surprise."""
        for group in self.optimiser.param_groups:
            group["lr"] = group["usual_rate"] * share_of_rate
        logits = self._model.logits(batch._replace(mel=disguised(batch.mel)), HIDDEN_WORDS)
        surprises, nothing = self._surprises(logits, batch.wanted), logits.new_zeros(len(batch.mel))
        each = nothing.index_add(0, batch.examples, surprises)
        lengths = nothing.index_add(0, batch.examples, torch.ones_like(surprises))
        hopeless = HOPELESS + HOPELESS_PER_TOKEN * lengths
        self.optimiser.zero_grad()
        (torch.log1p(each / hopeless) * hopeless.sqrt()).mean().backward()
        torch.nn.utils.clip_grad_norm_(self.taught.values(), 1.0)
        self.optimiser.step()
        return each.mean().detach()

    def _surprises(self, logits: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        others = (some.expand(len(wanted), -1) for some in (self._times, self._ranks))
        chances = logits.log_softmax(-1).gather(1, torch.cat([wanted[:, None], *others], 1))
        exact, times, ranks = chances.split([1, len(self._times), len(self._ranks)], 1)
        is_time, is_rank = wanted >= self._times[0], wanted[:, None] == self._ranks
        plain = torch.where(is_time, torch.lerp(times.logsumexp(-1), exact[:, 0], EXACT_TIME), exact[:, 0])
        return -plain - WHICH_RANK * (ranks.log_softmax(-1) * is_rank).sum(-1)


if __name__ == "__main__":
    main()
