"""Dagster's default run launcher, with the health check that run monitoring needs to fail a run that has died.

The default one has none, and the types of the check's result are not public.
"""

import signal
import sys
from contextlib import suppress

import dagster as dg
import psutil
from dagster._core.launcher import CheckRunHealthResult, WorkerStatus

from dof_assets.tags import terminal_mark
from dof_resources.runtime.processes import is_abandoned, is_local, is_running


class MonitoredRunLauncher(dg.DefaultRunLauncher):
    @property
    def supports_check_run_worker_health(self) -> bool:
        return True

    def check_run_worker_health(self, run: dg.DagsterRun) -> CheckRunHealthResult:
        # A command may be at work on another machine of the cluster, where nothing can be seen of it.
        mark = terminal_mark(run)
        if is_abandoned(mark) if mark else not process_of(self._instance, run):
            return CheckRunHealthResult(WorkerStatus.FAILED, "Its process ended before it did. Finished work is kept.")
        return CheckRunHealthResult(WorkerStatus.RUNNING)

    def terminate(self, run_id: str) -> bool:
        """The UI's Terminate is Ctrl+C for a run of a `dof` command."""
        run = self._instance.get_run_by_id(run_id)
        if not (run and terminal_mark(run)):
            return bool(super().terminate(run_id))
        if process := not run.is_finished and process_of(self._instance, run):
            self._instance.report_run_canceling(run)
            interrupt(process)
        return bool(process)


def process_of(instance: dg.DagsterInstance, run: dg.DagsterRun) -> psutil.Process | None:
    """The live process of this machine that started the run."""
    if (mark := terminal_mark(run)) and not is_local(mark):
        return None
    for start in instance.all_logs(run.run_id, of_type=dg.DagsterEventType.RUN_START):
        if (pid := start.get_dagster_event().pid) and is_running(pid, start.timestamp):
            with suppress(psutil.Error):
                return psutil.Process(pid)
    return None


def interrupt(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
