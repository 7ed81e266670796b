"""Collection under faults, on the fictional web.

    python -m benchmarks.collection_faults [--accounts 24] [--outage-seconds 60]

1. With a fifth of all requests failing and one news source out for a minute, a week gives a calm week's rows
   and events.
2. A second collection of an unchanged web fetches no article, and starts Chrome only for the sites that need it.
"""

import argparse
import os
import sys
import tempfile
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.rows import Event, RawDocument
from dof_core.model.urls import host_of
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.server import serve
from dof_demo.world import World
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_pipeline.collection import drain, plan
from dof_pipeline.dating import date_documents
from dof_pipeline.merging.events import cluster_documents
from dof_pipeline.subjects import current_subjects
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent

FAILURE_SHARE = 0.2
USUAL_WAITS = list(CollectSettings().request_retry_seconds)
"""A fictional home has shorter ones."""


def collect(name: str, home: Home, world: World) -> set[RawDocument]:
    started, subjects = time.monotonic(), current_subjects(home)
    plan(job := weekly_job(home, world.last_week, subjects, refresh=True))
    drain(home, job, Silent())
    rows = week_documents(home.ledger, home.settings, world.last_week, subjects)
    fetched = sum(row.status == "fetched" for row in rows)
    print(f"{name}: {len(rows)} rows, {fetched} fetched, in {time.monotonic() - started:.0f} s")
    return set(rows)


def events_of(home: Home, world: World, rows: set[RawDocument]) -> set[Event]:
    subjects, documents = current_subjects(home), sorted(rows, key=lambda row: (row.subject_id, row.url))
    dated = date_documents(
        home.ledger,
        None,
        world.last_week,
        subjects,
        [documents],
        partial(is_about_theme, home.settings.topics, home.embedder.embed),
    )
    return set(
        cluster_documents(
            home.ledger, home.settings, home.embedder.embed, world.last_week, subjects, [list(dated)], Silent()
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=24)
    parser.add_argument("--outage-seconds", type=float, default=60)
    args = parser.parse_args()
    world = World(accounts=args.accounts)
    with serve(world) as web, tempfile.TemporaryDirectory() as folder:
        os.environ.update(web.environment)
        home = write_home(world, Path(folder, "calm"))
        with closing(home.ledger):
            calm = collect("Calm", home, world)
            calm_events = events_of(home, world, calm)
            source = next(visit.host for visit in web.requests() if "gdelt" in visit.host)
            web.clear_requests()
            again = collect("Unchanged", home, world)
        articles = [visit.url for visit in web.requests() if visit.kind == "article"]
        in_chrome = {host_of(v.url) for v in web.requests() if "Chrome" in v.user_agent and v.kind == "listing"}
        needing = {company.host for company in world.companies if company.site.style == "script"}
        print(f"  {len(articles)} articles fetched; Chrome on {len(in_chrome)} sites, and {len(needing)} need it")

        web.clear_requests()
        web.set_faults(Faults(failure_share=FAILURE_SHARE, down={source}))
        recovery = threading.Timer(args.outage_seconds, web.set_faults, [Faults(failure_share=FAILURE_SHARE)])
        recovery.start()
        home = write_home(world, Path(folder, "rough"), {"collect": {"request_retry_seconds": USUAL_WAITS}})
        with closing(home.ledger):
            rough = collect(f"Rough, with {source} out", home, world)
            rough_events = events_of(home, world, rough)
        recovery.cancel()
        faults = sum(visit.kind == "fault" for visit in web.requests())
        print(f"  {faults} of {len(web.requests())} requests failed; {len(calm ^ rough)} rows differ from calm")
        print(f"  {len(calm_events)} events when calm; {len(calm_events ^ rough_events)} differ")
    for row in sorted(calm ^ rough, key=lambda row: row.url):
        print("  calm " if row in calm else "  rough", row.url, row.source, row.status, row.reason)
    sys.exit(bool(articles or in_chrome != needing or not calm == again == rough or calm_events != rough_events))


if __name__ == "__main__":
    main()
