"""Running a job in this process, as the `dof` command does."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from dof_assets.definitions import defs
from dof_assets.outcomes import announce, failure_of
from dof_assets.resources import PARTITION_TAG, terminal
from dof_core.week import Week
from dof_resources.home import Home
from dof_resources.progress import Progress

COMMAND_LINE_TAG = "dof/command-line"
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def launch(
    home: Home, job: str, week: Week, config: dict[str, Any], assets: Sequence[str], progress: Progress
) -> str | None:
    """Run the job for a week whose turn the caller holds. Returns why it failed, if it did."""
    tags = {COMMAND_LINE_TAG: "true", PARTITION_TAG: week.key}
    resources = config["resources"] | {"home": {"config": {"path": str(home.path)}}}
    terminal.set(progress)
    with dg.DagsterInstance.get() as instance:
        # Runs that were killed would otherwise hold places in the UI's queue for ever.
        for dead in instance.get_runs(dg.RunsFilter(tags=tags, statuses=[dg.DagsterRunStatus.STARTED])):
            instance.report_run_canceled(dead, "The process ended before the run did.")
        result = defs.resolve_job_def(job).execute_in_process(
            run_config=config | _QUIET | {"resources": resources},
            instance=instance,
            partition_key=week.key,
            asset_selection=[dg.AssetKey(name) for name in assets] or None,
            tags={COMMAND_LINE_TAG: "true"},
            raise_on_error=False,
        )
        if _was_interrupted(result.all_events):
            raise KeyboardInterrupt
        announce(home, result.dagster_run, result.all_events)
        return failure_of(result.all_events)


def _was_interrupted(events: Sequence[dg.DagsterEvent]) -> bool:
    errors = (getattr(event.event_specific_data, "error", None) for event in events)
    return any(
        error and error.cls_name in {"DagsterExecutionInterruptedError", "KeyboardInterrupt"} for error in errors
    )
