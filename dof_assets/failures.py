"""Why a run failed, in DOF's own words: into Dagster's log, and back out of it."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

import dagster as dg

from dof_assets.progress import terminal
from dof_core.model.errors import BadInput, DofError, NewerHome
from dof_resources.runtime.faults import other_fault

Step = TypeVar("Step", bound=Callable[..., Any])

_WORDED = {error.__name__ for error in (dg.Failure, DofError, BadInput, NewerHome)}
_INTERRUPTS = {dg.DagsterExecutionInterruptedError.__name__, KeyboardInterrupt.__name__}
_COMMAND = re.compile(r"`dof (run|rebuild) --week ([\w-]+)`")
_JOB_OF_COMMAND = {"run": "weekly_report", "rebuild": "rebuild_report"}
_ENDINGS = {
    dg.DagsterEventType.ASSET_CHECK_EVALUATION,
    dg.DagsterEventType.ASSET_MATERIALIZATION,
    dg.DagsterEventType.STEP_FAILURE,
    dg.DagsterEventType.RESOURCE_INIT_FAILURE,
    dg.DagsterEventType.RUN_FAILURE,
}


@contextmanager
def explaining() -> Iterator[None]:
    """An error that the user can mend becomes a line of the log, and a failure with no chain of causes."""
    try:
        yield
    except DofError as error:
        message = str(error)
        if not terminal.get() and (command := _COMMAND.search(message)):
            job = _JOB_OF_COMMAND[command[1]]
            message += f" In the UI, open the job {job}, choose Materialize all, and pick {command[2]}."
        dg.get_dagster_logger().error(message)
        raise dg.Failure(message, allow_retries=False) from None


def explained(step: Step) -> Step:
    """`explaining`, for the function of an op, an asset or a check."""
    if not inspect.isgeneratorfunction(step):
        return explaining()(step)

    @wraps(step)
    def yielding(*args: Any, **kwargs: Any) -> Iterator[Any]:
        with explaining():
            yield from step(*args, **kwargs)

    return cast(Step, yielding)


def endings_of(instance: dg.DagsterInstance, run: dg.DagsterRun) -> list[dg.DagsterEvent]:
    """The events that tell how a run and its steps ended."""
    return [entry.get_dagster_event() for entry in instance.all_logs(run.run_id, of_type=_ENDINGS)]


def failure_of(events: Sequence[dg.DagsterEvent]) -> str | None:
    """The first cause of a run's failure."""
    for check in failed_checks(events):
        if check.severity == dg.AssetCheckSeverity.ERROR:
            return check.description
    for event in events:
        if event.is_failure or event.is_resource_init_failure:
            error = getattr(event.event_specific_data, "error", None)
            while error and error.cause and error.cls_name not in _WORDED:
                error = error.cause
            if not error:
                return event.message
            if error.cls_name in _WORDED:
                return str(error.message).split(": ", 1)[-1].strip()
            if fault := other_fault(error.message):
                return fault
            return f"{error.message.strip()[:600]}\nFinished work is kept. The run's log in `dof ui` has the details."
    return None


def failed_checks(events: Sequence[dg.DagsterEvent]) -> list[dg.AssetCheckEvaluation]:
    checks = (event.event_specific_data for event in events)
    return [check for check in checks if isinstance(check, dg.AssetCheckEvaluation) and not check.passed]


def was_interrupted(events: Sequence[dg.DagsterEvent]) -> bool:
    errors = (getattr(event.event_specific_data, "error", None) for event in events)
    return any(error and error.cls_name in _INTERRUPTS for error in errors)
