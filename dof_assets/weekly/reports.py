"""The week's published files."""

import dagster as dg
from dagster_duckdb import DuckDBResource

from dof_assets.checks import result_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_core.catalog import AUDIT
from dof_core.reconcile.health import Finding
from dof_pipeline.publishing.publish import publish_week
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.report_folder import damaged_files


@dg.asset(
    deps=["rankings", "topic_volumes"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"powerpoint", "excel"},
    metadata=schema_of(AUDIT),
)
def reports(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    duckdb: DuckDBResource,
    progress: dg.ResourceParam[Progress],
) -> dg.MaterializeResult[None]:
    """The deck, dashboard, workbooks and audit: read back, reconciled, then published as a whole."""
    week = week_of(context, home)
    with duckdb.get_connection() as database:
        report = publish_week(home, database, week, progress)
    folder = dg.MetadataValue.path(str(home.reports.of(week.monday)))
    return summary_of(AUDIT, home.tables.frame(AUDIT, week.monday), folder=folder, picks=len(report.picks))


@dg.asset_check(asset=reports, partitions_def=WEEKLY, blocking=True)
def files_intact(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """The published files are the ones that were read back and reconciled."""
    week = week_of(context, home)
    damaged = damaged_files(home.reports.of(week.monday))
    faults = [f"{name} is missing or changed. `dof rebuild --week {week.key}` restores it." for name in damaged]
    return result_of(Finding(tuple(faults), fatal=True))
