"""Signals in order, and the picks."""

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.inputs import playbook
from dof_assets.partitions import week_of
from dof_assets.tables import (
    picks_table,
    table_asset,
    table_output,
)
from dof_core.catalog import CLASSIFIED_EVENTS, RANKINGS
from dof_core.model.rows import JudgedEvent
from dof_pipeline.ranking import rank_week
from dof_resources.home import Home
from dof_resources.storage.tables import EncodedTable


@table_asset(RANKINGS, reads=[CLASSIFIED_EVENTS], deps=[playbook])
def rankings(
    context: dg.AssetExecutionContext, classified_events: list[JudgedEvent], home: dg.ResourceParam[Home]
) -> dg.Output[EncodedTable]:
    """Each vertical's signals in order, with its picks and why each won or was passed over."""
    monday = week_of(context, home).monday
    ranked = rank_week(home, monday, classified_events)
    picks = [signal for signal in ranked if signal.pick]
    signals = sum(signal.pick or signal.status == "valid" for signal in ranked)
    return table_output(RANKINGS, monday, ranked, signals=signals, picks=len(picks), preview=picks_table(picks))


reconciles = reconciliation_of(RANKINGS)
