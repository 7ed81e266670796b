"""Measures how ordinary headlines spread among the embeddings, against which a user's own category stands out."""

import random
from collections.abc import Sequence

import numpy as np

from dof_core.model.embedding import Embed, Vectors
from training.judge.examples import Example

SAMPLE = 6_000
SHRINKAGE = 0.3


def fit_meaning(examples: Sequence[Example], embed: Embed) -> dict[str, Vectors]:
    titles = sorted({example.lines[0].unnamed for example in examples if example.is_written})
    vectors = embed(random.Random(0).sample(titles, min(SAMPLE, len(titles))))
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    whitening = axes / np.sqrt((1 - SHRINKAGE) * variances + SHRINKAGE * variances.mean())
    return {"centre": vectors.mean(axis=0), "whitening": whitening.astype(np.float16)}
