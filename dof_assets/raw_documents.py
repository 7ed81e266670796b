"""Collect."""

from pathlib import Path

import dagster as dg
from pydantic import Field

from dof_assets.checks import reconciliation_of, result_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources import WebResource
from dof_core.catalog import COVERAGE, RAW_DOCUMENTS
from dof_core.health import coverage_finding
from dof_resources.browser.pool import BrowserPool
from dof_resources.collect.coverage import week_coverage
from dof_resources.collect.documents import week_documents
from dof_resources.home import Home
from dof_resources.ledger.subjects import keep_list
from dof_resources.progress import Progress
from dof_resources.subjects import current_subjects, subjects_of_week


class AccountsConfig(dg.Config):
    accounts: str = Field("", description="An account list to use in place of the home's.")


@dg.asset(partitions_def=WEEKLY, group_name="week", kinds={"parquet"}, metadata=schema_of(RAW_DOCUMENTS))
def raw_documents(
    context: dg.AssetExecutionContext,
    config: AccountsConfig,
    home: dg.ResourceParam[Home],
    web: WebResource,
    browsers: dg.ResourceParam[BrowserPool],
    progress: dg.ResourceParam[Progress],
) -> dg.MaterializeResult[None]:
    """Every link found for the week in newsrooms, news and filings: read, or with the reason why not."""
    week = week_of(context, home)
    if web.offline:
        subjects = subjects_of_week(home, week.monday)
    else:
        subjects = current_subjects(home, Path(config.accounts) if config.accounts else None)
    web.collect(home, week, subjects, browsers, progress)
    with home.ledger.write() as connection:
        keep_list(connection, week.monday, subjects)
    documents = week_documents(home, week, subjects)
    home.tables.write(COVERAGE, week.monday, week_coverage(home, week, subjects, documents))
    return summary_of(RAW_DOCUMENTS, home.tables.write(RAW_DOCUMENTS, week.monday, documents), subjects=len(subjects))


@dg.asset_check(asset=raw_documents, partitions_def=WEEKLY, blocking=True)
def coverage(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Warns of each source that could not be read, and fails where most accounts were not reached."""
    rows = home.tables.read(COVERAGE, week_of(context, home).monday)
    return result_of(coverage_finding(rows, home.settings.report.max_unreached))


reconciles = reconciliation_of(RAW_DOCUMENTS)
