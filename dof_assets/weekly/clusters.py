"""Copies merged into events."""

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.inputs import review_decisions
from dof_assets.partitions import week_of
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import CLUSTERS, DATED_DOCUMENTS
from dof_core.model.rows import DatedDocument
from dof_pipeline.merging.events import cluster_documents
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import EncodedTable


@table_asset(CLUSTERS, reads=[DATED_DOCUMENTS], deps=[review_decisions])
def clusters(
    context: dg.AssetExecutionContext,
    dated_documents: list[DatedDocument],
    home: dg.ResourceParam[Home],
    progress: dg.ResourceParam[Progress],
) -> dg.Output[EncodedTable]:
    """One event per story and account, with all its copies and the count of independent origins."""
    week = week_of(context, home)
    events = cluster_documents(home, week, subjects_of_week(home.ledger, week.monday), dated_documents, progress)
    return table_output(CLUSTERS, week.monday, events, copies=sum(len(event.copies) for event in events))


reconciles = reconciliation_of(CLUSTERS)
