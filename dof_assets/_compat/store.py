"""Dagster's own store, kept usable through kills and power cuts."""

import glob
import os
import shutil
from contextlib import suppress
from pathlib import Path

import dagster as dg
import yaml
from dagster._core.instance import config as instance_config
from dagster_shared.yaml_utils import load_yaml_from_globs

from dof_resources.runtime.processes import is_abandoned, is_running
from dof_resources.storage.files import scratch_in

PROCESS_TAG = "dof/process"
DIED = "The process ended before the run did."
_NO_CAPTURE = {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
_OPEN_LOG = {"module": "dof_assets._compat.event_log", "class": "OpenEventLog"}


def read_settings_by_name() -> None:
    """Dagster takes that path for a pattern, so under a folder with brackets it would turn its telemetry on."""
    vars(instance_config)["load_yaml_from_globs"] = lambda file: load_yaml_from_globs(glob.escape(file))


def make_store(folder: Path) -> None:
    """Made aside and moved in: Dagster cannot open a store whose making was cut short."""
    (aside := scratch_in(folder)).mkdir()
    try:
        (aside / "dagster.yaml").touch()
        dg.DagsterInstance.from_config(str(aside)).dispose()
        for part in ("schedules", "history"):
            with suppress(OSError):  # Another run was quicker.
                (aside / part).rename(folder / part)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def terminal_instance() -> dg.DagsterInstance:
    """Dagster would pass the terminal's output through four helper processes, which Ctrl+C ends with tracebacks."""
    folder = Path(os.environ["DAGSTER_HOME"])
    overrides: dict[str, object] = {"compute_logs": _NO_CAPTURE}
    if not {"storage", "event_log_storage"} & set(yaml.safe_load((folder / "dagster.yaml").read_bytes()) or ()):
        overrides["event_log_storage"] = _OPEN_LOG | {"config": {"base_dir": str(folder / "history" / "runs")}}
    return dg.DagsterInstance.local_temp(str(folder), overrides=overrides)


def fail_dead_runs(instance: dg.DagsterInstance) -> None:
    """For a daemon on one machine. They would hold places in its queue, and keep their weeks from being caught up."""
    under_way = [dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
    for run in instance.get_runs(dg.RunsFilter(statuses=under_way)):
        if _has_died(instance, run) and (now := instance.get_run_by_id(run.run_id)) and not now.is_finished:
            instance.report_run_failed(now, DIED)


def _has_died(instance: dg.DagsterInstance, run: dg.DagsterRun) -> bool:
    if mark := run.tags.get(PROCESS_TAG):
        return is_abandoned(mark)
    starts = instance.all_logs(run.run_id, of_type=dg.DagsterEventType.RUN_START)
    return any((pid := start.get_dagster_event().pid) and not is_running(pid, start.timestamp) for start in starts)
