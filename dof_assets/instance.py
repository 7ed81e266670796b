"""A home's Dagster instance: its settings, and its store, kept usable through kills and power cuts."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dagster as dg
import yaml

from dof_resources.storage.files import scratch_in

_FILE = "dagster.yaml"
_DEFAULTS: dict[str, Any] = {
    "telemetry": {"enabled": False},
    # The runs that collect leave one of the queue's four places free for polls, imports and alerts.
    "concurrency": {"pools": {"granularity": "run", "default_limit": 3}},
    # A run whose process has died would hold its place for ever.
    "run_monitoring": {"enabled": True, "poll_interval_seconds": 60, "start_timeout_seconds": 600},
    "run_launcher": {"module": "dof_assets._compat.launcher", "class": "MonitoredRunLauncher"},
    "retention": {"sensor": {"purge_after_days": {"skipped": 7, "success": 30, "failure": 30}}},
}
_OPEN_LOG = {"module": "dof_assets._compat.event_log", "class": "OpenEventLog"}
_NO_CAPTURE = {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
_CAPTURE = {"module": "dagster._core.storage.local_compute_log_manager", "class": "LocalComputeLogManager"}
_ARTIFACTS = {"module": "dagster._core.storage.root", "class": "LocalArtifactStorage"}
_OWN_STORAGE = {"storage", "run_storage", "event_log_storage", "schedule_storage"}


def make_store(folder: Path) -> None:
    """Made aside and moved in: Dagster cannot open a store whose making was cut short."""
    (aside := scratch_in(folder)).mkdir()
    try:
        (aside / _FILE).touch()
        dg.DagsterInstance.from_config(str(aside)).dispose()
        for part in ("schedules", "history"):
            with suppress(OSError):  # Another run was quicker.
                (aside / part).rename(folder / part)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def instance_settings(folder: Path) -> dict[str, Any]:
    """The folder's dagster.yaml over DOF's defaults.

    DOF hands them to Dagster, which would take the path for a pattern and find no file under a name with brackets.
    """
    return _merged(_DEFAULTS, yaml.safe_load((folder / _FILE).read_bytes()) or {})


def open_instance(folder: Path) -> dg.DagsterInstance:
    return dg.DagsterInstance.local_temp(str(folder), overrides=instance_settings(folder))


def terminal_instance(folder: Path) -> dg.DagsterInstance:
    """Dagster would pass the terminal's output through four helper processes, which Ctrl+C ends with tracebacks."""
    settings = instance_settings(folder) | {"compute_logs": _NO_CAPTURE}
    if not _OWN_STORAGE & set(settings):
        settings["event_log_storage"] = _OPEN_LOG | {"config": {"base_dir": str(folder / "history" / "runs")}}
    return dg.DagsterInstance.local_temp(str(folder), overrides=settings)


@contextmanager
def settings_folder(folder: Path) -> Iterator[str]:
    """A DAGSTER_HOME for Dagster's own programs: it holds the settings alone, and they name the folder's store."""
    settings = instance_settings(folder)
    places: dict[str, Any] = {
        "compute_logs": _CAPTURE | {"config": {"base_dir": str(folder / "storage")}},
        "local_artifact_storage": _ARTIFACTS | {"config": {"base_dir": str(folder)}},
    }
    if not _OWN_STORAGE & set(settings):
        places["storage"] = {"sqlite": {"base_dir": str(folder)}}
    with TemporaryDirectory(prefix="dof-dagster-") as temporary:
        Path(temporary, _FILE).write_text(yaml.safe_dump(places | settings), encoding="utf-8")
        yield temporary


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    nested = (key for key, value in over.items() if isinstance(value, dict) and isinstance(base.get(key), dict))
    return {**base, **over, **{key: _merged(base[key], over[key]) for key in nested}}
