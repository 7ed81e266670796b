"""Fits one small network by Adam. Its loss rewards the right category, the right subtype and the right timing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from dof_core.model.embedding import Vectors
from dof_core.signals.embedded.model import TIMINGS, softmax

HIDDEN = 48
EPOCHS = 12
BATCH = 128
RATE = 3e-3
DECAY = 1e-2
FEATURE_DROPOUT = 0.45
MEANING_DROPOUT = 0.2
HIDDEN_DROPOUT = 0.25
WITHOUT_MEANING = 0.3
"""The share of rows shown with no embedding, so that the network can also read by words alone."""


@dataclass(frozen=True)
class Rows:
    features: csr_array
    meanings: Vectors
    labels: NDArray[np.intp]
    timings: NDArray[np.intp]
    """An index of `TIMINGS`, or -1 for a row that is no signal."""
    siblings: Vectors
    """For each pair of labels, 1 where they share a category."""


def fit(rows: Rows, seed: int) -> list[Vectors]:
    """Weights by feature and by meaning, the hidden bias, the output weights and the output bias."""
    chance = np.random.default_rng(seed)
    outputs = len(rows.siblings) + len(TIMINGS)
    shapes = [
        (rows.features.shape[1], HIDDEN),
        (rows.meanings.shape[1], HIDDEN),
        (HIDDEN,),
        (HIDDEN, outputs),
        (outputs,),
    ]
    spreads = (0.005, 0.02, 0, 0.1, 0)
    weights = [
        chance.normal(0, spread, shape).astype(np.float32) for shape, spread in zip(shapes, spreads, strict=True)
    ]
    means, squares = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    count = len(rows.labels)
    batches = [batch for _ in range(EPOCHS) for batch in np.array_split(chance.permutation(count), count // BATCH + 1)]
    for step, batch in enumerate(batches, 1):
        rate = RATE * (1 - step / len(batches))
        gradients = _gradients(rows, batch, weights, chance)
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-4) + DECAY * weight)
    return weights


def _gradients(
    rows: Rows, batch: NDArray[np.intp], weights: list[Vectors], chance: np.random.Generator
) -> list[Vectors]:
    def kept(shape: tuple[int, ...], dropout: float) -> Vectors:
        return ((chance.random(shape) > dropout) / (1 - dropout)).astype(np.float32)

    by_feature, by_meaning, hidden_bias, output, output_bias = weights
    features = rows.features[batch]
    features.data *= kept(features.data.shape, FEATURE_DROPOUT)
    meanings = rows.meanings[batch] * kept((len(batch), len(by_meaning)), MEANING_DROPOUT)
    meanings *= chance.random((len(batch), 1)) > WITHOUT_MEANING
    alive = kept((len(batch), HIDDEN), HIDDEN_DROPOUT)
    hidden = np.maximum(features @ by_feature + meanings @ by_meaning + hidden_bias, 0) * alive
    errors = _errors(rows, batch, hidden @ output + output_bias) / len(batch)
    back = errors @ output.T * (hidden > 0) * alive
    return [features.T @ back, meanings.T @ back, back.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)]


def _errors(rows: Rows, batch: NDArray[np.intp], logits: Vectors) -> Vectors:
    labels, timings, count = rows.labels[batch], rows.timings[batch], len(rows.siblings)
    by_label, by_timing = softmax(logits[:, :count]), softmax(logits[:, count:])
    in_category = (by_label + 1e-12) * rows.siblings[labels]
    wanted = (in_category / in_category.sum(axis=1, keepdims=True) + np.eye(count, dtype=np.float32)[labels]) / 2
    timing_errors = (by_timing - np.eye(len(TIMINGS), dtype=np.float32)[timings]) * (timings >= 0)[:, None]
    return np.hstack([by_label - wanted, timing_errors])
