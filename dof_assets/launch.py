"""Running a job from this process, as the `dof` command does."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from dof_assets._compat.store import DIED, PROCESS_TAG, terminal_instance
from dof_assets.automation.outcomes import announce, failure_of
from dof_assets.definitions import defs
from dof_assets.resources import PARTITION_TAG, terminal
from dof_resources.home import Home
from dof_resources.runtime.processes import own_mark
from dof_resources.runtime.progress import Progress

COMMAND_LINE_TAG = "dof/command-line"
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def launch(
    home: Home, job: str, partition: str, config: dict[str, Any], assets: Sequence[str], progress: Progress
) -> str | None:
    """Run the job for a week or month whose lock the caller holds. Returns why it failed, if it did."""
    tags = {COMMAND_LINE_TAG: "true", PARTITION_TAG: partition}
    resources = config["resources"] | {"home": {"config": {"path": str(home.path)}}}
    terminal.set(progress)
    with dg.DagsterInstance.get() if home.keys.dof_broker_url else terminal_instance() as instance:
        # Runs that were killed would otherwise hold places in the UI's queue for ever.
        for dead in instance.get_runs(dg.RunsFilter(tags=tags, statuses=[dg.DagsterRunStatus.STARTED])):
            instance.report_run_canceled(dead, DIED)
        options: dict[str, Any] = {
            "run_config": config | _QUIET | {"resources": resources},
            "instance": instance,
            "asset_selection": [dg.AssetKey(name) for name in assets] or None,
            "raise_on_error": False,
        }
        result: dg.JobExecutionResult | dg.ExecuteInProcessResult
        if home.keys.dof_broker_url:
            result = dg.execute_job(dg.build_reconstructable_job(__name__, "job_named", (job,)), tags=tags, **options)
        else:
            result = job_named(job).execute_in_process(
                partition_key=partition, tags={COMMAND_LINE_TAG: "true", PROCESS_TAG: own_mark()}, **options
            )
        if _was_interrupted(result.all_events):
            raise KeyboardInterrupt
        announce(home, result.dagster_run, result.all_events)
        return failure_of(result.all_events)


def job_named(name: str) -> dg.JobDefinition:
    return defs.resolve_job_def(name)


def _was_interrupted(events: Sequence[dg.DagsterEvent]) -> bool:
    errors = (getattr(event.event_specific_data, "error", None) for event in events)
    return any(
        error and error.cls_name in {"DagsterExecutionInterruptedError", "KeyboardInterrupt"} for error in errors
    )
