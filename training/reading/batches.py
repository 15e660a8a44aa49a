"""Lessons as the padded tensors that the reader is taught with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from pyramid_host.reading.tokens import END

from .lessons import Lesson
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
