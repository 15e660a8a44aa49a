"""Teaches Whisper to hear a table at a party. Run: python -m training.adapt AUDIO_FOLDER"""

import argparse
import hashlib
import time
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.utils.data import DataLoader

import simulation
from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.whisper import features, vocabulary
from pyramid_host.hearing.whisper.features import encoder_input
from pyramid_host.hearing.whisper.vocabulary import Vocabulary

from . import sentences
from .examples import Example, Examples
from .model import Adapter, Model, frozen_weights, new_adapter

BATCH, ROUND = 10, 160  # examples; a round is sorted by length, so that its batches need little padding
RATES = {"down": 3e-4, "up": 1.2e-3}
SCHEDULE = (0, 0.02, 0.3, 1), (0.05, 1, 1, 0.02)  # the share of the rate, by the share of the work done
# Beyond this surprise an example counts for less and less: it may well be inaudible.
HOPELESS, HOPELESS_PER_TOKEN = 4.0, 0.6
_RECIPE = (
    "adapt.py",
    "examples.py",
    "model.py",
    "people.py",
    "rooms.py",
    "sentences.py",
    "voices.py",
    "wordings.toml",
)


def main() -> None:
    args = _arguments()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    name = f"whisper-{args.size}"
    folder, lines = store.fetch(name), sentences.natural_lines(args.cases)
    start = (
        new_adapter(frozen_weights(folder)) if args.afresh else _load(args.start or catalogue.adapter(name))
    )
    learner = Learner(folder, start, torch.bfloat16 if args.bfloat16 else torch.float32)
    progress = simulation.CACHE / f"adapter-{_recipe(args, lines, start)}.pt"
    done = learner.restore(progress) if progress.exists() else 0
    rounds = DataLoader(  # another process makes the examples meanwhile
        Examples(args.audio, lines, args.meeting),
        ROUND,
        sampler=range(args.first + done, args.first + args.examples),
        num_workers=1,
        collate_fn=list,
        multiprocessing_context="spawn",
    )
    for first, examples in zip(range(done, args.examples, ROUND), rounds, strict=True):
        surprises = learner.learn(examples, args.rate * np.interp(first / args.examples, *SCHEDULE).item())
        learner.keep(progress, first + ROUND)
        print(
            f"{first + ROUND} examples, {time.process_time() / 60:.1f} processor minutes: "
            f"surprise {np.mean(surprises):.2f}, median {np.median(surprises):.2f}",
            flush=True,
        )
    np.savez_compressed(args.out, **{key: half.detach().half().numpy() for key, half in start.items()})
    progress.unlink()


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="the hearing benchmark's recordings")
    parser.add_argument("--out", type=Path, required=True, help="the new adapter, as FILE.npz")
    parser.add_argument("--cases", type=Path, help="a table of practice cases, for more lines to say")
    parser.add_argument("--size", default="base")
    parser.add_argument("--examples", type=int, default=16_000)
    parser.add_argument("--first", type=int, default=0, help="the first example's number, to get new ones")
    parser.add_argument("--rate", type=float, default=1.0, help="the share of the usual learning rate")
    parser.add_argument("--meeting", type=float, default=0.05, help="the share of introductions")
    parser.add_argument("--start", type=Path, help="the adapter to go on from (default: the shipped one)")
    parser.add_argument("--afresh", action="store_true", help="start from Whisper as published")
    parser.add_argument("--bfloat16", action="store_true", help="twice as fast, on processors that have it")
    parser.add_argument("--threads", type=int, default=max(torch.get_num_threads() - 1, 1))
    return parser.parse_args()


class Learner:
    def __init__(self, folder: Path, adapter: Adapter, products: torch.dtype) -> None:
        self._adapter = {name: half.requires_grad_() for name, half in adapter.items()}
        self._model, self._vocabulary = Model(folder, self._adapter, products), Vocabulary(folder)
        halves = [{"params": [t for name, t in adapter.items() if name.endswith(half)]} for half in RATES]
        self._optimiser = torch.optim.Adam(halves, betas=(0.9, 0.98), fused=True)

    def learn(self, examples: list[Example], share_of_rate: float) -> list[float]:
        """Returns the surprise at each."""
        for group, rate in zip(self._optimiser.param_groups, RATES.values(), strict=True):
            group["lr"] = rate * share_of_rate
        examples = sorted(examples, key=lambda example: len(example.samples))
        batches = [examples[first : first + BATCH] for first in range(0, len(examples), BATCH)]
        Random(share_of_rate).shuffle(batches)
        return [surprise for batch in batches for surprise in self._step(batch)]

    def keep(self, path: Path, done: int) -> None:
        torch.save((done, self._adapter, self._optimiser.state_dict()), path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)

    def restore(self, path: Path) -> int:
        done, adapter, optimiser = torch.load(path)
        for name, half in adapter.items():
            self._adapter[name].data.copy_(half)
        self._optimiser.load_state_dict(optimiser)
        return done

    def _step(self, batch: list[Example]) -> list[float]:
        words = self._vocabulary
        texts = [[*words.encode(f" {example.text}".rstrip()), words.end] for example in batch]
        sounds = [encoder_input(example.samples) for example in batch]
        surprises = self._model.surprises(sounds, [words.prompt(example.names) for example in batch], texts)
        hopeless = HOPELESS + HOPELESS_PER_TOKEN * torch.tensor([len(text) for text in texts])
        self._optimiser.zero_grad()
        (torch.log1p(surprises / hopeless) * hopeless.sqrt()).mean().backward()
        torch.nn.utils.clip_grad_norm_(self._adapter.values(), 1.0)
        self._optimiser.step()
        return surprises.tolist()


def _load(path: Path) -> Adapter:
    with np.load(path) as halves:
        return {name: torch.from_numpy(halves[name]).float() for name in halves}


def _recipe(args: argparse.Namespace, lines: list[str], start: Adapter) -> str:
    """Progress made with other code, lines or options is not gone on from."""
    sources = [
        *(Path(__file__).with_name(name) for name in _RECIPE),
        *sorted(Path(simulation.__file__).parent.glob("*.py")),
        *(Path(module.__file__) for module in (features, vocabulary)),
    ]
    digest = hashlib.sha256(
        repr((args.size, args.examples, args.first, args.rate, args.meeting, lines)).encode()
    )
    for content in (*map(Path.read_bytes, sources), *(half.detach().numpy() for half in start.values())):
        digest.update(content.tobytes() if isinstance(content, np.ndarray) else content)
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    main()
