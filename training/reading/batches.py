"""Lessons as the padded tensors that the reader is taught with."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import IterableDataset, get_worker_info

from pyramid_host.reading.tokens import END

from .lessons import Lesson, Lessons
from .lines import NUMBERS


class Batch(NamedTuple):
    ids: Tensor  # all but the last are the parts of `Tokens`
    marks: Tensor
    own: Tensor
    positions: Tensor
    share: Tensor
    mentions: Tensor
    bias: Tensor
    right: Tensor  # [line, step, word or token]: whether the writer may choose it

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(part.to(device, non_blocking=True) for part in self))


class Batches(IterableDataset):
    """Each with the numbers of its lines. Every process makes other ones."""

    def __init__(self, lessons: Lessons, vocabulary: Sequence[str], size: int, seed: int) -> None:
        self._lessons, self._vocabulary, self._size, self._seed = lessons, vocabulary, size, seed

    def __iter__(self) -> Iterator[tuple[Tensor, Batch]]:
        worker = get_worker_info()
        for some in self._lessons.batches(self._size, self._seed + (worker.id if worker else 0)):
            yield torch.tensor([lesson.line for lesson in some]), batch_of(some, self._vocabulary)


def batch_of(lessons: Sequence[Lesson], vocabulary: Sequence[str]) -> Batch:
    columns = (
        [torch.from_numpy(getattr(one.tokens, part)) for one in lessons] for part in Batch._fields[:-1]
    )
    parts = [pad_sequence(rows, batch_first=True) for rows in columns]
    return Batch(*parts, _right_choices(lessons, vocabulary, parts[0].shape[1]))


def _right_choices(lessons: Sequence[Lesson], vocabulary: Sequence[str], tokens: int) -> Tensor:
    """A name or a number is pointed at if it can be, and any other word comes from the vocabulary."""
    size, numbered = len(vocabulary), {word: place for place, word in enumerate(vocabulary)}
    right = np.zeros((len(lessons), max(len(one.meaning) for one in lessons) + 1, size + tokens), bool)
    for steps, lesson in zip(right, lessons, strict=True):
        for step, word in zip(steps, (*lesson.meaning, END), strict=False):
            places = lesson.tokens.places_of(word) if word not in numbered or word in NUMBERS else []
            step[[size + place for place in places] or numbered[word]] = True
    return torch.from_numpy(right)
