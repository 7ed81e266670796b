"""Stories per topic and day, and their spikes."""

import dagster as dg

from dof_assets.checks import result_of, weekly_check
from dof_assets.partitions import week_of
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import TOPIC_VOLUMES
from dof_core.model.week import Week
from dof_core.topics.volumes import volume_finding
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.topics.volumes import week_volumes
from dof_resources.home import Home
from dof_resources.storage.tables import EncodedTable, encode


@table_asset(TOPIC_VOLUMES, deps=["raw_documents"])
def topic_volumes(context: dg.AssetExecutionContext, home: dg.ResourceParam[Home]) -> dg.Output[EncodedTable]:
    """Stories per topic, group and day, each against its own history, with the spikes marked."""
    week = week_of(context, home.settings)
    rows = week_volumes(home, week, subjects_of_week(home.ledger, week.monday))
    return table_output(encode(TOPIC_VOLUMES, week.monday, rows), spikes=sum(row.new_spike for row in rows))


@weekly_check(TOPIC_VOLUMES)
def topics_seen(home: Home, week: Week) -> dg.AssetCheckResult:
    """Warns of topics that no source saw."""
    return result_of(volume_finding(home.tables.read(TOPIC_VOLUMES, week.monday)))
