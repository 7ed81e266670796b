"""What a finished run has to tell people."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime

import dagster as dg

from dof_assets.checks import EXPECTED
from dof_assets.failures import failed_checks, failure_of
from dof_assets.tags import PARTITION_TAG, TASK_TAG
from dof_core.alerts import check_failed, run_failed, signal_matches, spike, week_picks
from dof_core.catalog import RANKINGS, TOPIC_VOLUMES
from dof_core.topics.rows import GROUP
from dof_pipeline.handoff.alerts import raise_alerts
from dof_pipeline.handoff.channels import has_somewhere_to_go
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home


def announce(home: Home, run: dg.DagsterRun, events: Sequence[dg.DagsterEvent]) -> None:
    """Put the run's alerts in the outbox. Each has a key, so a sensor and the command may both do this."""
    if not has_somewhere_to_go(home.keys, home.settings.alerts):
        return
    is_weekly = PARTITION_TAG in run.tags and not (
        run.job_name == "monthly_digests" or any(e.step_key == "digests" for e in events)
    )
    monday = date.fromisoformat(run.tags[PARTITION_TAG]) if is_weekly else None
    made = {event.step_key for event in events if event.is_step_materialization}
    news = (check for check in failed_checks(events) if EXPECTED not in check.metadata)
    checks = [(check, check.severity == dg.AssetCheckSeverity.ERROR) for check in news]
    alerts = [
        check_failed(
            check.asset_check_key.to_user_string(), check.description or "", _week_of(check), blocking=blocking
        )
        for check, blocking in checks
    ]
    # A step that failed as its worker was stopped has been done again by another.
    cause = None if run.is_success else failure_of(events)
    if cause and not any(blocking for _, blocking in checks):
        alert = run_failed(run.run_id, cause, monday)
        if task := run.tags.get(TASK_TAG):  # A sensor tries again and again, and once a day is enough to hear of it.
            alert = replace(alert, key=f"task:{task}:{home.settings.day_at(datetime.now(UTC))}")
        alerts.append(alert)
    if monday and not cause and "reports" in made:
        signals = home.tables.published.read(RANKINGS, monday)
        alerts.append(week_picks(monday, signals))
        alerts += signal_matches(home.settings.alerts.rules, signals, subjects_of_week(home.ledger, monday))
    if monday and "topic_volumes" in made:
        alerts += [
            spike(f"the group {row.topic}" if row.kind == GROUP else row.topic, row.day, row.compared, row.usual or 0)
            for row in home.tables.read(TOPIC_VOLUMES, monday)
            if row.new_spike
        ]
    raise_alerts(home.ledger, home.keys, home.settings.alerts, alerts)


def _week_of(check: dg.AssetCheckEvaluation) -> date | None:
    """A check that is executed by itself has a week, though its run has none."""
    return date.fromisoformat(str(check.metadata["week"].value)) if "week" in check.metadata else None
