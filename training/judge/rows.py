"""Examples as tensors, in batches."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from dof_core.signals.embedded.labels import HEADS, SPANS
from dof_core.signals.embedded.lines import model_input
from dof_resources.encoder import token_ids
from training.judge.examples import UNKNOWN, Example
from training.judge.network import Network

BATCH_TOKENS = 900

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Row:
    words: Words
    ids: Tensor
    segments: Tensor
    labels: list[int]
    marks: Tensor
    is_written: bool


def row_of(example: Example) -> Row:
    ids, segments, starts = token_ids(words := model_input(example.lines))
    marks = torch.full((len(ids), len(SPANS)), float(UNKNOWN))
    marks[starts] = torch.tensor(example.marks, dtype=torch.float)
    marks[0] = UNKNOWN
    labels = [names.index(example.labels[head]) if head in example.labels else UNKNOWN for head, names in HEADS.items()]
    return Row(words, torch.tensor(ids), torch.tensor(segments), labels, marks, example.is_written)


def batches_of(rows: list[Row], chance: random.Random) -> list[list[Row]]:
    """Rows of like length together, so that little is padding."""
    batches: list[list[Row]] = [[]]
    for row in sorted(rows, key=lambda row: len(row.ids) + 2 * chance.random()):
        if (len(batches[-1]) + 1) * len(row.ids) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(row)
    chance.shuffle(batches)
    return batches


def read_batch(network: Network, batch: list[Row]) -> list[Tensor]:
    ids, segments = (pad_sequence([getattr(row, name) for row in batch], True) for name in ("ids", "segments"))
    with half_precision():
        return [part.float() for part in network.read(ids, segments)]


def half_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def by_head(scores: Tensor) -> dict[str, Tensor]:
    return dict(zip(HEADS, scores.split([*map(len, HEADS.values())], 1), strict=True))
