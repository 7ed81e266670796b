"""Running Dagster's jobs from the command line, in the home's own instance so that they show in its UI."""

import atexit
import gc
import os
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from datetime import date
from typing import Any

from dof_cli.summary import show_undelivered, show_week
from dof_cli.terminal import showing_progress
from dof_core.model.errors import DofError
from dof_core.model.week import Week
from dof_core.topics.months import month_text
from dof_pipeline.handoff.alerts import deliver
from dof_resources.cluster.services import broker_url, dagster_in_postgresql
from dof_resources.home import Home
from dof_resources.home.calendar import record_use
from dof_resources.home.last_good import keep_settings
from dof_resources.home.starter import dagster_home


def dagster_environment(home: Home) -> dict[str, str]:
    if home.ledger.is_sqlite and not (dagster_home(home.path) / "history").exists():
        from dof_assets.instance import make_store

        make_store(dagster_home(home.path))
    keep_settings(home)
    variables = {
        "DOF_HOME": str(home.path),
        "DAGSTER_HOME": str(dagster_home(home.path)),
        "DAGSTER_DISABLE_TELEMETRY": "1",
    }
    if home.keys.dof_broker_url:
        broker_url(home.keys, home.shared_ledger)
    return variables | (dagster_in_postgresql(home.ledger, home.path) if home.shared_ledger else {})


def run_week(
    home: Home,
    week: Week,
    job: str = "weekly_report",
    *,
    web: dict[str, Any] | None = None,
    llm: dict[str, Any] | None = None,
    accounts: str = "",
    assets: Sequence[str] = (),
    remake: bool = False,
) -> None:
    """Raises a DofError that says why, if the run fails."""
    record_use(home, reaching=week)
    config: dict[str, Any] = {"resources": {"web": {"config": web or {}}, "llm": {"config": llm or {}}}}
    if remake:
        config["resources"]["stages"] = {"config": {"remake": True}}
    if accounts:
        config["ops"] = {"raw_documents": {"config": {"accounts": accounts}}}
    _run(home, job, week.key, f"Week {week.label}", config, assets)


def run_month(home: Home, month: date) -> None:
    _run(home, "monthly_digests", month.isoformat(), f"The digests of {month_text(month)}", {"resources": {}}, ())


def rebuild_week(home: Home, week: Week, assets: Sequence[str] = ()) -> None:
    """Every stage or, of the named assets, those whose inputs have changed."""
    web, llm = {"offline": True}, {"stored_only": True}
    run_week(home, week, "rebuild_report", web=web, llm=llm, assets=assets, remake=not assets)


def rebuild_weeks(home: Home, mondays: Iterable[date], assets: Sequence[str] = ()) -> None:
    """Shows each week as it is rebuilt, and sends the alerts of all at the end."""
    with sending_alerts(home):
        for week in (Week(monday, home.settings.timezone) for monday in mondays):
            rebuild_week(home, week, assets)
            show_week(home.reports, home.tables, week, sources_off=False)


@contextmanager
def sending_alerts(home: Home) -> Iterator[None]:
    """Deliver what the runs inside raised, as one message, whether or not they succeed."""
    try:
        yield
    except DofError:
        show_undelivered(deliver(home))
        raise
    show_undelivered(deliver(home))


def _run(home: Home, job: str, partition: str, title: str, config: dict[str, Any], assets: Sequence[str]) -> None:
    os.environ.update(dagster_environment(home))  # The definitions read it as they load.
    # Collecting Dagster's thousands of modules as the process ends is slow, and only the ledger needs closing.
    atexit.register(gc.freeze)
    weakref.finalize(home, home.ledger.close)
    with showing_progress() as progress, home.locks.week(partition, progress):
        progress.update(title, 0, 1)
        from dof_assets.launch import launch

        if failure := copy_context().run(launch, home, job, partition, config, assets, progress):
            raise DofError(f"{title} failed. {failure}")
