"""`dof worker`, `dof cluster` and `dof move`."""

import os
import shlex
import signal
import time
from contextlib import suppress
from typing import Annotated

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say, showing_progress
from dof_core.language.display import counted


def worker(home: HomeOption = None) -> None:
    """Do the steps of the cluster's runs, until stopped. It needs DOF_LEDGER_URL and DOF_BROKER_URL."""
    from dof_cli.runner import dagster_environment
    from dof_resources.cluster.presence import on_worker
    from dof_resources.cluster.services import broker_url

    opened = open_home(home)
    broker = broker_url(opened.keys, opened.shared_ledger)
    os.environ.update(dagster_environment(opened))
    on_worker.set(True)  # The definitions read it as they load.
    import dof_assets.definitions  # noqa: F401  # So that a worker is ready by the time that runs count it.
    from dof_assets._compat.worker import serve_steps

    say(f"Working for {opened.path}. Ctrl+C stops it.")
    serve_steps(opened.ledger, broker)


def cluster(
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many workers to start.")] = 2,
    home: HomeOption = None,
) -> None:
    """Run PostgreSQL, Redis and workers on this machine's loopback, until stopped."""
    from dof_cli.local_servers import postgresql, redis, start_workers, write_private

    opened = open_home(home)
    folder = opened.path / "cluster"
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[name], signal.default_int_handler)
    with suppress(KeyboardInterrupt), postgresql(folder) as ledger, redis(folder) as broker:
        variables = {"DOF_HOME": str(opened.path), "DOF_LEDGER_URL": ledger, "DOF_BROKER_URL": broker}
        os.environ.update(variables)
        with start_workers(opened.ledger, opened.path, workers, folder):
            write_private(folder / "env", "".join(f"export {n}={shlex.quote(v)}\n" for n, v in variables.items()))
            say(f"PostgreSQL, Redis and {counted(workers, 'worker')} are running. Ctrl+C stops them.", "bold")
            say(f"In another terminal:\n  . {shlex.quote(str(folder / 'env'))}")
            if opened.ledger_file.exists():
                say("  dof move    # once, to bring this home's history along")
            say("  dof run     # or dof ui")
            while True:
                time.sleep(3600)


def move(home: HomeOption = None) -> None:
    """Move the home's ledger and run history from SQLite to the empty PostgreSQL of DOF_LEDGER_URL."""
    from dof_assets._compat.history import copy_history
    from dof_resources.cluster.moving import moving_ledger

    opened = open_home(home)
    with (
        showing_progress() as progress,
        moving_ledger(opened.ledger_file, opened.shared_ledger, opened.moved_ledger_file, progress) as rows,
    ):
        runs = copy_history(opened.ledger, opened.path, progress)
    say(f"Moved {rows:,} rows, each verified, and {counted(runs, 'run')}. Keep DOF_LEDGER_URL set from now on.")
    say(f"The old ledger is kept as {opened.moved_ledger_file}.")
