"""Running Dagster's jobs from the command line, in the home's own instance so that they show in its UI."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any

from dof_cli.summary import show_undelivered
from dof_cli.terminal import showing_progress
from dof_core.errors import DofError
from dof_core.week import Week
from dof_resources.alerts import deliver
from dof_resources.calendar import first_week
from dof_resources.home import Home
from dof_resources.locks import week_turn
from dof_resources.starter import dagster_home


def dagster_environment(home: Home) -> dict[str, str]:
    return {"DOF_HOME": str(home.path), "DAGSTER_HOME": str(dagster_home(home)), "DAGSTER_DISABLE_TELEMETRY": "1"}


def run_week(
    home: Home,
    week: Week,
    job: str = "weekly_report",
    *,
    web: dict[str, Any] | None = None,
    llm: dict[str, Any] | None = None,
    accounts: str = "",
    assets: Sequence[str] = (),
) -> None:
    """Raises a DofError that says why, if the run fails."""
    first_week(home, reaching=week)
    os.environ.update(dagster_environment(home))  # The definitions read it as they load.
    with showing_progress() as progress, week_turn(home, week.key, progress):
        progress.update(f"Week {week.label}", 0, 1)
        from dof_assets.launch import launch

        config: dict[str, Any] = {"resources": {"web": {"config": web or {}}, "llm": {"config": llm or {}}}}
        if accounts:
            config["ops"] = {"raw_documents": {"config": {"accounts": accounts}}}
        if failure := copy_context().run(launch, home, job, week, config, assets, progress):
            raise DofError(f"Week {week.label} failed. {failure}")


def rebuild_week(home: Home, week: Week, assets: Sequence[str] = ()) -> None:
    run_week(home, week, "rebuild_report", web={"offline": True}, llm={"stored_only": True}, assets=assets)


@contextmanager
def sending_alerts(home: Home) -> Iterator[None]:
    """Deliver what the runs inside raised, as one message, whether or not they succeed."""
    try:
        yield
    except DofError:
        show_undelivered(deliver(home))
        raise
    show_undelivered(deliver(home))
