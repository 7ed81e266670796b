"""What a finished run has to tell people."""

from collections.abc import Sequence

import dagster as dg

from dof_core.errors import BadInput, DofError
from dof_resources.home import Home

_OWN_ERRORS = {DofError.__name__, BadInput.__name__}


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
            return f"{error.message.strip()[:600]}\nFinished work is kept. The run's log in `dof ui` has the details."
    return None


def announce(home: Home, run: dg.DagsterRun, events: Sequence[dg.DagsterEvent]) -> None:
    pass


def _failed_checks(events: Sequence[dg.DagsterEvent]) -> list[dg.AssetCheckEvaluation]:
    checks = (event.event_specific_data for event in events)
    return [check for check in checks if isinstance(check, dg.AssetCheckEvaluation) and not check.passed]
