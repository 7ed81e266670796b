"""Fine-tunes a network, on labels alone or also on a teacher's lessons."""

import random
import time
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.judge.examples import UNKNOWN, Example
from training.judge.network import Network
from training.judge.rows import Row, Words, batches_of, by_head, read_batch, row_of
from training.judge.teaching import Lesson, head_gaps, span_gaps, state_gaps

HEAD_RATE = 1e-3
WARM_UP = 0.06
HEAD_WEIGHTS = {"telling": 1.5, "subtype": 1.0, "noise": 0.3, "timing": 0.8, "role": 1.0, "strength": 0.9}
SPAN_WEIGHTS = torch.tensor([1.0, 0.15, 0.15])
LESSON_SHARE = 0.6
STATE_WEIGHT = 3.0
LEARNT = 0.2
"""An example with a smaller loss is mostly skipped in the next epoch."""


def fit(
    network: Network, epochs: Sequence[Sequence[Example]], rate: float, lessons: Mapping[Words, Lesson] | None = None
) -> None:
    """Each epoch has its own examples. The learning rate rises, and then falls to nothing."""
    chance, last_loss = random.Random(0), dict[Words, float]()
    network.train()
    new_layers = nn.ModuleList([network.heads, network.spans, network.as_teacher])
    fresh = [network.written_bias, network.sign, *new_layers.parameters()]
    tuned = [weight for weight in network.parameters() if weight.requires_grad and not any(weight is f for f in fresh)]
    optimiser = torch.optim.AdamW([{"params": tuned}, {"params": fresh}], weight_decay=0.02, fused=True)
    for epoch, examples in enumerate(epochs):
        started, rows = time.process_time(), [row_of(example) for example in examples]
        rows = [row for row in rows if last_loss.get(row.words, LEARNT) >= LEARNT or chance.random() < 0.3]
        batches = batches_of(rows, chance)
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 1) / len(batches)) / len(epochs)
            for group, most in zip(optimiser.param_groups, (rate, HEAD_RATE), strict=True):
                group["lr"] = most * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            heads, spans, states = read_batch(network, batch)
            losses = total = _label_losses(network, heads, spans, batch)
            if lessons:
                taught = [lessons[row.words] for row in batch]
                losses = losses.lerp(_weighed(head_gaps(heads, taught), span_gaps(spans, taught)), LESSON_SHARE)
                total = losses + STATE_WEIGHT * state_gaps(network, states, batch, taught)
            (total.sum() / 32).backward()
            nn.utils.clip_grad_norm_(tuned, 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            last_loss.update(zip((row.words for row in batch), losses.tolist(), strict=True))
        mean, seconds = sum(last_loss[row.words] for row in rows) / len(rows), time.process_time() - started
        print(f"Epoch {epoch + 1}: loss {mean:.3f}, {len(batches)} batches, {seconds:.0f} CPU s", flush=True)
    network.eval()


def _label_losses(network: Network, heads: Tensor, spans: Tensor, batch: list[Row]) -> Tensor:
    heads = heads + torch.tensor([[row.is_written] for row in batch]) * network.written_bias
    labels, marks = torch.tensor([row.labels for row in batch]), pad_sequence([r.marks for r in batch], True, UNKNOWN)
    of_heads = {
        name: functional.cross_entropy(scores, wanted, ignore_index=UNKNOWN, reduction="none")
        for (name, scores), wanted in zip(by_head(heads).items(), labels.T, strict=True)
    }
    of_spans = functional.binary_cross_entropy_with_logits(spans, marks.clamp(min=0), reduction="none")
    return _weighed(of_heads, of_spans * (marks != UNKNOWN))


def _weighed(of_heads: dict[str, Tensor], of_spans: Tensor) -> Tensor:
    return (of_spans * SPAN_WEIGHTS).sum((1, 2)) + sum(HEAD_WEIGHTS[name] * loss for name, loss in of_heads.items())
