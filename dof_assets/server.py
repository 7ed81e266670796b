"""Dagster's web server and daemon, as `dof ui` runs them."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import dagster as dg
import psutil

from dof_assets._compat.launcher import interrupt, process_of
from dof_assets._compat.located_run import LOCATION
from dof_assets.instance import open_instance, settings_folder
from dof_assets.tags import PARTITION_TAG, UNDER_WAY, terminal_mark
from dof_core.language.display import counted
from dof_core.model.errors import DofError

STOP_SECONDS = 30
_STOPPED = "`dof ui` was stopped."


def serve(host: str, port: int, say: Callable[[str], None]) -> None:
    """On the home that the environment names, until Ctrl+C or SIGTERM."""
    folder = Path(os.environ["DAGSTER_HOME"])
    command = [sys.executable, "-W", "ignore", "-m", "dagster", "dev", "--module-name", LOCATION]
    command += ["--host", host, "--port", str(port), "--log-level", "warning"]
    # Started in the background, Dagster would inherit an ignored SIGINT, and then ignore SIGTERM too.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with (
        open_instance(folder) as instance,
        settings_folder(folder) as settings,
        subprocess.Popen(command, env=os.environ | {"DAGSTER_HOME": settings}, cwd=folder.parent) as server,
    ):
        try:
            if server.wait():
                raise DofError("Dagster stopped with an error; its last lines above say why.")
        except KeyboardInterrupt:
            stopping = _cancel_runs(instance, {})
            server.terminate()
            server.wait()
            _see_them_end(instance, _cancel_runs(instance, stopping), say)


def _cancel_runs(
    instance: dg.DagsterInstance, known: dict[str, psutil.Process | None]
) -> dict[str, psutil.Process | None]:
    """Interrupt the runs that the daemon has launched. Gives their processes by run id, with those `known`."""
    stopping = dict(known)
    for run in instance.get_runs(dg.RunsFilter(statuses=UNDER_WAY)):
        if not (run.status == dg.DagsterRunStatus.QUEUED or terminal_mark(run) or stopping.get(run.run_id)):
            instance.report_run_canceling(run, _STOPPED)
            stopping[run.run_id] = process = process_of(instance, run)
            if process:
                interrupt(process)
    return stopping


def _see_them_end(
    instance: dg.DagsterInstance, stopping: dict[str, psutil.Process | None], say: Callable[[str], None]
) -> None:
    for stuck in psutil.wait_procs(list(filter(None, stopping.values())), STOP_SECONDS)[1]:
        with suppress(psutil.Error):
            stuck.kill()
    for run in filter(None, map(instance.get_run_by_id, stopping)):
        if not run.is_finished:
            instance.report_run_canceled(run, _STOPPED)
        if not run.is_success:
            say(f"{_name(run)} was canceled. Its finished work is kept: re-execute it in the UI to go on.")
    left = instance.get_runs(dg.RunsFilter(statuses=UNDER_WAY))
    for run in filter(terminal_mark, left):
        say(f"{_name(run)} goes on in the terminal that started it.")
    if queued := sum(run.status == dg.DagsterRunStatus.QUEUED for run in left):
        say(f"{counted(queued, 'queued run')} will start with the next `dof ui`.")
    say("Dagster has stopped. No schedule or sensor runs until `dof ui` is started again.")


def _name(run: dg.DagsterRun) -> str:
    job = "" if run.job_name.startswith("__") else f" of {run.job_name}"
    partition = f" for {run.tags[PARTITION_TAG]}" if PARTITION_TAG in run.tags else ""
    return f"The run {run.run_id[:8]}{job}{partition}"
