"""An SEC form's or exhibit's headline, and the judge's verdict on it."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha1

from dof_cli.stages import Inputs, Measures, Row, Stage, classify
from dof_cli.stages.match import subject_of
from dof_cli.stages.measures import mean
from dof_core.collect.news.filings import form_title
from dof_core.reading.article.markdown import plain_text
from dof_core.reading.filings import items_in, read_filing
from dof_core.reading.problems import Problem
from dof_core.signals.verdict import Case


def run(inputs: Inputs) -> Iterator[Row]:
    cases = [_case(row, inputs.read(row["file"])) for row in inputs.rows]
    for case, result in zip(cases, classify.results_for(inputs.home, cases), strict=True):
        yield {"title": case.title} | result


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    """A row gives its true headline as `headline`, or as the `headline_key` of that."""
    keys = [row.get("headline_key") or (row.get("headline") and _key(str(row["headline"]))) for row in rows]
    kept = [key == _key(result["title"]) for key, result in zip(keys, results, strict=True) if key]
    return classify.score(rows, results) | ({"own_headline": mean(kept)} if kept else {})


def _case(row: Row, body: bytes) -> Case:
    filing = read_filing(body)
    headline, markdown = ("", "") if isinstance(filing, Problem) else filing
    subject, text = subject_of(row), plain_text(markdown)
    items = [item.number for item in items_in(text.splitlines())]
    return Case(subject, headline or form_title(subject.name, "8-K" if items else "", items), text, official=True)


def _key(headline: str) -> str:
    words = re.findall(r"[a-z0-9]+", headline.lower())[:5]
    return sha1(" ".join(words).encode(), usedforsecurity=False).hexdigest()[:12]


STAGE = Stage(required=("company", "file"), run=run, score=score)
