"""Fits the linear model that gives headlines their first look."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression, Ridge

from dof_core.model.embedding import Vectors
from dof_core.signals.headlines import BUCKETS, SOLICITATIONS, buckets_of
from training.judge.examples import Example

_CHATTER = {"stock_chatter", "rating", "fund_holding"}
SMALL = 0.02
"""Smaller weights are stored as nothing, which halves the file."""


def fit_screen(examples: Sequence[Example]) -> Vectors:
    """For each bucket, its weight in each of the scores that `dof_core.signals.headlines` adds up."""
    # The screen does not know whose headline it is, so a bystander's is an event's.
    titles = [e for e in examples if len(e.lines) == 1 and e.labels.get("noise") != "bystander"]
    strong = [example for example in titles if "strength" in example.labels]
    noisy = [example for example in titles if "noise" in example.labels]
    known = [example for example in titles if example.labels.keys() & {"noise", "subtype"}]
    weights = np.array(
        [
            _logistic(titles, [example.labels["telling"] != "none" for example in titles]),
            Ridge(alpha=4, fit_intercept=False).fit(_matrix(strong), list(map(_worth, strong))).coef_,
            _logistic(noisy, [example.labels["noise"] in _CHATTER for example in noisy]),
            *(_logistic(known, [e.labels.get("noise") == kind for e in known], "balanced") for kind in SOLICITATIONS),
        ]
    ).T
    return np.where(abs(weights) < SMALL, 0, weights).astype(np.float16)


def _logistic(examples: Sequence[Example], labels: list[bool], class_weight: str | None = None) -> Vectors:
    model = LogisticRegression(C=1.5, fit_intercept=False, class_weight=class_weight, max_iter=400)
    return np.asarray(model.fit(_matrix(examples), labels).coef_[0])


def _worth(example: Example) -> float:
    return int(example.labels["strength"]) * (1 if example.labels["timing"] == "announced" else 0.5)


def _matrix(examples: Sequence[Example]) -> csr_array:
    cells = [(row, bucket) for row, example in enumerate(examples) for bucket in buckets_of(example.lines[0])]
    return csr_array((np.ones(len(cells)), np.array(cells, np.int32).T), shape=(len(examples), BUCKETS))
