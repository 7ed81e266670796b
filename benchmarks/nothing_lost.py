"""Over sites with random quirks: is each release reported exactly once, or else does its week show a gap?

    python -m benchmarks.nothing_lost [--sites 1000] [--seed 0]

Four weeks are collected, dated and merged in turn, each from an archive of the sites as they were on its Monday after.
Every event counts as reported, so that no judge hides a repeat. A replay has no Chrome, so scripted lists are gaps.
"""

import argparse
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from benchmarks.unruly_sites import UnrulySite
from dof_core.model.rows import Coverage, Event
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.reconcile.audit import dealt_with
from dof_pipeline.collect.coverage import week_coverage
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms
from dof_pipeline.collection import drain, plan
from dof_pipeline.dating import date_documents
from dof_pipeline.merging.events import cluster_documents
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import settle
from dof_resources.ledger.reporting.publications import record_report
from dof_resources.runtime.progress import Silent

WEEKS = list(Week(date(2026, 11, 2)).through(Week(date(2026, 11, 23))))
SITES_AT_ONCE = 250


@dataclass
class Tally:
    releases: int = 0
    found: int = 0
    gap_weeks: int = 0
    lost: list[str] = field(default_factory=list)
    """Never reported, though the week was called read."""
    repeated: list[str] = field(default_factory=list)
    false: list[str] = field(default_factory=list)
    """Events that are no release of these weeks."""


def write_archive(file: Path, sites: list[UnrulySite], week: Week) -> Path:
    with file.open("w", newline="") as out:
        for site in sites:
            for path, (status, body) in site.pages(week).items():
                head, body = (f"Location: {body}", "") if status // 100 == 3 else ("Content-Type: text/html", body)
                block = f"HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}"
                out.write(
                    f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {site.origin}{path}\r\n"
                    f"WARC-Date: {week.sunday + timedelta(1)}T06:00:00Z\r\nContent-Length: {len(block)}\r\n\r\n"
                    f"{block}\r\n\r\n"
                )
    return file


def report(
    home: Home, week: Week, subjects: list[Subject], archive: Path | None = None
) -> tuple[list[Event], list[Coverage]]:
    """The week's new events, claimed as a report claims them, and its coverage."""
    job = weekly_job(home, week, subjects, replay=archive)
    plan(job, [plan_newsrooms])
    drain(home, job, Silent())
    raw = week_documents(home.ledger, home.settings, week, subjects)
    coverage = week_coverage(home.ledger, home.settings, week, subjects, raw)
    dated = list(date_documents(home.ledger, None, week, subjects, [raw], lambda *_: False))
    events = [
        event
        for event in cluster_documents(
            home.ledger, home.settings, home.embedder.embed, week, subjects, [dated], Silent()
        )
        if event.status == "open"
    ]
    with home.ledger.write() as connection:
        record_report(connection, week.monday, [s.id for s in subjects], [event.event_id for event in events])
        settle(connection, week.monday, dealt_with(dated, [], job.first))
    return events, coverage


def measure(seeds: range, folder: Path, tally: Tally) -> Tally:
    sites = {str(seed): UnrulySite(seed, WEEKS) for seed in seeds}
    told, gaps = Counter(), set()
    with closing((home := Home(folder / "home")).ledger):
        for week in WEEKS:
            archive = write_archive(folder / f"{week.key}.warc", list(sites.values()), week)
            events, coverage = report(home, week, [site.subject for site in sites.values()], archive)
            gaps |= {(row.subject_id, week) for row in coverage if row.state not in {"news", "quiet"}}
            for event in events:
                release = (site := sites[event.subject_id]).release_of(event.title, event.published)
                told[event.subject_id, release] += 1
                if not release or release.day < WEEKS[0].monday:
                    tally.false.append(f"site {event.subject_id}, {week.label}: {event.title} {site}")
    tally.gap_weeks += len(gaps)
    for seed, site in sites.items():
        for release in (release for release in site.releases if release.day >= WEEKS[0].monday):
            times, case = told[seed, release], f"site {seed}, {release.day}: {release.headline} {site}"
            tally.releases, tally.found = tally.releases + 1, tally.found + bool(times)
            if times > 1:
                tally.repeated.append(case)
            elif not times and (seed, Week.containing(release.day)) not in gaps:
                tally.lost.append(case)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first site's")
    args, tally, started = parser.parse_args(), Tally(), time.process_time()
    for start in range(0, args.sites, SITES_AT_ONCE):
        with tempfile.TemporaryDirectory() as folder:
            measure(range(args.seed + start, args.seed + min(start + SITES_AT_ONCE, args.sites)), Path(folder), tally)
    for name, cases in (("lost", tally.lost), ("repeated", tally.repeated), ("false", tally.false)):
        for case in cases:
            print(f"  {name}: {case}")
    print(
        f"{args.sites} sites: {tally.found} of {tally.releases} releases found ({tally.found / tally.releases:.1%}); "
        f"{len(tally.lost)} silent losses, {len(tally.repeated)} repeats, {len(tally.false)} false events; a gap in "
        f"{tally.gap_weeks} of {args.sites * len(WEEKS)} weeks; {time.process_time() - started:.0f} s of CPU"
    )


if __name__ == "__main__":
    main()
