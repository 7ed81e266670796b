"""A daily pass over the fictional web's company pages, padded to the weight of real ones.

    python -m benchmarks.watch_speed [--accounts 760]

Each account has eight pages: its home page and seven standing ones. Two in five accounts change one of them, or
their job board, between the two looks. A third of the sites put a new token in their pages, so these are
downloaded in full. The server is another process on the same machine, and its CPU time is not counted.
"""

import argparse
import tempfile
import time
from datetime import timedelta
from os import environ
from pathlib import Path

import psutil

from dof_demo.home import write_home
from dof_demo.server import serve
from dof_demo.world import World
from dof_pipeline.subjects import current_subjects
from dof_pipeline.watch.daily import watch_pages
from dof_pipeline.watch.weekly import day_outcomes, page_events_between
from dof_resources.ledger.watch.snapshots import snapshots_between
from dof_resources.runtime.progress import Silent

SURFACES = [
    "homepage",
    "leadership",
    "products",
    "pricing",
    "locations",
    "careers",
    "legal_terms",
    "legal_privacy",
    "jobs",
]


def cpu_seconds() -> float:
    """With the reader processes that have ended; the server has not."""
    return sum(psutil.Process().cpu_times()[:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=760)
    world = World(accounts=parser.parse_args().accounts, weeks=2, heavy=True, styles=("rss",))
    with tempfile.TemporaryDirectory() as scratch, serve(world, process=True) as web:
        environ.update(web.environment)
        home = write_home(world, Path(scratch), {"watch": {"enabled": True, "surfaces": SURFACES}})
        subjects = current_subjects(home)
        for name, days in (("first pass, with discovery", 0), ("daily pass", 2)):
            now = world.last_week.start + timedelta(days=days, hours=3)
            web.move_to(day := now.date())
            started, cpu = time.perf_counter(), cpu_seconds()
            watch_pages(home, subjects, now, Silent())
            seconds, cpu = time.perf_counter() - started, cpu_seconds() - cpu
            looks = day_outcomes(home.ledger, day, subjects)
            with home.ledger.read() as connection:
                stored = len(snapshots_between(connection, day, day))
            print(
                f"{name}: {seconds:.1f} s, {cpu:.1f} s of CPU; {len(looks):,} pages and boards, "
                f"{sum(bool(reason) for *_, reason in looks)} failed, {stored:,} stored, "
                f"{len(page_events_between(home.ledger, home.settings.watch, day, day, subjects)):,} events",
                flush=True,
            )
            for _, url, reason in [look for look in looks if look[2]][:3]:
                print(f"  {url}: {reason}")
        home.ledger.close()


if __name__ == "__main__":
    main()
