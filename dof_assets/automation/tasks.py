"""What the sensors' own jobs share. A sensor decides; a run does the work, and is the record of it."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import dagster as dg

from dof_assets.failures import endings_of, failure_of
from dof_assets.partitions import TIMEZONE
from dof_assets.tags import TASK_TAG, UNDER_WAY

LONGEST_WAIT_MINUTES = 360


def short_job(compose: Callable[[], None]) -> dg.JobDefinition:
    """It goes first in the queue, and on a cluster it runs beside the daemon, whose folders it needs."""
    return dg.job(executor_def=dg.in_process_executor, tags={"dagster/priority": "2"})(compose)


def is_under_way(instance: dg.DagsterInstance, job: str) -> bool:
    return bool(instance.get_runs_count(dg.RunsFilter(job_name=job, statuses=UNDER_WAY)))


def is_done(instance: dg.DagsterInstance, task: str) -> bool:
    return bool(instance.get_runs_count(dg.RunsFilter(tags={TASK_TAG: task}, statuses=[dg.DagsterRunStatus.SUCCESS])))


def next_try(instance: dg.DagsterInstance, task: str, **request: Any) -> dg.RunRequest | str:
    """A run for the task, or why none is due. The wait between tries doubles, from a minute."""
    tries = instance.get_run_records(dg.RunsFilter(tags={TASK_TAG: task}))
    if tries:
        last = tries[0]
        if not last.dagster_run.is_finished:
            return f"The run {last.dagster_run.run_id[:8]} is at work on it."
        due = last.update_timestamp + timedelta(minutes=min(2 ** (len(tries) - 1), LONGEST_WAIT_MINUTES))
        if datetime.now(UTC) < due:
            return f"{how_it_ended(instance, last)} The next try is at {clock_time(due)}."
    return dg.RunRequest(run_key=f"{task}, try {len(tries) + 1}", tags={TASK_TAG: task}, **request)


def how_it_ended(instance: dg.DagsterInstance, record: dg.RunRecord) -> str:
    run = record.dagster_run
    opening = f"The run {run.run_id[:8]} of {clock_time(record.update_timestamp)}"
    if run.is_failure:
        return f"{opening} failed. {failure_of(endings_of(instance, run))}"
    return f"{opening} {'succeeded' if run.is_success else 'was canceled'}."


def clock_time(moment: datetime) -> str:
    return f"{moment.astimezone(ZoneInfo(TIMEZONE)):%a %H:%M}"
