"""The review drop folder: one job imports its sheets, and another rebuilds the weeks that they change."""

from collections.abc import Iterator
from pathlib import Path

import dagster as dg

from dof_assets.automation.tasks import how_it_ended, is_done, is_under_way, next_try, short_job
from dof_assets.failures import explained
from dof_assets.jobs import rebuild_report
from dof_core.model.errors import DofError
from dof_core.model.hashing import digest
from dof_pipeline.review.decisions import REBUILT_ASSETS
from dof_pipeline.review.inbox import OwedRebuilds, import_dropped, waiting_sheets
from dof_resources.home import Home


@dg.op
@explained
def import_sheets(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    if problems := import_dropped(home, context.log):
        raise DofError("\n".join(problems))


@short_job
def review_import() -> None:
    """Stores the decisions of the sheets in review-inbox. It fails, with the reason, if one is refused."""
    import_sheets()


@dg.sensor(
    jobs=[review_import, rebuild_report],
    minimum_interval_seconds=30,
    default_status=dg.DefaultSensorStatus.RUNNING,
    description="Imports each sheet dropped into review-inbox, then rebuilds its week and the later ones in order.",
)
def review_inbox(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.SensorResult:
    steps = [_next_import(context.instance, home.review_inbox), *_next_rebuild(context.instance, home)]
    if requests := [step for step in steps if isinstance(step, dg.RunRequest)]:
        return dg.SensorResult(run_requests=requests)
    return dg.SensorResult(skip_reason=" ".join(map(str, steps)))


def _next_import(instance: dg.DagsterInstance, inbox: Path) -> dg.RunRequest | str:
    if is_under_way(instance, review_import.name):
        return "Sheets are being imported."
    if sheets := waiting_sheets(inbox):
        saved = digest(*((sheet.name, sheet.stat().st_ctime_ns) for sheet in sheets), size=4)
        return next_try(instance, f"import {saved}", job_name=review_import.name)
    last = instance.get_run_records(dg.RunsFilter(job_name=review_import.name), limit=1)
    return " ".join(["No sheet waits.", *(how_it_ended(instance, record) for record in last)])


def _next_rebuild(instance: dg.DagsterInstance, home: Home) -> Iterator[dg.RunRequest | str]:
    """One week at a time, the earliest first. A week that fails is tried again later, and holds up no other."""
    if is_under_way(instance, rebuild_report.name):
        yield "A week is being rebuilt."
        return
    owed = OwedRebuilds(home.review_inbox)
    for monday, debt in owed.debts().items():
        if is_done(instance, f"rebuild {debt}"):
            owed.settle(monday, debt, home.reports.weeks())
    assets = list(map(dg.AssetKey, REBUILT_ASSETS))
    for monday, debt in owed.debts().items():
        request = {"job_name": rebuild_report.name, "partition_key": monday.isoformat(), "asset_selection": assets}
        if isinstance(step := next_try(instance, f"rebuild {debt}", **request), dg.RunRequest):
            yield step
            return
        yield f"The week of {monday} waits for its rebuild. {step}"
