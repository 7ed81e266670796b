"""Signals in order, and the picks."""

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.inputs import playbook
from dof_assets.resources.stages import StagesResource
from dof_assets.tables import (
    picks_table,
    table_asset,
    table_output,
)
from dof_core.catalog import CLASSIFIED_EVENTS, RANKINGS
from dof_core.model.rows import JudgedEvent
from dof_pipeline.ranking import rank_week
from dof_resources.home import Home
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import EncodedTable


@table_asset(RANKINGS, reads=[CLASSIFIED_EVENTS], deps=[playbook])
def rankings(
    context: dg.AssetExecutionContext,
    classified_events: EncodedTable,
    home: dg.ResourceParam[Home],
    stages: StagesResource,
) -> dg.Output[EncodedTable]:
    """Each vertical's signals in order, with its picks and why each won or was passed over."""
    stage = stages.begin(context)
    ranked = stage.table(
        RANKINGS, lambda: rank_week(home, stage.week.monday, rows_of(JudgedEvent, classified_events.select()))
    )
    pick, status = ranked.frame["pick"], ranked.frame["status"]
    counts = {"signals": (pick | (status == "valid")).sum(), "picks": pick.sum()}
    return table_output(ranked, **stage.metadata, **counts, preview=picks_table(ranked.frame))


reconciles = reconciliation_of(RANKINGS)
