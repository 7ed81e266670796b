"""Signals in order, and the picks."""

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_core.catalog import CLASSIFIED_EVENTS, RANKINGS
from dof_pipeline.ranking import rank_week
from dof_resources.home import Home
from dof_resources.storage.tables import Tables


@dg.asset(
    deps=["classified_events"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(RANKINGS),
)
def rankings(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], tables: dg.ResourceParam[Tables]
) -> dg.MaterializeResult[None]:
    """Each vertical's signals in order, with its picks and why each won or was passed over."""
    week = week_of(context, home)
    signals = rank_week(home, week.monday, tables.read(CLASSIFIED_EVENTS, week.monday))
    frame = tables.write(RANKINGS, week.monday, signals)
    picks_first = frame.sort("pick", descending=True, maintain_order=True)
    return summary_of(RANKINGS, picks_first, picks=sum(signal.pick for signal in signals))


reconciles = reconciliation_of(RANKINGS)
