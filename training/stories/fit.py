"""Fit dof_core/stories/weights.npz: `python -m training.stories.fit WEEKS [--without SPAN]`.

WEEKS is a folder of labelled weeks (see training/weeks.py). `python -m benchmarks.stories events WEEKS` measures it.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from dof_core.model.embedding import Embed, Vectors
from dof_core.names.forms import names_of
from dof_core.stories import weights
from dof_core.stories.copies import StoryItem
from dof_core.stories.kinds import BUCKETS, CATEGORIES, TELLINGS, bucket_of, kind_from, terms_of
from dof_core.stories.pairs import SAME_DAY, Wording, with_meaning, wording_features
from dof_resources.embedder import Embedder
from training.stories.labelled import Label, LabelledBatch, read_batches

FOLDS = 4
HIDDEN = 24
NETWORKS = 3
"""Averaged, for steadiness. Side by side they are one wider network."""
UNRELATED_SHARE = 0.1
"""Of the pairs with a document that tells no event, which are many and mostly easy."""
PAIR_WEIGHTS = {("report", "report"): 1.0, ("mention", "report"): 0.5, ("mention", "mention"): 0.25}
RUMOUR_WEIGHT = 3.0
"""An announcement that joins its rumour is lost with it."""
CAUTION = 2.0
"""The power to which the guessed chance of an unlabelled pair is raised."""
OTHER_DAY = 0.3
"""Comment on one theme goes on from day to day without being one story."""
KIND_COLUMNS = slice(-len(CATEGORIES) - 10, -1)
NONE_WEIGHT = 0.15
"""Comment that joins an event by mistake costs little."""


def category_of(label: Label) -> int:
    category = label.event["category"]
    if category == "financial":
        category = "payout" if label.event["subtype"] in {"dividend", "buyback"} else "results"
    return CATEGORIES.index(category)


def fit_kinds(terms: Any, labels: Sequence[Label]) -> tuple[Vectors, Vectors]:
    told = [place for place, label in enumerate(labels) if label.event]
    tasks = (
        (terms[told], [category_of(labels[place]) for place in told], 2.0),
        (terms, [TELLINGS.index(label.telling) for label in labels], 0.5),
        (terms[told], [labels[place].event["timing"] == "rumour" for place in told], 1.0),
    )
    models = [LogisticRegression(C=c, max_iter=150, tol=1e-3).fit(rows, wanted) for rows, wanted, c in tasks]
    return np.vstack([model.coef_ for model in models]).T, np.hstack([model.intercept_ for model in models])


def fit_words(items: Sequence[StoryItem], labels: Sequence[Label], companies: Sequence[str]) -> dict[str, Vectors]:
    """Each item is given the kind that a model which never saw its company finds, as new headlines will be."""
    buckets = [sorted(set(map(bucket_of, terms_of(d.statement, d.document.official)))) for d in items]
    starts = np.cumsum([0, *map(len, buckets)])
    terms = csr_matrix((np.ones(starts[-1]), np.concatenate(buckets), starts), (len(items), BUCKETS))
    for taught, asked in GroupKFold(FOLDS).split(terms, groups=companies):
        matrix, bias = fit_kinds(terms[taught], [labels[place] for place in taught])
        for place, scores in zip(asked, terms[asked] @ matrix + bias, strict=True):
            vars(items[place])["kind"] = kind_from(scores)
    users = Counter(
        b for _, b in {(c, bucket_of(s)) for c, d in zip(companies, items, strict=True) for s in d.title_stems}
    )
    counts = np.array([users[bucket] for bucket in range(BUCKETS)])
    matrix, bias = fit_kinds(terms, labels)
    return {"kinds": matrix, "kinds_bias": bias, "rarity": 1 - np.log1p(counts) / np.log(2 * len(set(companies)))}


def examples(items: list[StoryItem], labels: list[Label], embed: Embed) -> Iterator[tuple[Vectors, Vectors, Vectors]]:
    """One batch's pairs: features, whether they tell one event (nan where neither tells any), and weight."""
    random, sizes = np.random.default_rng(len(items)), Counter(label.event.get("id") for label in labels)
    vectors = embed([item.statement for item in items])
    closeness, kept = vectors @ vectors.T, []
    for one, other in zip(*np.triu_indices(len(items), 1), strict=True):
        ours, theirs = labels[one], labels[other]
        if ours.event and theirs.event:
            weight = PAIR_WEIGHTS[min(ours.telling, theirs.telling), max(ours.telling, theirs.telling)]
            # A much-told event has many pairs, and is still one event.
            weight /= (sizes[ours.event["id"]] * sizes[theirs.event["id"]]) ** 0.35
            is_confirmed = (ours.event["timing"], theirs.event["timing"]) == ("rumour", "new")
            kept.append((one, other, ours.event is theirs.event, weight * (RUMOUR_WEIGHT if is_confirmed else 1)))
        elif random.random() < (share := 1 if closeness[one, other] > 0.45 else UNRELATED_SHARE):
            event = ours.event or theirs.event
            weight = NONE_WEIGHT / share / (sizes[None] * sizes[event.get("id")]) ** 0.35
            kept.append((one, other, 0 if event else np.nan, weight))
    table = np.array(kept, np.float32).reshape(-1, 4)
    pairs = table[:, :2].astype(np.intp)
    if kept:
        features = wording_features(items, list(map(Wording.of, items)), pairs)
        yield with_meaning(features, vectors, pairs), table[:, 2], table[:, 3]


def fit_network(name: str, features: Vectors, same: Vectors, weight: Vectors) -> dict[str, Vectors]:
    """`same` may be a chance. The scaling of the features is folded into the first layer."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.05
    rows, weight = np.tile((features - mean) / spread, (2, 1)), np.hstack([weight * same, weight * (1 - same)])
    wanted, used = np.repeat([1, 0], len(same)), weight > 1e-4
    models = [
        MLPClassifier((HIDDEN,), alpha=0.03, batch_size=512, learning_rate_init=0.004, max_iter=20, random_state=seed)
        for seed in range(NETWORKS)
    ]
    for model in models:
        for _ in range(model.max_iter):
            model.partial_fit(
                rows[used], wanted[used], sample_weight=weight[used] / weight[used].mean(), classes=[0, 1]
            )
    inner = np.hstack([model.coefs_[0] for model in models]) / spread[:, None]
    return {
        f"{name}_inner": inner,
        f"{name}_bias": np.hstack([model.intercepts_[0] for model in models]) - mean @ inner,
        f"{name}_outer": np.hstack([model.coefs_[1].ravel() for model in models]) / NETWORKS,
        f"{name}_last": np.mean([model.intercepts_[1] for model in models], axis=0),
    }


def fill_unlabelled(features: Vectors, same: Vectors, weight: Vectors) -> Vectors:
    """Stories that are no business event have no labels. They are as alike as reports of events are, kind apart."""
    plain, is_unlabelled = np.delete(features, KIND_COLUMNS, axis=1), np.isnan(same)
    model = LogisticRegression(max_iter=300).fit(plain[~is_unlabelled], same[~is_unlabelled], weight[~is_unlabelled])
    guess = model.predict_proba(plain)[:, 1] ** CAUTION * np.where(features[:, SAME_DAY], 1, OTHER_DAY)
    return np.where(is_unlabelled, guess, same)


def save(arrays: dict[str, Vectors]) -> None:
    small: Any = {
        name: array.astype(np.float16 if array.size >= BUCKETS else np.float32) for name, array in arrays.items()
    }
    np.savez_compressed(Path(weights.__file__).with_name(weights.FILE), **small)
    weights.weights.cache_clear()


def fit(batches: Sequence[LabelledBatch], embed: Embed) -> None:
    items = [[StoryItem(document, names_of(batch.subject)) for document in batch.labels] for batch in batches]
    labels = [list(batch.labels.values()) for batch in batches]
    companies = [batch.subject.name for batch in batches for _ in batch.labels]
    arrays = fit_words([d for some in items for d in some], [one for some in labels for one in some], companies)
    save(arrays)
    parts = [part for batch in zip(items, labels, strict=True) for part in examples(*batch, embed)]
    features, same, weight = (np.concatenate(column) for column in zip(*parts, strict=True))
    same = fill_unlabelled(features, same, weight)
    save(
        arrays | fit_network("wording", features[:, :-1], same, weight) | fit_network("meaning", features, same, weight)
    )
    print(f"Fitted on {len(same):,} pairs of {len(companies):,} headlines.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weeks", type=Path)
    parser.add_argument("--without", nargs="*", default=(), metavar="SPAN", help="spans to leave out, to measure on")
    options = parser.parse_args()
    fit([batch for batch in read_batches(options.weeks) if batch.span not in options.without], Embedder().embed)
