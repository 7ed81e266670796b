"""Newsroom collection on recorded sites: are the posts of each week found, and dated in that week?

    python -m benchmarks.recorded_newsrooms DATA/recorded_web [--period NAME] [--hide-newsrooms] [--misses]

Each week that has a recorded post is collected from the period's archive, into an empty home.
"""

import argparse
import json
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

from dof_core.collect.links import day_of
from dof_core.inputs.accounts import read_accounts
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.rows import RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_core.model.week import Week
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms
from dof_pipeline.collection import drain, plan
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent


def collect(subjects: list[Subject], week: Week, archive: Path) -> dict[str, RawDocument]:
    with tempfile.TemporaryDirectory() as path, closing((home := Home(Path(path))).ledger):
        job = weekly_job(home, week, subjects, replay=archive)
        plan(job, [plan_newsrooms])
        drain(home, job, Silent())
        return {document.url: document for document in week_documents(home.ledger, home.settings, week, subjects)}


def measure(folder: Path, period: str, *, step: int, hide_newsrooms: bool, show_misses: bool) -> None:
    accounts = folder / f"{period}.accounts.csv"
    subjects = [replace(s, id=s.name) for s in read_accounts(accounts.read_bytes(), accounts.name, default_taxonomy())]
    if hide_newsrooms:
        subjects = [replace(subject, newsrooms=()) for subject in subjects]
    weeks = defaultdict(list)
    for line in (folder / f"{period}.posts.jsonl").read_text("utf-8").splitlines():
        post = json.loads(line)
        week = Week.containing(date.fromisoformat(post["date"]))
        if week.monday.toordinal() // 7 % step == 0:
            weeks[week].append(post)
    recorded = {canonical_url(post["url"]) for posts in weeks.values() for post in posts}
    found = read = right = claimed = 0
    started = time.process_time()
    for week, posts in sorted(weeks.items(), reverse=True):
        concerned = [subject for subject in subjects if subject.name in {post["company"] for post in posts}]
        documents = collect(concerned, week, folder / f"{period}.warc.gz")
        days = {url: day_of(document.stamps, document.seen_on, "UTC") for url, document in documents.items()}
        in_week = {url for url, day in days.items() if day and day in week}
        claimed += len(in_week & recorded)
        for post in posts:
            url = canonical_url(post["url"])
            document = documents.get(url)
            found += bool(document)
            right += url in in_week
            read += (is_read := bool(document and url in in_week and document.status == "fetched"))
            if show_misses and not is_read:
                print(f"  {post['date']} {url}", document and f"{days[url]} {document.status} {document.reason}")
    print(
        f"{period}: {len(recorded)} posts in {len(weeks)} weeks; found {found / len(recorded):.1%}, "
        f"in the right week {right / len(recorded):.1%} (precision {right / claimed:.1%}), "
        f"and read {read / len(recorded):.1%}; {time.process_time() - started:.0f} s of CPU"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--period")
    parser.add_argument("--step", type=int, default=1, help="take only every nth week")
    parser.add_argument("--hide-newsrooms", action="store_true", help="find every newsroom from the home page")
    parser.add_argument("--misses", action="store_true", help="list the posts that were missed")
    args = parser.parse_args()
    periods = sorted(file.name.removesuffix(".warc.gz") for file in args.folder.glob("*.warc.gz"))
    for period in [args.period] if args.period else periods:
        measure(args.folder, period, step=args.step, hide_newsrooms=args.hide_newsrooms, show_misses=args.misses)


if __name__ == "__main__":
    main()
