"""What changed on the accounts' own pages."""

import dagster as dg

from dof_assets.checks import result_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_core.catalog import PAGE_EVENTS, PAGE_SNAPSHOTS
from dof_core.watch.health import events_finding
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.weekly import page_events_between
from dof_resources.home import Home


@dg.asset(
    deps=["page_snapshots"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(PAGE_EVENTS),
)
def page_events(context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]) -> dg.MaterializeResult[None]:
    """The week's page changes as events, each with its before and after. Repeats are marked as duplicates."""
    week = week_of(context, home)
    events = page_events_between(home, week.monday, week.sunday, subjects_of_week(home, week.monday))
    duplicates = sum(bool(event.duplicate_of) for event in events)
    return summary_of(PAGE_EVENTS, home.tables.write(PAGE_EVENTS, week.monday, events), duplicates=duplicates)


@dg.asset_check(asset=page_events, partitions_def=WEEKLY, blocking=True)
def reconciles(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Each event that the snapshots gave is written once, and says only what was seen."""
    monday = week_of(context, home).monday
    return result_of(events_finding(home.tables.read(PAGE_EVENTS, monday), home.tables.read(PAGE_SNAPSHOTS, monday)))
