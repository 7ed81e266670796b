"""Sensors that tell people of finished runs. A failed WARN check leaves a run successful, so both are watched."""

from contextlib import closing

import dagster as dg

from dof_assets.automation.outcomes import announce
from dof_assets.partitions import HOME
from dof_pipeline.handoff.alerts import deliver
from dof_resources.home import Home

_TELLING = {
    dg.DagsterEventType.ASSET_CHECK_EVALUATION,
    dg.DagsterEventType.ASSET_MATERIALIZATION,
    dg.DagsterEventType.STEP_FAILURE,
    dg.DagsterEventType.RESOURCE_INIT_FAILURE,
    dg.DagsterEventType.RUN_FAILURE,
}


@dg.run_failure_sensor(default_status=dg.DefaultSensorStatus.RUNNING)
def alert_on_failure(context: dg.RunFailureSensorContext) -> None:
    """Alerts on a failed run, with its cause."""
    _announce(context)


@dg.run_status_sensor(run_status=dg.DagsterRunStatus.SUCCESS, default_status=dg.DefaultSensorStatus.RUNNING)
def alert_on_success(context: dg.RunStatusSensorContext) -> None:
    """Alerts on the week's picks, the user's own rules and checks that warn."""
    _announce(context)


@dg.sensor(minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def alert_delivery() -> dg.SkipReason:
    """Sends what waits in the outbox, folded into one message, and tries undelivered alerts again."""
    home = Home(HOME.path)
    with closing(home.ledger):
        return dg.SkipReason(f"{len(deliver(home, paced=True))} alerts wait.")


def _announce(context: dg.RunStatusSensorContext) -> None:
    home, run = Home(HOME.path), context.dagster_run
    entries = context.instance.all_logs(run.run_id, of_type=_TELLING)
    with closing(home.ledger):
        announce(home, run, [entry.dagster_event for entry in entries if entry.dagster_event])
