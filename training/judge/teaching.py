"""Distillation: what a large network makes of each example, and how far a small one is from that."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.judge.examples import Example
from training.judge.network import Network
from training.judge.rows import Row, Words, batches_of, by_head, half_precision, read_batch, row_of

TEMPERATURE = 2.0


class Lesson(NamedTuple):
    heads: Tensor
    spans: Tensor
    states: Tensor


@torch.no_grad()
def lessons_of(teacher: Network, examples: Sequence[Example]) -> dict[Words, Lesson]:
    lessons = {}
    with half_precision():  # The weights are then converted only once.
        for batch in batches_of([row_of(example) for example in examples], random.Random(0)):
            for row, heads, spans, states in zip(batch, *read_batch(teacher.eval(), batch), strict=True):
                size = len(row.ids)
                lessons[row.words] = Lesson(heads, spans[:size], functional.normalize(states[:size], dim=-1).half())
    return lessons


def head_gaps(heads: Tensor, lessons: Sequence[Lesson]) -> dict[str, Tensor]:
    """For each head and row. An event's particulars matter only as far as there is an event."""
    taught = by_head(torch.stack([lesson.heads for lesson in lessons]))
    none, _, report = taught["telling"].softmax(-1).T
    matters = {"telling": 1, "noise": none, "subtype": 1 - none}
    return {
        name: matters.get(name, report) * _divergence(scores, taught[name]) for name, scores in by_head(heads).items()
    }


def span_gaps(spans: Tensor, lessons: Sequence[Lesson]) -> Tensor:
    """For each row, token and kind of span."""
    taught = pad_sequence([lesson.spans for lesson in lessons], True)
    report = by_head(torch.stack([lesson.heads for lesson in lessons]))["telling"].softmax(-1)[:, -1]
    against_nothing = (torch.stack([scores, torch.zeros_like(scores)], -1) for scores in (spans, taught))
    return _divergence(*against_nothing) * (taught != 0) * report[:, None, None]


def state_gaps(student: Network, states: Tensor, batch: Sequence[Row], lessons: Sequence[Lesson]) -> Tensor:
    """For each row, the mean cosine distance of its tokens."""
    with half_precision():
        guessed = student.as_teacher(states)
    taught = pad_sequence([lesson.states for lesson in lessons], True)
    likeness = (functional.normalize(guessed.float(), dim=-1) * taught).sum((1, 2))
    return 1 - likeness / torch.tensor([len(row.ids) for row in batch])


def _divergence(scores: Tensor, taught: Tensor) -> Tensor:
    guess, lesson = ((logits / TEMPERATURE).log_softmax(-1) for logits in (scores, taught))
    return functional.kl_div(guess, lesson, reduction="none", log_target=True).sum(-1) * TEMPERATURE**2
