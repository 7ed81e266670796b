"""Stories per topic and day, and their spikes."""

from collections.abc import Iterator

import dagster as dg

from dof_assets.checks import result_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_core.catalog import TOPIC_VOLUMES
from dof_core.topics.volumes import volume_finding
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.topics.volumes import week_volumes
from dof_resources.home import Home

_SEEN = dg.AssetCheckSpec(
    "topics_seen", asset="topic_volumes", description="Warns of topics that no source saw.", partitions_def=WEEKLY
)


# The check shares the asset's step, as a home without topics should not pay for two.
@dg.asset(
    deps=["raw_documents"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(TOPIC_VOLUMES),
    check_specs=[_SEEN],
)
def topic_volumes(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """Stories per topic, group and day, each against its own history, with the spikes marked."""
    week = week_of(context, home)
    rows = week_volumes(home, week, subjects_of_week(home, week.monday))
    frame = home.tables.write(TOPIC_VOLUMES, week.monday, rows)
    yield summary_of(TOPIC_VOLUMES, frame, spikes=sum(row.new_spike for row in rows))
    yield result_of(volume_finding(rows))
