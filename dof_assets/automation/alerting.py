"""Telling people of finished runs. A failed WARN check leaves a run successful, so both endings are watched."""

import dagster as dg

from dof_assets.automation.outcomes import announce
from dof_assets.automation.tasks import is_done, is_under_way, next_try, short_job
from dof_assets.failures import endings_of, explained, was_interrupted
from dof_assets.tags import terminal_mark
from dof_core.model.errors import DofError
from dof_core.model.hashing import digest
from dof_pipeline.handoff.alerts import deliver, is_due, waiting_lines
from dof_pipeline.handoff.channels import has_somewhere_to_go
from dof_pipeline.handoff.owner_mail import week_to_mail
from dof_resources.home import Home
from dof_resources.home.last_good import with_usable_settings
from dof_resources.ledger.alerts import undelivered
from dof_resources.storage.report_folder import read_manifest

TICK_SECONDS = 15
"""An alert waits for two ticks: one that raises it, and one that has it sent."""


@dg.op
@explained
def deliver_alerts(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    waiting = deliver(with_usable_settings(home), paced=True)
    if failed := [alert for alert in waiting if alert.problem and alert.is_retried]:
        raise DofError(" ".join(waiting_lines(failed)))
    context.log.info(" ".join(waiting_lines(waiting)) or "Every alert has been sent.")


@short_job
def send_alerts() -> None:
    """Sends each channel what waits for it as one message, and the owners their digests."""
    deliver_alerts()


@dg.sensor(
    job=send_alerts,
    minimum_interval_seconds=TICK_SECONDS,
    default_status=dg.DefaultSensorStatus.RUNNING,
    description="Sends the alerts that are due, and tries undelivered ones again. Its ticks tell what waits, and why.",
)
def alert_delivery(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.RunRequest | dg.SkipReason:
    if not has_somewhere_to_go(home.keys, home.settings.alerts):
        return dg.SkipReason("No alert is sent: DOF_ALERT_URLS is not set.")
    if is_under_way(context.instance, send_alerts.name):
        return dg.SkipReason("Alerts are being sent.")
    with home.ledger.read() as connection:
        waiting = undelivered(connection)
        is_time = is_due(connection, waiting, home.settings.alerts)
    tasks = []
    if is_time:
        tasks.append(f"send {digest(*((one.channel, one.alert.key, one.tries) for one in waiting), size=4)}")
    if monday := week_to_mail(home.ledger, home.keys, home.settings, paced=True):
        mailing = f"mail the owners {digest(read_manifest(home.reports.of(monday)), size=4)}"
        tasks += [] if is_done(context.instance, mailing) else [mailing]
    for task in tasks:
        if isinstance(request := next_try(context.instance, task), dg.RunRequest):
            return request
    return dg.SkipReason(" ".join(waiting_lines(waiting)) or "No alert waits.")


@dg.run_failure_sensor(
    minimum_interval_seconds=TICK_SECONDS,
    description="Raises an alert for each failed run, with its cause.",
    default_status=dg.DefaultSensorStatus.RUNNING,
)
def alert_on_failure(context: dg.RunFailureSensorContext, home: dg.ResourceParam[Home]) -> None:
    run = context.dagster_run
    events = endings_of(context.instance, run)
    # An alert that an alert failed would fail too, and whoever pressed Ctrl+C knows of it.
    if run.job_name != send_alerts.name and not (terminal_mark(run) and was_interrupted(events)):
        announce(home, run, events)


@dg.run_status_sensor(
    run_status=dg.DagsterRunStatus.SUCCESS,
    minimum_interval_seconds=TICK_SECONDS,
    description="Raises alerts for a week's picks, your own rules, spikes, and checks that warn.",
    default_status=dg.DefaultSensorStatus.RUNNING,
)
def alert_on_success(context: dg.RunStatusSensorContext, home: dg.ResourceParam[Home]) -> None:
    announce(home, context.dagster_run, endings_of(context.instance, context.dagster_run))
