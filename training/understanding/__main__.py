"""Teaches the host what the lines in training/talk mean, and writes what it learns to models/."""

import argparse
import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import platformdirs
import torch
from torch.nn import functional as F

from pyramid_host.downloads import catalogue, store
from pyramid_host.hearing.whisper.vocabulary import Vocabulary
from pyramid_host.understanding.patterns import NO_PLAYER, TALK
from pyramid_host.understanding.tokens import Tokeniser

from .habits import write_habits
from .lessons import BATCH, Lesson, Lessons
from .lines import MISHEARD, Line, read_lines, written_lines
from .model import Model
from .word_pairs import EXAMPLES_OF_A_LINE, write_word_pairs

STEPS = 6000
RATE = 3e-3
LEAST_LINES = 4  # of a pattern; with fewer it is probably a slip in a heading
SAVE_EVERY = 200  # steps


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.understanding", description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="start from MiniLM, not from today's adapter")
    parser.add_argument("--steps", type=int, help=f"of {BATCH} lines each ({STEPS // 16}, or {STEPS} afresh)")
    parser.add_argument("--rate", type=float, help=f"the learning rate ({RATE / 8}, or {RATE} afresh)")
    parser.add_argument("--output", type=Path, default=catalogue.adapter("minilm"))
    options = parser.parse_args()
    steps = options.steps or (STEPS if options.afresh else STEPS // 16)
    rate = options.rate or (RATE if options.afresh else RATE / 8)

    written = written_lines()
    lines = learnable([*written, *read_lines(MISHEARD)])
    write_habits(written, Vocabulary(store.fetch("whisper-base")), catalogue.adapter("habits"))
    folder = store.fetch("minilm")
    torch.manual_seed(0)
    model = Model(folder, sorted({TALK, NO_PLAYER, *(line.pattern for line in lines)}))
    known = set() if options.afresh else model.start_from(catalogue.adapter("minilm"))
    lessons = Lessons(lines, Tokeniser(folder), known)
    write_word_pairs(lessons.of_every_line(EXAMPLES_OF_A_LINE), catalogue.adapter("word-pairs"))
    if options.afresh:
        model.start_from_meanings(lessons.samples())
    recipe = hashlib.sha256(repr((lines, options)).encode())
    for source in sorted(Path(__file__).parent.glob("*.*")):
        recipe.update(source.read_bytes())
    progress = platformdirs.user_cache_path("pyramid-host-training") / f"minilm-{recipe.hexdigest()[:12]}.pt"
    train(model, lessons, steps, rate, progress)
    model.save(options.output, [line.checksum for line in (*written, *lines)])
    progress.unlink(missing_ok=True)


def learnable(lines: Sequence[Line]) -> list[Line]:
    counts = Counter(line.pattern for line in lines)
    for line in lines:
        if counts[line.pattern] < LEAST_LINES:
            print(f"Left out, as too few lines mean {line.pattern!r}: {line.text}")
    return [line for line in lines if counts[line.pattern] >= LEAST_LINES]


def train(model: Model, lessons: Lessons, steps: int, rate: float, progress: Path) -> None:
    optimiser = torch.optim.AdamW(model.learnt.values(), rate, (0.9, 0.98), weight_decay=0.0, fused=True)
    done, recent = 0, []
    if progress.exists():
        done, learnt, momentum, lessons.difficulty = torch.load(progress)
        for name, weight in learnt.items():
            model.learnt[name].data.copy_(weight)
        optimiser.load_state_dict(momentum)
    for step, batch in zip(range(done + 1, steps + 1), lessons.batches(seed=done), strict=False):
        optimiser.param_groups[0]["lr"] = rate * min(step / 60, 1 - step / (steps + 1))
        loss, surprises = loss_of(model, batch)
        lessons.mark(batch, surprises)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.learnt.values(), 1.0)
        optimiser.step()
        recent += surprises
        if step % SAVE_EVERY == 0:
            progress.parent.mkdir(parents=True, exist_ok=True)
            torch.save(
                (step, model.learnt, optimiser.state_dict(), lessons.difficulty), progress.with_suffix(".new")
            )
            progress.with_suffix(".new").replace(progress)
            print(f"step {step} of {steps}: loss {sum(recent) / len(recent):.3f}", flush=True)
            recent.clear()


def loss_of(model: Model, batch: Sequence[Lesson]) -> tuple[torch.Tensor, list[float]]:
    """Also each line's own, before smoothing."""
    patterns, roles = model([lesson.tokens for lesson in batch])
    examples = [lesson.example for lesson in batch]
    wanted = torch.tensor([model.patterns.index(example.pattern) for example in examples])
    # Roles are read only once a pattern with slots is chosen, so only its mentions teach them.
    wanted_roles = [
        role if piece.is_mention and "{" in example.pattern else -100
        for example in examples
        for piece, role in zip(example.pieces, example.roles, strict=True)
    ]
    each_piece = F.cross_entropy(roles, torch.tensor(wanted_roles), reduction="none")
    of_roles = torch.stack([line.sum() for line in each_piece.split([len(e.pieces) for e in examples])])
    loss = F.cross_entropy(patterns, wanted, label_smoothing=0.01) + of_roles.mean()
    return loss, (F.cross_entropy(patterns, wanted, reduction="none") + of_roles).tolist()


if __name__ == "__main__":
    main()
