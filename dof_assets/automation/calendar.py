"""What runs by the calendar: Monday's report, the weeks that it missed, and the daily jobs."""

from datetime import UTC, datetime, timedelta

import dagster as dg

from dof_assets._compat.switches import is_stopped
from dof_assets.jobs import daily_collection, daily_watch, weekly_report
from dof_assets.partitions import HOME, TIMEZONE
from dof_assets.tags import PARTITION_TAG, UNDER_WAY
from dof_core.model.week import Week
from dof_resources.home import Home
from dof_resources.home.calendar import overdue_weeks

MONDAY_HOUR = 5


@dg.schedule(
    job=weekly_report,
    description="Reports the week that has just ended. While it is stopped, no missed week is caught up either.",
    cron_schedule=f"0 {MONDAY_HOUR} * * 1",
    execution_timezone=TIMEZONE,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)
def monday_report(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
    return dg.RunRequest(partition_key=Week.last_complete(context.scheduled_execution_time, TIMEZONE).key)


every_day = dg.ScheduleDefinition(
    name="every_day",
    description="Reads the newsrooms' feeds, which are too short to be read only weekly.",
    job=daily_collection,
    cron_schedule="0 22 * * *",
    execution_timezone=TIMEZONE,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)

every_night = dg.ScheduleDefinition(
    name="every_night",
    description="Looks at the accounts' own pages, which show only what they say today.",
    job=daily_watch,
    cron_schedule=f"0 {HOME.settings.watch.hour} * * *",
    execution_timezone=TIMEZONE,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)


@dg.sensor(
    job=weekly_report,
    minimum_interval_seconds=600,
    default_status=dg.DefaultSensorStatus.RUNNING,
    description="Catches up the recent weeks that have no report, while monday_report is on. Each is tried once a day.",
)
def missed_weeks(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.SensorResult:
    if is_stopped(context.instance, monday_report.name):
        return dg.SensorResult(skip_reason=f"{monday_report.name} is stopped, so no week is caught up.")
    now, requests = datetime.now(UTC), []
    for week in (overdue := overdue_weeks(home)):
        at_work = dg.RunsFilter(tags={PARTITION_TAG: week.key}, statuses=UNDER_WAY)
        if now > week.end + timedelta(hours=MONDAY_HOUR + 1) and not context.instance.get_runs_count(at_work):
            requests.append(dg.RunRequest(run_key=f"{week.key} on {now.date()}", partition_key=week.key))
    if requests:
        return dg.SensorResult(run_requests=requests)
    weeks = ", ".join(week.label for week in overdue)
    return dg.SensorResult(skip_reason=f"A run is due or under way for {weeks}." if weeks else "No week is missing.")
