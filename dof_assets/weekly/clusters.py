"""Copies merged into events."""

from collections.abc import Iterator

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.inputs import review_decisions
from dof_assets.resources.stages import StagesResource
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import CLUSTERS, DATED_DOCUMENTS
from dof_core.model.rows import Event
from dof_pipeline.merging.events import cluster_documents
from dof_resources.home import Home
from dof_resources.ledger.reporting.decisions import marked_as_one
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import EncodedTable

_MERGED_AT_ONCE = 300


@table_asset(CLUSTERS, reads=[DATED_DOCUMENTS], deps=[review_decisions])
def clusters(
    context: dg.AssetExecutionContext,
    dated_documents: EncodedTable,
    home: dg.ResourceParam[Home],
    progress: dg.ResourceParam[Progress],
    stages: StagesResource,
) -> dg.Output[EncodedTable]:
    """One event per story and account, with all its copies and the count of independent origins."""

    def rows() -> Iterator[Event]:
        week, subjects, parts = stage.week, stage.subjects, dated_documents.by_subject(_MERGED_AT_ONCE)
        return cluster_documents(home.ledger, home.settings, home.embedder.embed, week, subjects, parts, progress)

    with home.ledger.read() as connection:
        same = marked_as_one(connection)
    stage = stages.begin(context, same)
    events = stage.table(CLUSTERS, rows)
    return table_output(events, **stage.metadata, copies=events.frame["copies"].list.len().sum())


reconciles = reconciliation_of(CLUSTERS)
