"""Polling the wire services' feeds, which hold too few items to be read only daily."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg

from dof_assets.automation.tasks import clock_time, how_it_ended, short_job
from dof_assets.failures import explained
from dof_assets.tags import OUTCOME_TAG, TASK_TAG
from dof_core.language.display import counted
from dof_core.model.errors import DofError
from dof_core.model.text import sentence
from dof_core.model.urls import host_of
from dof_pipeline.collect.news.sources.registry import sources_off
from dof_pipeline.collect.news.sources.wires import Wires
from dof_pipeline.collection import poll_wires
from dof_pipeline.subjects import followed_subjects
from dof_resources.home import Home
from dof_resources.ledger.collection.queue import PAUSED, is_paused
from dof_resources.runtime.progress import Progress

TICK = timedelta(minutes=1)
BETWEEN_POLLS = timedelta(minutes=5)
POLLS_KEPT = timedelta(days=2)
_LONGEST_TAG = 600


@dg.op
@explained
def read_wires(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], progress: dg.ResourceParam[Progress]
) -> None:
    now = datetime.now(UTC)
    _forget_polls(context.instance, context.job_name, now - POLLS_KEPT)
    feeds = poll_wires(home, followed_subjects(home), now, progress)
    failures = [
        sentence(problem if host_of(feed) in problem else f"{host_of(feed)}: {problem}")
        for feed, problem in feeds.items()
        if problem
    ]
    outcome = " ".join([f"Read {len(feeds) - len(failures)} of {counted(len(feeds), 'feed')}.", *failures])
    if failures and len(failures) == len(feeds):
        raise DofError(outcome)
    (context.log.warning if failures else context.log.info)(outcome)
    context.instance.add_run_tags(context.run_id, {OUTCOME_TAG: outcome[:_LONGEST_TAG]})


@short_job
def wire_poll() -> None:
    """Each wire feed once, into the ledger alone. The weekly run takes up the items that name an account."""
    read_wires()


@dg.sensor(
    job=wire_poll,
    minimum_interval_seconds=TICK.seconds,
    default_status=dg.DefaultSensorStatus.RUNNING,
    description="Polls the wire services' feeds every five minutes. The ticks between tell how the last poll went.",
)
def wire_feeds(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.RunRequest | dg.SkipReason:
    if remedy := sources_off(home.settings, home.keys).get(Wires.name):
        return dg.SkipReason(f"The wire feeds are off. {remedy}")
    with home.ledger.read() as connection:
        if is_paused(connection):
            return dg.SkipReason(f"No feed is read. {PAUSED}")
    for last in context.instance.get_run_records(dg.RunsFilter(job_name=wire_poll.name), limit=1):
        run = last.dagster_run
        if not run.is_finished:
            return dg.SkipReason("A poll is under way.")
        if datetime.now(UTC) < last.create_timestamp + BETWEEN_POLLS - TICK / 2:
            if run.is_success:
                return dg.SkipReason(f"The poll of {clock_time(last.update_timestamp)}: {run.tags.get(OUTCOME_TAG)}")
            return dg.SkipReason(how_it_ended(context.instance, last))
    return dg.RunRequest(tags={TASK_TAG: "poll the wires"})


def _forget_polls(instance: dg.DagsterInstance, job: str, before: datetime) -> None:
    """They would be a hundred thousand runs a year. The week's coverage keeps which days were polled."""
    ended = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]
    for run in instance.get_runs(dg.RunsFilter(job_name=job, statuses=ended, created_before=before), limit=20):
        instance.delete_run(run.run_id)
        instance.compute_log_manager.delete_logs(prefix=[run.run_id])
        # On SQLite, Dagster empties a run's own file and leaves it there.
        if path_of := getattr(instance.event_log_storage, "path_for_shard", None):
            for ending in ("", "-wal", "-shm"):
                Path(path_of(run.run_id) + ending).unlink(missing_ok=True)
