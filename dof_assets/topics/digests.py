"""Each topic's month, summed up."""

from collections.abc import Iterator
from datetime import date

import dagster as dg

from dof_assets.checks import result_of
from dof_assets.failures import explained
from dof_assets.partitions import MONTHLY, TIMEZONE
from dof_assets.resources.llm import LlmResource
from dof_assets.versions import asset_version
from dof_core.model.text import some_names
from dof_core.model.week import Week
from dof_core.reconcile.health import Diagnosis
from dof_core.topics.months import mondays_of, month_before
from dof_pipeline.topics.digests import digest_folder, missing_weeks, topics_of_month, write_digests
from dof_resources.home import Home
from dof_resources.storage.places import Place
from dof_resources.storage.tables import content_version

_WEEKS = dg.TimeWindowPartitionMapping(allow_nonexistent_upstream_partitions=True)
_WHOLE = dg.AssetCheckSpec(
    "month_is_whole", asset="digests", description="Warns of missing weeks and overviews.", partitions_def=MONTHLY
)
_LAST_DAY_OF_WRITING = 15
"""A month's last week is reported by the 7th. The Tuesday after that adds its late stories."""


@dg.asset(
    deps=[dg.AssetDep(name, partition_mapping=_WEEKS) for name in ("reports", "topic_volumes")],
    partitions_def=MONTHLY,
    group_name="month",
    kinds={"markdown"},
    check_specs=[_WHOLE],
    code_version=asset_version(__name__),
)
@explained
def digests(
    context: dg.AssetExecutionContext, home: dg.ResourceParam[Home], llm: LlmResource
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """For each topic, the month's stories by importance, as Markdown and HTML."""
    month = date.fromisoformat(context.partition_key)
    written = write_digests(home, month, llm.client(Week(mondays_of(month)[-1]).shifted(1)))
    warnings = [missing_weeks(home.tables, month)]
    if bare := [digest for digest in written if digest.overview_problem]:
        warnings.append(f"No overview for {some_names(d.topic.name for d in bare)}. {bare[0].overview_problem}")
    files: list[Place] = list(digest_folder(home.storage, month).glob("*.md"))
    yield dg.MaterializeResult(
        data_version=dg.DataVersion(content_version(*(file.read_bytes() for file in sorted(files, key=str)))),
        metadata={
            "folder": dg.MetadataValue.path(str(digest_folder(home.storage, month))),
            "topics": len(written),
            "stories": sum(len(digest.stories) for digest in written),
        },
    )
    yield result_of(Diagnosis(tuple(filter(None, warnings))))


monthly_digests = dg.define_asset_job("monthly_digests", [digests], description="One month's digest of each topic.")


@dg.schedule(
    job=monthly_digests,
    description="Writes last month's digests once its last week has been reported.",
    cron_schedule="0 6 * * 2",
    execution_timezone=TIMEZONE,
    default_status=dg.DefaultScheduleStatus.RUNNING,
)
def every_month(context: dg.ScheduleEvaluationContext, home: dg.ResourceParam[Home]) -> dg.RunRequest | dg.SkipReason:
    today = context.scheduled_execution_time.date()
    month = month_before(today)
    if today.day > _LAST_DAY_OF_WRITING or today in Week(mondays_of(month)[-1]):
        return dg.SkipReason("No month has just ended.")
    if not topics_of_month(home.ledger, home.tables, month):
        return dg.SkipReason("The month's weeks followed no topics.")
    return dg.RunRequest(partition_key=month.isoformat())
