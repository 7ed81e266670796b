"""Labelled weeks as pairs of a headline and a company."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from dof_core.model.subjects import Subject
from training.weeks import read_accounts, read_spans


@dataclass(frozen=True, slots=True)
class Pair:
    """A headline, as it was labelled for one company."""

    span: str
    subject: Subject
    id: str
    title: str
    text: str
    host: str
    published: date
    official: bool
    telling: str
    event: dict[str, Any] | None


def read_pairs(folder: Path) -> Iterator[Pair]:
    subjects = read_accounts(folder)
    for span in read_spans(folder):
        told = {
            (event["company"], headline): (telling, event)
            for telling in ("mention", "report")
            for event in span.events
            for headline in event[f"{telling}s"]
        }
        for row in span.headlines.values():
            document = row["id"], row["title"], row["text"], row["host"], date.fromisoformat(row["published"][:10])
            for company in row["companies"]:
                label = told.get((company, row["id"]), ("none", None))
                yield Pair(span.name, subjects[company], *document, row["own"] == company, *label)
