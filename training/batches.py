"""Examples as the padded tensors that Whisper is taught with."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from pyramid_host.hearing.whisper.features import BANDS, encoder_input
from pyramid_host.hearing.whisper.vocabulary import Vocabulary

from .examples import Example

_LENGTHS = 4  # rows come in multiples of this, because bfloat16 products are compiled anew for each length
_WARP, _WIDEST_GAP = 1.0, 7  # bands


class Batch(NamedTuple):
    mel: Tensor  # this and the next three are the `encoder_input`
    frames: Tensor
    positions: Tensor
    bias: Tensor
    tokens: Tensor  # the decoder's input: the prompt, and then the text
    is_word: Tensor
    wanted: Tensor  # the tokens of all the texts, in one row
    examples: Tensor  # for each of those, its example
    places: Tensor  # and the place in `tokens` that it follows

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(part.to(device, non_blocking=True) for part in self))


def batches_of(examples: Sequence[Example], words: Vocabulary, size: int) -> list[Batch]:
    """Those of one length go together, so that little is padding."""
    examples = sorted(examples, key=lambda example: len(example.samples))
    batches = [_batch(examples[first : first + size], words) for first in range(0, len(examples), size)]
    return Random(len(examples[0].samples)).sample(batches, len(batches))


def disguised(mel: Tensor) -> Tensor:
    """As from another throat, with a few bands lost. There are too few real voices to go without this."""
    bands, count = torch.arange(BANDS, device=mel.device), len(mel)
    shifts = functional.pad(torch.randn(count, 1, 3, device=mel.device) * _WARP, (1, 1))
    sources = bands + functional.interpolate(shifts, BANDS, mode="linear", align_corners=True)[:, 0]
    first, width = torch.rand(2, count, 1, device=mel.device)
    first, width = first * BANDS, width * _WIDEST_GAP
    sources = torch.where((first < sources) & (sources < first + width), first, sources)
    return (1 - (sources[..., None] - bands).abs()).relu() @ mel.float()


def _batch(examples: Sequence[Example], words: Vocabulary) -> Batch:
    sounds = [encoder_input(example.samples) for example in examples]
    prompts = [[*words.prompt(example.names), words.time(example.done)] for example in examples]
    pairs = [(prompt, _tokens(example, words)) for prompt, example in zip(prompts, examples, strict=True)]
    answers = [
        (token, number, place)
        for number, (prompt, text) in enumerate(pairs)
        for place, token in enumerate(text, len(prompt) - 1)
    ]
    return Batch(
        _padded([sound["mel"][0].T for sound in sounds]).mT.half(),
        _padded([sound["frames"] for sound in sounds]),
        _padded([sound["positions"] for sound in sounds]),
        _padded([sound["bias"] for sound in sounds], -1e9),
        _padded([np.array(prompt + text[:-1]) for prompt, text in pairs]),
        _padded([np.array([words.end] * len(prompt) + text[:-1]) < words.end for prompt, text in pairs]),
        *torch.tensor(answers).T,
    )


def _tokens(example: Example, words: Vocabulary) -> list[int]:
    tokens = []
    for text, start, end in example.lines:
        tokens += [words.time(start), *words.encode(f" {text}".rstrip()), *([words.time(end)] if end else [])]
    return [*tokens, words.end]


def _padded(rows: Sequence[Any], value: float = 0) -> Tensor:
    spare = np.zeros((-(-max(map(len, rows)) // _LENGTHS) * _LENGTHS, *rows[0].shape[1:]), rows[0].dtype)
    return pad_sequence([*map(torch.from_numpy, [*rows, spare])], True, value)[:-1]
