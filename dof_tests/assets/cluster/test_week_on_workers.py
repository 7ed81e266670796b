"""Real Celery workers, PostgreSQL and Redis."""

import signal
import subprocess
import sys
import time
from contextlib import closing

import dagster as dg
import polars as pl
import pytest
from sqlalchemy import select

from dof_cli.local_servers import start_workers
from dof_cli.runner import dagster_environment
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_resources.cluster.presence import count_workers
from dof_resources.ledger.collection.queue import set_paused, tasks
from dof_resources.ledger.collection.workers import workers

SETTINGS = {"collect": {"browser": {"instances": 0}, "tasks_at_once": 4}}
PATIENCE = 600


def every_row(home):
    """Without the moments at which pages were fetched."""
    files = home.tables_folder.glob("*/*.parquet")
    return {file.parent.name: pl.read_parquet(file).drop(pl.selectors.datetime()).to_dicts() for file in files}


def until(condition, run):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert run.poll() is None, run.communicate()[0]
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def pids(home, query):
    with home.ledger.read() as connection:
        return set(connection.scalars(query))


def pause(home, is_paused):
    with home.ledger.write() as connection:
        set_paused(connection, is_paused)


@pytest.fixture
def home(fictional_web, tmp_path):
    """With the news sources, whose hosts every account shares."""
    with closing((home := write_home(fictional_web.world, tmp_path / "alone", SETTINGS)).ledger):
        yield home


@pytest.fixture
def start_run(week):
    runs = []

    def start(home):
        command = [sys.executable, "-m", "dof_cli", "run", "--week", week.label, "--home", str(home.path)]
        runs.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"))
        return runs[-1]

    yield start
    for run in runs:
        with run:
            run.kill()


def test_a_week_on_two_workers_outlives_one_and_gives_the_same_rows(
    reported, fictional_web, new_database, broker, start_run, tmp_path, monkeypatch
):
    alone = every_row(reported)
    monkeypatch.setenv("DOF_LEDGER_URL", new_database(made_from=""))
    monkeypatch.setenv("DOF_BROKER_URL", broker)
    home = write_home(fictional_web.world, tmp_path / "shared", SETTINGS)
    # The workers start with partitions that begin after the week.
    (home.path / "first-week.txt").write_text(f"{fictional_web.world.last_week.shifted(1).key}\n")
    collecting = select(workers.c.pid)
    fetching = collecting.join(tasks, tasks.c.worker == workers.c.id).where(tasks.c.state == "leased")

    with closing(home.ledger), start_workers(home.ledger, home.path, 2, tmp_path) as (victim, survivor):
        pause(home, True)
        abandoned = start_run(home)
        until(lambda: len(pids(home, collecting)) == 2, abandoned)
        abandoned.kill()
        until(lambda: not pids(home, collecting), survivor)

        run = start_run(home)
        until(lambda: len(pids(home, collecting)) == 2, run)
        fictional_web.set_faults(Faults(latency=0.3))
        pause(home, False)
        until(lambda: pids(home, fetching) == {victim.pid, survivor.pid}, run)
        victim.kill()
        fictional_web.set_faults(Faults())
        said = run.communicate(timeout=PATIENCE)[0]
        assert run.returncode == 0, said
        assert "Another takes the step over" in said
        assert "Collection is paused" in said

        survivor.send_signal(signal.SIGTERM)
        survivor.wait(PATIENCE)
        assert count_workers(home.ledger) == 0

    together = every_row(home)
    assert any(row["pick"] for row in alone["rankings"])
    assert together.keys() == alone.keys()
    for name, rows in alone.items():
        assert together[name] == rows, name

    for name, value in dagster_environment(home).items():
        monkeypatch.setenv(name, value)
    with dg.DagsterInstance.get() as instance:
        assert "Postgres" in type(instance.run_storage).__name__
        assert [run.status.value for run in instance.get_runs()] == ["SUCCESS", "CANCELED"]
