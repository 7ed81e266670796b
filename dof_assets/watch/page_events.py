"""What changed on the accounts' own pages."""

import dagster as dg

from dof_assets.checks import result_of, weekly_check
from dof_assets.partitions import week_of
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import PAGE_EVENTS, PAGE_SNAPSHOTS
from dof_core.model.week import Week
from dof_core.watch.health import events_finding
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.weekly import page_events_between
from dof_resources.home import Home
from dof_resources.storage.tables import EncodedTable, encode


@table_asset(PAGE_EVENTS, deps=["page_snapshots"])
def page_events(context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]) -> dg.Output[EncodedTable]:
    """The week's page changes as events, each with its before and after. Repeats are marked as duplicates."""
    week = week_of(context, home.settings)
    events = page_events_between(
        home.ledger, home.settings.watch, week.monday, week.sunday, subjects_of_week(home.ledger, week.monday)
    )
    return table_output(
        encode(PAGE_EVENTS, week.monday, events), duplicates=sum(bool(event.duplicate_of) for event in events)
    )


@weekly_check(PAGE_EVENTS, blocking=True)
def reconciles(home: Home, week: Week) -> dg.AssetCheckResult:
    """Each event that the snapshots gave is written once, and says only what was seen."""
    events, snapshots = home.tables.read(PAGE_EVENTS, week.monday), home.tables.read(PAGE_SNAPSHOTS, week.monday)
    return result_of(events_finding(events, snapshots))
