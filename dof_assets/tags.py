"""The tags on runs that DOF reads or sets."""

import dagster as dg

PARTITION_TAG = "dagster/partition"
BACKFILL_TAG = "dagster/backfill"
TERMINAL_TAG = "dof/terminal"
"""The id of a run that a `dof` command executes, and the mark of that command's process."""
TASK_TAG = "dof/task"
"""What a sensor wants done. Each try at it is a run with the same value."""
OUTCOME_TAG = "dof/outcome"

UNDER_WAY = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]


def terminal_mark(run: dg.DagsterRun) -> str:
    """Empty for a run that the UI launched, though a re-execution inherits the tag."""
    run_id, _, mark = run.tags.get(TERMINAL_TAG, "").partition(" ")
    return mark if run_id == run.run_id else ""
