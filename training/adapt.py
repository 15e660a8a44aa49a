"""Teaches Whisper to write down a table's conversation. docs/training.md has the recipe."""

import argparse
import hashlib
import os
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import torch

import simulation
from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.whisper.convert import VOICE_LAYERS
from pyramid_host.hearing.whisper.features import encoder_input
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from simulation.tables import RANKS

from . import sentences
from .examples import Example, Examples, company
from .model import Adapter, Model, frozen_weights, new_adapter

BATCH, ROUND = 8, 320  # examples; a round is sorted by length, so that its batches need little padding
AT_ONCE = 2  # batches in a step, each on a thread of its own: small products do not spread well over cores
RATES = {"down": 3e-4, "up": 1e-3}
# Pulls the adapter towards Whisper as published. Without it, it learns its few thousand lines by heart.
DECAYS = {"encoder": 0.15, "decoder": 0.4}
SCHEDULE = (0, 0.02, 0.3, 1), (0.05, 1, 1, 0.02)  # the share of the rate, by the share of the work done
# Beyond this surprise an example counts for less and less: it may well be inaudible.
HOPELESS, HOPELESS_PER_TOKEN = 4.0, 0.6
EXACT_TIME = 0.4  # how much the right time counts, beside there being one at all
WHICH_RANK = (
    2.0  # how much more it counts to tell one rank from another, which makes no card likelier in talk
)
HIDDEN_WORDS = 0.12  # so that the decoder goes by the sound, and not by lines that it remembers


def main() -> None:
    args = _arguments()
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")  # one for each shape of product
    torch.set_num_threads(max(args.threads // AT_ONCE, 1))
    torch.manual_seed(0)
    name = f"whisper-{args.size}"
    folder, lines = store.fetch(name), sentences.read_lines(args.cases, args.transcript)
    adapter = (
        new_adapter(frozen_weights(folder)) if args.afresh else load(args.start or catalogue.adapter(name))
    )
    products = torch.bfloat16 if args.bfloat16 else torch.float32
    learner = Learner(folder, adapter, products, args.afresh or args.every_layer)
    progress = simulation.CACHE / f"adapter-{_recipe(args, adapter)}.pt"
    examples = Examples(args.audio, company(args.audio, lines, args.natural, args.plain))
    for first in range(learner.restore(progress) if progress.exists() else 0, args.examples, ROUND):
        share = args.rate * np.interp(first / args.examples, *SCHEDULE).item()
        with ThreadPoolExecutor(AT_ONCE) as threads:
            made = list(
                threads.map(examples.__getitem__, range(args.first + first, args.first + first + ROUND))
            )
        surprise = learner.learn(made, share)
        learner.keep(progress, first + ROUND)
        print(
            f"{first + ROUND} examples, {time.process_time() / 60:.1f} processor minutes: "
            f"surprise {surprise:.2f}",
            flush=True,
        )
    np.savez_compressed(args.out, **{key: half.detach().half().numpy() for key, half in adapter.items()})
    progress.unlink()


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
    parser.add_argument("--bfloat16", action="store_true", help="much faster, on processors that have it")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    return parser.parse_args()


class Learner:
    """The layers that voiceprints are taken from are usually left alone, so that their head stays valid."""

    def __init__(
        self, folder: Path, adapter: Adapter, products: torch.dtype, every_layer: bool = False
    ) -> None:
        kept = tuple(f"encoder.layers.{index}." for index in range(0 if every_layer else VOICE_LAYERS))
        self._adapter = {
            name: half.requires_grad_() for name, half in adapter.items() if not name.startswith(kept)
        }
        self._model, self._vocabulary = Model(folder, adapter, products), Vocabulary(folder)
        self._ranks = torch.tensor([self._vocabulary.encode(f" {rank}")[0] for rank in RANKS])
        groups = [
            {
                "params": [t for name, t in self._adapter.items() if fnmatch(name, f"{part}.*.{half}")],
                "weight_decay": decay,
                "usual_rate": rate,
            }
            for (part, decay), (half, rate) in product(DECAYS.items(), RATES.items())
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def learn(self, examples: list[Example], share_of_rate: float) -> float:
        """Returns the mean surprise."""
        for group in self._optimiser.param_groups:
            group["lr"] = group["usual_rate"] * share_of_rate
        examples = sorted(examples, key=lambda example: len(example.samples))
        batches = [examples[first : first + BATCH] for first in range(0, len(examples), BATCH)]
        steps = [batches[first : first + AT_ONCE] for first in range(0, len(batches), AT_ONCE)]
        Random(len(examples[0].samples)).shuffle(steps)
        with ThreadPoolExecutor(AT_ONCE) as threads:
            return np.mean([self._step(threads.map(self._gradients, step)) for step in steps]).item()

    def keep(self, path: Path, done: int) -> None:
        torch.save((done, self._adapter, self._optimiser.state_dict()), path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)

    def restore(self, path: Path) -> int:
        done, adapter, optimiser = torch.load(path)
        for name, half in adapter.items():
            self._adapter[name].data.copy_(half)
        self._optimiser.load_state_dict(optimiser)
        return done

    def _step(self, batches: Iterable[tuple[float, Sequence[torch.Tensor]]]) -> float:
        surprises, gradients = zip(*batches, strict=True)
        for half, *parts in zip(self._adapter.values(), *gradients, strict=True):
            half.grad = torch.stack(parts).mean(0)
        torch.nn.utils.clip_grad_norm_(self._adapter.values(), 1.0)
        self._optimiser.step()
        return np.mean(surprises).item()

    def _gradients(self, batch: list[Example]) -> tuple[float, Sequence[torch.Tensor]]:
        """With the mean surprise."""
        audio, bias = self._model.encode([encoder_input(example.samples) for example in batch])
        words = self._vocabulary
        prompts = [[*words.prompt(example.names), words.time(example.done)] for example in batch]
        texts = [tokens_of(example, words) for example in batch]
        each = self._surprises(self._model.logits(audio, bias, prompts, texts, HIDDEN_WORDS), texts)
        hopeless = HOPELESS + HOPELESS_PER_TOKEN * torch.tensor([len(text) for text in texts])
        loss = (torch.log1p(each / hopeless) * hopeless.sqrt()).mean()
        return each.mean().item(), torch.autograd.grad(loss, list(self._adapter.values()))

    def _surprises(self, logits: torch.Tensor, texts: list[list[int]]) -> torch.Tensor:
        tokens, times = torch.tensor(np.concatenate(texts)), self._vocabulary.times
        chances = logits.log_softmax(-1).gather(
            1, torch.cat([tokens[:, None], torch.tensor(times).expand(len(tokens), -1)], 1)
        )
        exact, any_time = chances[:, 0], chances[:, 1:].logsumexp(-1)
        each = -torch.where(tokens >= times.start, torch.lerp(any_time, exact, EXACT_TIME), exact)
        is_rank = tokens[:, None] == self._ranks
        each = each - WHICH_RANK * (logits[:, self._ranks].log_softmax(-1) * is_rank).sum(-1)
        return torch.stack([text.sum() for text in each.split(list(map(len, texts)))])


def tokens_of(example: Example, words: Vocabulary) -> list[int]:
    tokens = []
    for text, start, end in example.lines:
        tokens += [words.time(start), *words.encode(f" {text}".rstrip()), *([words.time(end)] if end else [])]
    return [*tokens, words.end]


def load(path: Path) -> Adapter:
    with np.load(path) as halves:
        return {name: torch.from_numpy(halves[name]).float() for name in halves}


def _recipe(args: argparse.Namespace, start: Adapter) -> str:
    """Progress made with other options, or from another start, is not gone on from."""
    digest = hashlib.sha256(repr(vars(args) | {"threads": 0}).encode())
    for half in start.values():
        digest.update(half.detach().numpy().tobytes())
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    main()
