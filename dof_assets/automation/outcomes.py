"""What a finished run has to tell people."""

from collections.abc import Sequence
from datetime import date

import dagster as dg

from dof_assets.resources import PARTITION_TAG
from dof_core.alerts import check_failed, run_failed, signal_matches, spike, week_picks
from dof_core.catalog import RANKINGS, TOPIC_VOLUMES
from dof_core.model.errors import BadInput, DofError, NewerHome
from dof_core.topics.rows import GROUP
from dof_pipeline.handoff.alerts import has_somewhere_to_go, raise_alerts
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.runtime.faults import other_fault

_OWN_ERRORS = {DofError.__name__, BadInput.__name__, NewerHome.__name__}


def failure_of(events: Sequence[dg.DagsterEvent]) -> str | None:
    """The first cause of a run's failure, in words."""
    for check in _failed_checks(events):
        if check.severity == dg.AssetCheckSeverity.ERROR:
            return check.description
    for event in events:
        if event.is_failure or event.is_resource_init_failure:
            error = getattr(event.event_specific_data, "error", None)
            while error and error.cause and error.cls_name not in _OWN_ERRORS:
                error = error.cause
            if not error:
                return event.message
            if error.cls_name in _OWN_ERRORS:
                return str(error.message).split(": ", 1)[-1].strip()
            if fault := other_fault(error.message):
                return fault
            return f"{error.message.strip()[:600]}\nFinished work is kept. The run's log in `dof ui` has the details."
    return None


def announce(home: Home, run: dg.DagsterRun, events: Sequence[dg.DagsterEvent]) -> None:
    """Put the run's alerts in the outbox. Each has a key, so a sensor and the command may both do this."""
    if not has_somewhere_to_go(home):
        return
    is_weekly = PARTITION_TAG in run.tags and not any(event.step_key == "digests" for event in events)
    monday = date.fromisoformat(run.tags[PARTITION_TAG]) if is_weekly else None
    made = {event.step_key for event in events if event.is_step_materialization}
    checks = [(check, check.severity == dg.AssetCheckSeverity.ERROR) for check in _failed_checks(events)]
    alerts = [
        check_failed(check.asset_check_key.to_user_string(), check.description or "", monday, blocking=blocking)
        for check, blocking in checks
    ]
    # A step that failed as its worker was stopped has been done again by another.
    cause = None if run.is_success else failure_of(events)
    if cause and not any(blocking for _, blocking in checks):
        alerts.append(run_failed(run.run_id, cause, monday))
    if monday and not cause and "reports" in made:
        signals = home.tables.published.read(RANKINGS, monday)
        alerts.append(week_picks(monday, signals))
        alerts += signal_matches(home.settings.alerts.rules, signals, subjects_of_week(home, monday))
    if monday and "topic_volumes" in made:
        alerts += [
            spike(f"the group {row.topic}" if row.kind == GROUP else row.topic, row.day, row.compared, row.usual or 0)
            for row in home.tables.read(TOPIC_VOLUMES, monday)
            if row.new_spike
        ]
    raise_alerts(home, alerts)


def _failed_checks(events: Sequence[dg.DagsterEvent]) -> list[dg.AssetCheckEvaluation]:
    checks = (event.event_specific_data for event in events)
    return [check for check in checks if isinstance(check, dg.AssetCheckEvaluation) and not check.passed]
