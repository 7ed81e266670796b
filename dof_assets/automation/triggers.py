"""What runs by itself: Monday's report, missed weeks, the daily collection and the review drop folder."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta

import dagster as dg

from dof_assets._compat.store import fail_dead_runs
from dof_assets.jobs import daily_collection, daily_watch, rebuild_report, weekly_report
from dof_assets.partitions import HOME
from dof_assets.resources import PARTITION_TAG, LogProgress
from dof_core.model.week import Week
from dof_pipeline.collection import poll_wires
from dof_pipeline.review.decisions import REBUILT_ASSETS
from dof_pipeline.review.inbox import import_dropped
from dof_pipeline.subjects import followed_subjects
from dof_resources.home import Home
from dof_resources.home.calendar import overdue_weeks

MONDAY_HOUR = 5
_UNDER_WAY = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


@dg.schedule(
    job=weekly_report,
    cron_schedule=f"0 {MONDAY_HOUR} * * 1",
    execution_timezone=HOME.settings.timezone,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)
def monday_report(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
    """Reports the week that has just ended."""
    week = Week.last_complete(context.scheduled_execution_time, HOME.settings.timezone)
    return dg.RunRequest(partition_key=week.key)


every_day = dg.ScheduleDefinition(
    name="every_day",
    description="Feeds are short, so they are read daily.",
    job=daily_collection,
    cron_schedule="0 22 * * *",
    execution_timezone=HOME.settings.timezone,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)

every_night = dg.ScheduleDefinition(
    name="every_night",
    description="A page shows only what it says today, so each is looked at daily.",
    job=daily_watch,
    cron_schedule=f"0 {HOME.settings.watch.hour} * * *",
    execution_timezone=HOME.settings.timezone,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)


@dg.sensor(job=weekly_report, minimum_interval_seconds=600, default_status=dg.DefaultSensorStatus.RUNNING)
def missed_weeks(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
    """Catches up each week since the latest report that has none. A week that fails is tried once a day."""
    now = datetime.now(UTC)
    if not HOME.keys.dof_ledger_url:
        fail_dead_runs(context.instance)
    for week in overdue_weeks(Home(HOME.path)):
        at_work = dg.RunsFilter(tags={PARTITION_TAG: week.key}, statuses=_UNDER_WAY)
        if now > week.end + timedelta(hours=MONDAY_HOUR + 1) and not context.instance.get_runs_count(at_work):
            yield dg.RunRequest(run_key=f"{week.key} on {now.date()}", partition_key=week.key)


@dg.sensor(job=rebuild_report, minimum_interval_seconds=30, default_status=dg.DefaultSensorStatus.RUNNING)
def review_inbox(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
    """Imports each review sheet dropped into review-inbox, then rebuilds its week and the later ones in order."""
    home = Home(HOME.path)
    with closing(home.ledger):
        weeks = sorted({*(context.cursor or "").split(), *map(str, import_dropped(home, context.log.warning))})
    rebuilding = dg.RunsFilter(job_name=rebuild_report.name, statuses=_UNDER_WAY)
    is_waiting = bool(context.cursor and context.instance.get_runs_count(rebuilding))
    context.update_cursor(" ".join(weeks if is_waiting else weeks[1:]))
    if weeks and not is_waiting:
        yield dg.RunRequest(partition_key=weeks[0], asset_selection=list(map(dg.AssetKey, REBUILT_ASSETS)))


@dg.sensor(minimum_interval_seconds=300, default_status=dg.DefaultSensorStatus.RUNNING)
def wire_feeds(context: dg.SensorEvaluationContext) -> dg.SkipReason:
    """Reads the wire services' feeds into the ledger. They hold too few items to be read only daily."""
    home = Home(HOME.path)
    with closing(home.ledger):
        poll_wires(home, followed_subjects(home), datetime.now(UTC), LogProgress(context.log))
    return dg.SkipReason("The feeds were read; the weekly run takes up what they held.")
