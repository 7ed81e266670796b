"""Fit the weights of dof_core/names/evidence.py: `python -m training.names.fit WEEKS`.

WEEKS is a folder of labelled weeks (see training/weeks.py). A headline that reports a company's event names it.
labels.txt says of other headlines there, by id, whether they do, and examples.txt adds invented ones.
The score printed is from cross-validation in which no company is on both sides.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from dof_core.model.hashing import digest
from dof_core.model.subjects import Subject
from dof_core.names import evidence
from dof_core.names.context import NameReading, settled
from dof_core.names.matcher import NameMatcher
from training.weeks import read_accounts, read_spans

HERE = Path(__file__).parent
REPORTS_PER_COMPANY = 30
"""A company with more weighs no more."""
WRITTEN_WEIGHT = 3.0
NAMED_WEIGHT = 1.6
"""A missed name loses a story, while a wrong one still has to pass the judge."""


class NameExample(NamedTuple):
    company: str
    title: str
    mentions: list[list[str]]
    """The features of each mention that is left to the evidence."""
    is_named: bool
    weight: float


def example(matcher: NameMatcher, subject: Subject, title: str, is_named: bool, weight: float) -> Iterator[NameExample]:
    readings = [(mention, settled(mention)) for mention in matcher.mentions(subject, title)]
    weighed = [evidence.features_of(mention) for mention, reading in readings if reading is None]
    if weighed and all(reading is not NameReading.SURE for _, reading in readings):
        yield NameExample(subject.name, title, weighed, is_named, weight)


def written() -> Iterator[NameExample]:
    for block in (HERE / "examples.txt").read_text("utf-8").split("\n# ")[1:]:
        head, *lines = block.splitlines()
        name, domain, ticker, vertical, country = map(str.strip, head.split("|"))
        subject = Subject(
            name=name, website=domain and f"https://{domain}/", ticker=ticker, vertical=vertical, country=country
        )
        for line in lines:
            yield from example(NameMatcher([subject]), subject, line[2:], line[0] == "+", WRITTEN_WEIGHT)


def real(folder: Path) -> Iterator[NameExample]:
    accounts, spans = read_accounts(folder), list(read_spans(folder))
    matcher, by_code = NameMatcher(accounts.values()), {digest(name, size=3): name for name in accounts}
    titles = {key: headline["title"] for span in spans for key, headline in span.headlines.items()}
    for line in (HERE / "labels.txt").read_text("utf-8").splitlines()[1:]:
        key, code, label = line.split()
        if key in titles and code in by_code:
            yield from example(matcher, accounts[by_code[code]], titles[key], label == "+", 1)
    told = sorted({(key, event["company"]) for span in spans for event in span.events for key in event["reports"]})
    counts = Counter(name for _, name in told)
    for key, name in told:
        yield from example(matcher, accounts[name], titles[key], True, min(1, REPORTS_PER_COMPANY / counts[name]))


def fit(examples: list[NameExample]) -> dict[str, float]:
    """One mention is enough to name a company, so a headline that does is taught by its likeliest mention."""
    weights: dict[str, float] = {}
    for _ in range(3):
        rows = [
            (features, one)
            for one in examples
            for features in ([max(one.mentions, key=lambda f: score(f, weights))] if one.is_named else one.mentions)
        ]
        columns: Any = DictVectorizer()
        table = columns.fit_transform(dict.fromkeys(features, 1) for features, _ in rows)
        model = LogisticRegression(fit_intercept=False, class_weight={True: NAMED_WEIGHT}, max_iter=500)
        model.fit(table, [one.is_named for _, one in rows], [one.weight for _, one in rows])
        weights = dict(zip(columns.feature_names_, model.coef_[0].round(2).tolist(), strict=True))
    return {feature: weight for feature, weight in weights.items() if abs(weight) >= 0.03}


def score(features: list[str], weights: dict[str, float]) -> float:
    return sum(weights.get(feature, 0.0) for feature in features)


def cross_validate(examples: list[NameExample], invented: list[NameExample]) -> Iterator[tuple[NameExample, bool]]:
    for taught, asked in GroupKFold(5).split(np.zeros(len(examples)), groups=[one.company for one in examples]):
        weights = fit([*(examples[place] for place in taught), *invented])
        for one in (examples[place] for place in asked):
            yield one, any(score(features, weights) > 0 for features in one.mentions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weeks", type=Path)
    labelled, invented = list(real(parser.parse_args().weeks)), list(written())
    counts = Counter((one.is_named, found) for one, found in cross_validate(labelled, invented))
    right = counts[True, True]
    precision, recall = right / (right + counts[False, True]), right / (right + counts[True, False])
    print(f"{len(labelled)} doubtful headlines: precision {precision:.3f}, recall {recall:.3f}")
    text = json.dumps(fit([*labelled, *invented]), indent=0, sort_keys=True)
    Path(evidence.__file__).with_name(evidence.WEIGHTS).write_text(text + "\n", "utf-8")
