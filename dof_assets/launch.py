"""Running a job from this process, as the `dof` command does."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import dagster as dg

from dof_assets._compat.located_run import execute_located
from dof_assets.automation.outcomes import announce
from dof_assets.definitions import defs
from dof_assets.failures import failure_of, was_interrupted
from dof_assets.instance import open_instance, terminal_instance
from dof_assets.partitions import HOME
from dof_assets.progress import terminal
from dof_assets.tags import PARTITION_TAG, TERMINAL_TAG, terminal_mark
from dof_resources.home import Home
from dof_resources.runtime.processes import own_mark
from dof_resources.runtime.progress import Progress

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def launch(
    home: Home, job: str, partition: str, config: dict[str, Any], assets: Sequence[str], progress: Progress
) -> str | None:
    """Run the job for a week or month whose lock the caller holds. Returns why it failed, if it did."""
    if home.path != HOME.path:  # Left out otherwise, so that the run can be re-executed after the home has moved.
        config = config | {"resources": config["resources"] | {"home": {"config": {"path": str(home.path)}}}}
    terminal.set(progress)
    run_id, folder = str(uuid4()), Path(os.environ["DAGSTER_HOME"])
    with (open_instance if home.keys.dof_broker_url else terminal_instance)(folder) as instance:
        # Killed commands' runs would otherwise show as under way until the daemon is next started.
        started = dg.RunsFilter(tags={PARTITION_TAG: partition}, statuses=[dg.DagsterRunStatus.STARTED])
        for dead in filter(terminal_mark, instance.get_runs(started)):
            instance.report_run_canceled(dead, "The command ended before its run did.")
        result = execute_located(
            instance,
            dg.build_reconstructable_job(__name__, job_named.__name__, (job,)),
            run_id=run_id,
            run_config=config | _QUIET,
            tags={PARTITION_TAG: partition, TERMINAL_TAG: f"{run_id} {own_mark()}"},
            assets=frozenset(map(dg.AssetKey, assets)) or None,
        )
        if was_interrupted(result.all_events):
            raise KeyboardInterrupt
        announce(home, result.dagster_run, result.all_events)
        return failure_of(result.all_events)


def job_named(name: str) -> dg.JobDefinition:
    return defs.resolve_job_def(name)
