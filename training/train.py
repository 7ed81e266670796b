"""Retrains the embedded classifier and replaces its weights: `python -m training.train`."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from dof_core.model.embedding import Embed, Vectors
from dof_core.signals.embedded import model
from dof_core.signals.embedded.features import Line, features_of
from dof_core.signals.verdict import NONE
from dof_resources.embedder import Embedder
from training.examples import Example, read_examples, with_variants
from training.network import Rows, fit

NETWORKS = 4
"""Their logits are averaged, which makes them one wider network."""
FAMILY_WEIGHTS = {"w": 0.3, "s": 0.3, "b": 0.3, "r": 0.3, "c": 0.6, "p": 0.4}
"""A larger input learns faster, so phrases are trusted before single words."""
MEANING_WEIGHT = 3.0
SHRINKAGE = 0.3


def train(written: list[Example], embed: Embed) -> dict[str, NDArray[Any]]:
    """The arrays that `Model` reads."""
    examples = with_variants(written)
    lines = [Line.of(example.text) for example in examples]
    found = [features_of(line) for line in lines]
    features = _repeated_features(examples, found)
    scale = np.array([FAMILY_WEIGHTS[feature[0]] for feature in features], np.float32)
    vectors = embed([line.for_embedding for line in lines])
    labels = sorted({(example.category, example.kind) for example in examples})
    rows = Rows(
        features=_matrix(found, features, scale),
        meanings=(vectors - vectors.mean(axis=0)) * MEANING_WEIGHT,
        labels=np.array([labels.index((example.category, example.kind)) for example in examples]),
        timings=np.array([-1 if e.category == NONE else model.TIMINGS.index(e.timing) for e in examples]),
        siblings=np.array([[one[0] == other[0] for other in labels] for one in labels], np.float32),
    )
    by_feature, by_meaning, hidden_bias, output, output_bias = zip(
        *(fit(rows, seed) for seed in range(NETWORKS)), strict=True
    )
    table = np.hstack(by_feature) * scale[:, None]
    step = np.abs(table).max(axis=0) / 127
    return {
        "labels": model.as_array(map(" ".join, labels)),
        "features": model.as_array(features),
        "by_feature": np.round(table / step).astype(np.int8),
        "feature_scale": step,
        "by_meaning": (np.hstack(by_meaning) * MEANING_WEIGHT).astype(np.float16),
        "hidden_bias": np.hstack(hidden_bias),
        "output": np.vstack(output) / NETWORKS,
        "output_bias": np.mean(output_bias, axis=0),
        "centre": vectors.mean(axis=0),
        "whitening": _whitening(vectors).astype(np.float16),
    }


def _repeated_features(examples: list[Example], found: list[list[str]]) -> list[str]:
    """A feature of a single headline could only learn that headline by heart."""
    sources = defaultdict(set)
    for example, features in zip(examples, found, strict=True):
        for feature in features:
            sources[feature].add(example.source)
    return sorted(feature for feature, lines in sources.items() if len(lines) > 1)


def _matrix(found: list[list[str]], features: list[str], scale: Vectors) -> csr_array:
    columns = {feature: column for column, feature in enumerate(features)}
    cells = [(row, columns[name]) for row, names in enumerate(found) for name in names if name in columns]
    at_rows, at_columns = np.array(cells).T
    return csr_array((scale[at_columns], (at_rows, at_columns)), shape=(len(found), len(features)))


def _whitening(vectors: Vectors) -> Vectors:
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    return np.asarray(axes / np.sqrt((1 - SHRINKAGE) * variances + SHRINKAGE * variances.mean()), np.float32)


def main() -> None:
    written = read_examples()
    file = Path(model.__file__).with_name(model.WEIGHTS_FILE)
    print(f"Training on {len(written):,} model-labelled headlines.")
    arrays = train(written, Embedder().embed)
    beside = file.with_suffix(".new.npz")
    np.savez_compressed(beside, allow_pickle=False, **arrays)
    beside.replace(file)
    print(f"Wrote {file} ({file.stat().st_size:,} bytes).")


if __name__ == "__main__":
    main()
