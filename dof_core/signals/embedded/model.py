"""The trained network: one hidden layer over a line's features and embedding. `training/` makes its weights."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from dof_core.model.embedding import Vectors
from dof_core.model.hashing import digest
from dof_core.signals.embedded.features import Line, features_of
from dof_core.signals.verdict import Timing

WEIGHTS_FILE = "weights.npz"
TIMINGS: tuple[Timing, ...] = get_args(Timing)


@dataclass(frozen=True, slots=True)
class Scores:
    """Logits, which the readings of a title and of its lead can be averaged in."""

    labels: Vectors
    timings: Vectors


class Model:
    def __init__(self, arrays: Mapping[str, NDArray[Any]], version: str) -> None:
        self.version = version
        self.labels = [(label.split()[0], label.split()[1]) for label in _lines(arrays["labels"])]
        """A built-in category and its subtype, or `none` and a kind of noise."""
        self.centre: Vectors = arrays["centre"]
        self.whitening: Vectors = arrays["whitening"].astype(np.float32)
        """Makes the embeddings of ordinary headlines, less `centre`, independent and of unit variance."""
        self._rows = {feature: row for row, feature in enumerate(_lines(arrays["features"]))}
        self._by_feature = arrays["by_feature"] * arrays["feature_scale"]
        self._by_meaning = arrays["by_meaning"].astype(np.float32)
        self._hidden_bias, self._output, self._output_bias = (
            arrays[name] for name in ("hidden_bias", "output", "output_bias")
        )

    def weigh_words(self, line: Line) -> Vectors:
        rows = [row for feature in features_of(line) if (row := self._rows.get(feature)) is not None]
        return np.asarray(self._by_feature[rows].sum(axis=0) + self._hidden_bias)

    def read(self, words: Vectors, vector: Vectors | None) -> Scores:
        """From `weigh_words`, with or without the embedding. One line at a time, so that no batch alters rounding."""
        hidden = words if vector is None else words + (vector - self.centre) @ self._by_meaning
        logits = np.maximum(hidden, 0) @ self._output + self._output_bias
        return Scores(logits[: len(self.labels)], logits[len(self.labels) :])


@cache
def load_model() -> Model:
    package = files(__package__)
    content = package.joinpath(WEIGHTS_FILE).read_bytes()
    with np.load(io.BytesIO(content)) as arrays:
        return Model(arrays, digest(content, files("dof_core.language").joinpath("cues.yaml").read_bytes(), size=4))


def softmax(logits: Vectors) -> Vectors:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def as_array(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _lines(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")
