"""Fine-tunes the network."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from dof_core.signals.embedded.labels import HEADS, SPANS
from dof_core.signals.embedded.lines import model_input
from dof_resources.encoder import token_ids
from training.judge.examples import UNKNOWN, Example
from training.judge.network import Network

BATCH_TOKENS = 900
HEAD_RATE = 1e-3
WARM_UP = 0.06
LOSS_WEIGHTS = {"telling": 1.5, "subtype": 1.0, "noise": 0.3, "timing": 0.8, "role": 1.0, "strength": 0.9}
LEARNT = 0.2
"""An example with a smaller loss is mostly skipped in the next epoch."""


@dataclass(frozen=True, slots=True)
class _Row:
    words: tuple[str, ...]
    ids: Tensor
    segments: Tensor
    labels: list[int]
    marks: Tensor
    is_written: bool


def fit(network: Network, epochs: Sequence[Sequence[Example]], rate: float) -> None:
    """Each epoch has its own examples. The learning rate rises, and then falls to nothing."""
    chance, last_loss = random.Random(0), dict[tuple[str, ...], float]()
    network.train()
    fresh = [network.written_bias, network.sign, *network.heads.parameters(), *network.spans.parameters()]
    tuned = [weight for weight in network.parameters() if weight.requires_grad and not any(weight is f for f in fresh)]
    optimiser = torch.optim.AdamW([{"params": tuned}, {"params": fresh}], weight_decay=0.02, fused=True)
    for epoch, examples in enumerate(epochs):
        started, rows = time.process_time(), [_row(example) for example in examples]
        rows = [row for row in rows if last_loss.get(row.words, LEARNT) >= LEARNT or chance.random() < 0.3]
        batches = _batches(rows, chance)
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 1) / len(batches)) / len(epochs)
            for group, most in zip(optimiser.param_groups, (rate, HEAD_RATE), strict=True):
                group["lr"] = most * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            losses = _losses(network, batch)
            (losses.sum() / 32).backward()
            nn.utils.clip_grad_norm_(tuned, 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            last_loss.update(zip((row.words for row in batch), losses.tolist(), strict=True))
        mean, seconds = sum(last_loss[row.words] for row in rows) / len(rows), time.process_time() - started
        print(f"Epoch {epoch + 1}: loss {mean:.3f}, {len(batches)} batches, {seconds:.0f} CPU s", flush=True)
    network.eval()


def _losses(network: Network, batch: list[_Row]) -> Tensor:
    ids, segments = (pad_sequence([getattr(row, name) for row in batch], True) for name in ("ids", "segments"))
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        heads, spans = network(ids, segments)
    heads = heads.float() + torch.tensor([[row.is_written] for row in batch]) * network.written_bias
    labels, marks = torch.tensor([row.labels for row in batch]), pad_sequence([r.marks for r in batch], True, UNKNOWN)
    by_word = functional.binary_cross_entropy_with_logits(spans.float(), marks.clamp(min=0), reduction="none")
    losses = (by_word * (marks != UNKNOWN) * torch.tensor([1.0, 0.15, 0.15])).sum((1, 2))
    for name, scores, wanted in zip(HEADS, heads.split([*map(len, HEADS.values())], 1), labels.T, strict=True):
        losses += LOSS_WEIGHTS[name] * functional.cross_entropy(scores, wanted, ignore_index=UNKNOWN, reduction="none")
    return losses


def _row(example: Example) -> _Row:
    ids, segments, starts = token_ids(words := model_input(example.lines))
    marks = torch.full((len(ids), len(SPANS)), float(UNKNOWN))
    marks[starts] = torch.tensor(example.marks, dtype=torch.float)
    marks[0] = UNKNOWN
    labels = [names.index(example.labels[head]) if head in example.labels else UNKNOWN for head, names in HEADS.items()]
    return _Row(words, torch.tensor(ids), torch.tensor(segments), labels, marks, example.is_written)


def _batches(rows: list[_Row], chance: random.Random) -> list[list[_Row]]:
    """Rows of like length together, so that little is padding."""
    batches: list[list[_Row]] = [[]]
    for row in sorted(rows, key=lambda row: len(row.ids) + 2 * chance.random()):
        if (len(batches[-1]) + 1) * len(row.ids) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(row)
    chance.shuffle(batches)
    return batches
