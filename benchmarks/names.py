"""Name matching: quality beside a whole-word match, and speed over a week of bulk headlines.

    python -m benchmarks.names DATA

Companies are halved by a hash. The rules were written from the first half and later corrected on the errors of the
second, so neither is unseen: docs/quality.md gives the second half's score from before that.
"""

import argparse
import csv
import re
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.scores import half, show
from dof_cli.stages import Inputs
from dof_cli.stages.files import read_rows
from dof_cli.stages.match import STAGE, subject_of
from dof_core.model.subjects import Subject
from dof_core.names.forms import without_legal_form
from dof_core.names.matcher import NameMatcher
from dof_demo.companies import make_companies
from dof_resources.home.recovery import open_home

HEADLINES = 600_000
PARTS = {"tuning": "first half", "held out": "second half", "all": "all"}


def quality(data: Path) -> None:
    everything = read_rows(data / "companies" / "mentions.jsonl", STAGE.required)
    for part in PARTS:
        rows = [row for row in everything if part in {"all", half(row["company"])}]
        whole_words = (rf"\b{re.escape(without_legal_form(row['company']))}\b" for row in rows)
        answers = {
            "whole-word match": [
                re.search(word, row["title"], re.IGNORECASE) for word, row in zip(whole_words, rows, strict=True)
            ],
            "DOF, each company alone": [NameMatcher([]).names(subject_of(row), row["title"]) for row in rows],
            "DOF": [result["names_company"] for result in STAGE.run(Inputs(rows, data, open_home()))],
        }
        for name, found in answers.items():
            show(f"{PARTS[part]}: {name}", STAGE.score(rows, [{"names_company": one} for one in found]))


def speed(data: Path) -> None:
    with (data / "companies" / "accounts.csv").open(encoding="utf-8") as file:
        accounts = [replace(subject_of(row), id=row["company"]) for row in csv.DictReader(file)]
    invented = [Subject(name=one.name, id=one.name, website=one.website) for one in make_companies(1, 6_840, ())]
    business = [row["title"] for row in read_rows(data / "stories" / "docs.jsonl", ("title",))]
    articles = read_rows(data / "articles" / "labels.jsonl", ("body",))
    general = [" ".join(line.split()[:12]) for row in articles for line in row["body"].splitlines() if len(line) > 60]
    for subjects in (accounts, accounts + invented):
        start = time.process_time()
        matcher = NameMatcher(subjects)
        print(f"{len(subjects)} subjects: ready in {time.process_time() - start:.2f} CPU s")
        for name, titles, count in (("general", general, HEADLINES), ("company", business, HEADLINES // 10)):
            start = time.process_time()
            named = sum(bool(matcher.named_in(title)) for title in islice(cycle(titles), count))
            print(f"  {count} lines of {name} news, {named / count:.0%} named: {time.process_time() - start:.1f} CPU s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    quality(folder)
    speed(folder)
