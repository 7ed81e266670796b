"""Labelled weeks: a folder with accounts.csv and, for each span, headlines.jsonl.gz and events.jsonl.gz.

A headline has `id, title, published, host, text`, the `companies` under which it was labelled, and in `own` the
company whose release it is. An event has a `company`, the headlines that are its `reports`, and its `mentions`.
"""

import csv
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dof_core.model.subjects import Subject

Row = dict[str, Any]


class LabelledSpan(NamedTuple):
    name: str
    headlines: dict[str, Row]
    events: list[Row]


def read_accounts(folder: Path) -> dict[str, Subject]:
    with (folder / "accounts.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            row["company"]: Subject(
                name=row["company"],
                id=row["company"],
                vertical=row["vertical"],
                website=f"https://{row['website']}/",
                ticker=row["ticker"],
                country=row["country"],
                aliases=tuple(filter(None, map(str.strip, row["aliases"].split(";")))),
            )
            for row in csv.DictReader(file)
        }


def read_spans(folder: Path) -> Iterator[LabelledSpan]:
    for file in sorted(folder.glob("*/headlines.jsonl.gz")):
        headlines = {row["id"]: row for row in read_rows(file)}
        yield LabelledSpan(file.parent.name, headlines, read_rows(file.with_name("events.jsonl.gz")))


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]
