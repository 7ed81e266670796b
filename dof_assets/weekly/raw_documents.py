"""The week's links, found and read."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from dof_assets.checks import reconciliation_of, result_of, weekly_check
from dof_assets.failures import explained
from dof_assets.fan_out import AFTER, SHARES, shares, workers_at_hand
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources.web import COLLECTION_POOL, WebResource
from dof_assets.tables import (
    TABLE_OUT,
    schema_of,
    summary_of,
    table_traits,
    text_table,
)
from dof_core.catalog import COVERAGE, RAW_DOCUMENTS
from dof_core.collect.tasks import BUG
from dof_core.model.week import Week
from dof_core.reconcile.health import bug_finding, coverage_finding
from dof_pipeline.collect.coverage import week_coverage
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.newsrooms.sites import SOURCE as NEWSROOM
from dof_pipeline.collection import plan
from dof_pipeline.subjects import current_subjects, followed_subjects, subjects_of_week
from dof_resources.home import Home
from dof_resources.ledger.collection.queue import reasons_starting
from dof_resources.ledger.reporting.subjects import keep_planned_list, plan_list, planned_list
from dof_resources.storage.tables import EncodedTable, content_version, encode

GAPS_SHOWN = 1000

coverage_table = dg.AssetSpec(
    COVERAGE.name,
    description="How well each source saw each account. It is made with raw_documents, by the same step.",
    deps=[RAW_DOCUMENTS.name],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(COVERAGE),
)


class AccountsConfig(dg.Config):
    accounts: str = Field("", description="An account list to use in place of the home's.")


@dg.op(ins={"account_list": AFTER, "settings": AFTER}, out=SHARES, pool=COLLECTION_POOL)
@explained
def plan_collection(
    context: dg.OpExecutionContext, config: AccountsConfig, home: dg.ResourceParam[Home], web: WebResource
) -> Iterator[dg.DynamicOutput[None]]:
    """Fill the week's queue, and call each worker to it."""
    week = week_of(context, home.settings)
    if not web.offline:
        subjects = current_subjects(home, Path(config.accounts)) if config.accounts else followed_subjects(home)
        with home.ledger.write() as connection:
            plan_list(connection, week.monday, subjects)
        plan(web.job_of(week, subjects))
        yield from shares(workers_at_hand(home.ledger))


@dg.op(ins={"share": AFTER}, out=dg.Out(dg.Nothing))
@explained
def drain_queue(context: dg.OpExecutionContext, home: dg.ResourceParam[Home], web: WebResource) -> None:
    """Find and read pages until none is left, whichever worker had them."""
    week = week_of(context, home.settings)
    with home.ledger.read() as connection:
        subjects = planned_list(connection, week.monday)
    web.collect_week(week, subjects or subjects_of_week(home.ledger, week.monday))


@dg.op(ins={"drained": AFTER}, out=TABLE_OUT)
@explained
def write_documents(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], web: WebResource
) -> dg.Output[EncodedTable]:
    week = week_of(context, home.settings)
    if not web.offline:
        with home.ledger.write() as connection:
            keep_planned_list(connection, week.monday)
    subjects = subjects_of_week(home.ledger, week.monday)
    documents = week_documents(home.ledger, home.settings, week, subjects)
    # An asset with a step of its own could be left out of a run, and the report would then tell of older gaps.
    seen = encode(COVERAGE, week.monday, week_coverage(home.ledger, home.settings, week, subjects, documents))
    home.tables.store(COVERAGE, week.monday, seen.content)
    context.log_event(
        dg.AssetMaterialization(COVERAGE.name, partition=week.key, metadata=summary_of(COVERAGE, seen.frame))
    )
    encoded = encode(RAW_DOCUMENTS, week.monday, documents)
    return dg.Output(
        encoded,
        metadata=summary_of(RAW_DOCUMENTS, encoded.frame) | {"subjects": len(subjects)},
        data_version=dg.DataVersion(content_version(encoded.content, seen.content)),
    )


@dg.graph_asset(
    description="Every link found for the week in newsrooms, news and filings: read, or with the reason why not.",
    ins={name: dg.AssetIn(dagster_type=dg.Nothing) for name in ("account_list", "settings")},
    config=dg.ConfigMapping(lambda given: {"plan_collection": {"config": given}}, AccountsConfig.to_fields_dict()),
    **table_traits(RAW_DOCUMENTS, __name__),
)
def raw_documents(account_list: Any, settings: Any) -> Any:
    planned = plan_collection(account_list=account_list, settings=settings)
    return write_documents(drained=planned.map(lambda share: drain_queue(share=share)).collect())


@weekly_check(RAW_DOCUMENTS, blocking=True)
def coverage(home: Home, week: Week) -> dg.AssetCheckResult:
    """Warns of each source that could not be read, and fails where most accounts were not reached."""
    rows = home.tables.read(COVERAGE, week.monday)
    gaps = sorted(
        (row for row in rows if row.state not in {"news", "quiet"} or row.warning),
        key=lambda row: (row.state not in {"failed", "blocked"}, row.source != NEWSROOM, row.source, row.company),
    )
    shown = [(gap.company, gap.source, gap.state, f"{gap.reason} {gap.warning}".strip()) for gap in gaps[:GAPS_SHOWN]]
    table = {"gaps": text_table(("account", "source", "state", "cause"), shown)} if gaps else {}
    return result_of(coverage_finding(rows, home.settings.report.max_unreached), gap_count=len(gaps), **table)


@weekly_check(RAW_DOCUMENTS)
def no_bugs(home: Home, week: Week) -> dg.AssetCheckResult:
    """Counts the tasks that failed through DOF's own fault, and not a site's."""
    with home.ledger.read() as connection:
        reasons = reasons_starting(connection, week.key, BUG)
    of_pages = home.tables.frame(RAW_DOCUMENTS, week.monday, ["reason"])["reason"]
    return result_of(bug_finding([*reasons, *of_pages.filter(of_pages.str.starts_with(BUG))]))


reconciles = reconciliation_of(RAW_DOCUMENTS)
