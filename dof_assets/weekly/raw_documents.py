"""The week's links, found and read."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from dof_assets.checks import reconciliation_of, result_of
from dof_assets.fan_out import AFTER, SHARES, result_from, shares, workers_at_hand
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources import WebResource
from dof_core.catalog import COVERAGE, RAW_DOCUMENTS
from dof_core.collect.tasks import BUG
from dof_core.reconcile.health import bug_finding, coverage_finding
from dof_pipeline.collect.coverage import week_coverage
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collection import drain, plan
from dof_pipeline.subjects import current_subjects, followed_subjects, subjects_of_week
from dof_resources.browser.pool import BrowserPool
from dof_resources.home import Home
from dof_resources.ledger.collection.queue import reasons_starting
from dof_resources.ledger.reporting.subjects import keep_planned_list, plan_list, planned_list
from dof_resources.runtime.progress import Progress


class AccountsConfig(dg.Config):
    accounts: str = Field("", description="An account list to use in place of the home's.")


@dg.op(out=SHARES)
def plan_collection(
    context: dg.OpExecutionContext, config: AccountsConfig, home: dg.ResourceParam[Home], web: WebResource
) -> Iterator[dg.DynamicOutput[None]]:
    """Fill the week's queue, and call each worker to it."""
    if not web.offline:
        week = week_of(context, home)
        subjects = current_subjects(home, Path(config.accounts)) if config.accounts else followed_subjects(home)
        with home.ledger.write() as connection:
            plan_list(connection, week.monday, subjects)
        plan(web.job(home, week, subjects))
        yield from shares(workers_at_hand(home))


@dg.op(ins={"share": AFTER}, out=dg.Out(dg.Nothing))
def drain_queue(
    context: dg.OpExecutionContext,
    home: dg.ResourceParam[Home],
    web: WebResource,
    browsers: dg.ResourceParam[BrowserPool],
    progress: dg.ResourceParam[Progress],
) -> None:
    """Find and read pages until none is left, whichever worker had them."""
    week = week_of(context, home)
    with home.ledger.read() as connection:
        subjects = planned_list(connection, week.monday)
    drain(web.job(home, week, subjects or subjects_of_week(home, week.monday)), progress, browsers)


@dg.op(ins={"drained": AFTER}, out=dg.Out(dg.Nothing))
def write_documents(context: dg.OpExecutionContext, home: dg.ResourceParam[Home], web: WebResource) -> dg.Output[None]:
    week = week_of(context, home)
    if not web.offline:
        with home.ledger.write() as connection:
            keep_planned_list(connection, week.monday)
    subjects = subjects_of_week(home, week.monday)
    documents = week_documents(home, week, subjects)
    home.tables.write(COVERAGE, week.monday, week_coverage(home, week, subjects, documents))
    frame = home.tables.write(RAW_DOCUMENTS, week.monday, documents)
    return result_from(summary_of(RAW_DOCUMENTS, frame, subjects=len(subjects)))


@dg.graph_asset(
    description="Every link found for the week in newsrooms, news and filings: read, or with the reason why not.",
    config=dg.ConfigMapping(lambda given: {"plan_collection": {"config": given}}, AccountsConfig.to_fields_dict()),
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(RAW_DOCUMENTS),
)
def raw_documents() -> Any:
    return write_documents(drained=plan_collection().map(lambda share: drain_queue(share=share)).collect())


@dg.asset_check(asset=raw_documents, partitions_def=WEEKLY, blocking=True)
def coverage(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Warns of each source that could not be read, and fails where most accounts were not reached."""
    rows = home.tables.read(COVERAGE, week_of(context, home).monday)
    return result_of(coverage_finding(rows, home.settings.report.max_unreached))


@dg.asset_check(asset=raw_documents, partitions_def=WEEKLY)
def no_bugs(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Counts the tasks that failed through DOF's own fault, and not a site's."""
    week = week_of(context, home)
    with home.ledger.read() as connection:
        reasons = reasons_starting(connection, week.key, BUG)
    of_pages = home.tables.frame(RAW_DOCUMENTS, week.monday)["reason"]
    return result_of(bug_finding([*reasons, *of_pages.filter(of_pages.str.starts_with(BUG))]))


reconciles = reconciliation_of(RAW_DOCUMENTS)
