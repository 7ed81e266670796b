"""Copies merged into events."""

import dagster as dg

from dof_assets.checks import reconciliation_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_core.catalog import CLUSTERS, DATED_DOCUMENTS
from dof_pipeline.merging.events import cluster_documents
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import Tables


@dg.asset(
    deps=["dated_documents"], partitions_def=WEEKLY, group_name="week", kinds={"parquet"}, metadata=schema_of(CLUSTERS)
)
def clusters(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    tables: dg.ResourceParam[Tables],
    progress: dg.ResourceParam[Progress],
) -> dg.MaterializeResult[None]:
    """One event per story and account, with all its copies and the count of independent origins."""
    week = week_of(context, home)
    documents = tables.read(DATED_DOCUMENTS, week.monday)
    events = cluster_documents(home, week, subjects_of_week(home, week.monday), documents, progress)
    copies = sum(len(event.copies) for event in events)
    return summary_of(CLUSTERS, tables.write(CLUSTERS, week.monday, events), copies=copies)


reconciles = reconciliation_of(CLUSTERS)
