"""The speed-up from more Celery workers, on a week whose time goes into waiting for replies.

    python -m benchmarks.cluster [--accounts 48] [--latency 1] [--tasks 4] [--workers 1 2 4]

The accounts' own newsrooms are read, since more workers make no single host faster.
Each count of workers gets a new database, broker and home, and runs `dof run` on the same fictional week. All share
this machine's cores, so a worker is held to a few tasks at once: with the default, one worker alone would fill them.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import psutil

from dof_cli.local_servers import postgresql, redis, start_workers
from dof_core.catalog import RAW_DOCUMENTS
from dof_core.model.week import Week
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.server import FictionalWeb, serve
from dof_demo.services import NEWSROOMS_ONLY
from dof_demo.world import World
from dof_resources.runtime.keys import Keys

WEEK = Week(date(2026, 3, 2))
"""Long past, so that the run makes no daily look at the companies' pages."""


def run_week(web: FictionalWeb, workers: int, tasks: int) -> tuple[float, float, set[tuple[str, str, str]]]:
    """The seconds from the first request to the last, those of the whole command, and the documents."""
    week = web.world.last_week
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o711)
        with postgresql(folder) as ledger, redis(folder) as broker:
            os.environ.update(DOF_LEDGER_URL=ledger, DOF_BROKER_URL=broker)
            settings = {"collect": {"tasks_at_once": tasks, "browser": {"instances": 0}}} | NEWSROOMS_ONLY
            home = write_home(web.world, folder / "home", settings)
            with closing(home.ledger), start_workers(home.ledger, home.path, workers, folder):
                web.clear_requests()
                started = time.monotonic()
                command = [sys.executable, "-m", "dof_cli", "run", "--week", week.label, "--home", str(home.path)]
                if (ran := subprocess.run(command, capture_output=True, text=True)).returncode:
                    sys.exit(ran.stderr)
                whole = time.monotonic() - started
        documents = {(row.subject_id, row.url, row.status) for row in home.tables.read(RAW_DOCUMENTS, week.monday)}
    visits = web.requests()
    return visits[-1].at - visits[0].at, whole, documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=48)
    parser.add_argument("--latency", type=float, default=1, help="seconds for each reply")
    parser.add_argument("--tasks", type=int, default=4, help="collect.tasks_at_once")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2, 4])
    given = parser.parse_args()
    Keys.forget()
    world = World(accounts=given.accounts, weeks=2, last_week=WEEK, styles=("rss", "listing", "atom", "wordpress"))
    with serve(world, faults=Faults(latency=given.latency)) as web:
        os.environ.update(web.environment)
        print("workers  requests  documents  collection s  speed-up  week s  speed-up  load")
        first = None
        for workers in given.workers:
            collecting, whole, documents = result = run_week(web, workers, given.tasks)
            first = first or result
            print(
                f"{workers:7} {len(web.requests()):9} {len(documents):10} {collecting:13.1f} "
                f"{first[0] / collecting:9.2f} {whole:7.1f} {first[1] / whole:9.2f} {psutil.getloadavg()[0]:5.1f}"
            )
            if documents != first[2]:
                sys.exit(f"{workers} workers found other documents than {given.workers[0]}.")


if __name__ == "__main__":
    main()
