"""Judge."""

from functools import partial

import dagster as dg

from dof_assets.checks import reconciliation_of, result_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources import BACKFILL_TAG, LlmResource
from dof_core.catalog import CLASSIFIED_EVENTS, CLUSTERS
from dof_core.health import judging_finding
from dof_resources.home import Home
from dof_resources.progress import Progress
from dof_resources.subjects import subjects_of_week
from dof_resources.tables import Tables
from dof_resources.watch.weekly import with_page_events
from dof_resources.weekly.classifying import apply_decisions, judge_events


@dg.asset(
    deps=["clusters", "page_events"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(CLASSIFIED_EVENTS),
)
def classified_events(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    tables: dg.ResourceParam[Tables],
    llm: LlmResource,
    progress: dg.ResourceParam[Progress],
) -> dg.MaterializeResult[None]:
    """Each event judged once, checked by code, joined by page events, and overruled where an analyst has decided."""
    week = week_of(context, home)
    judge = partial(llm.judge, home, week, progress, BACKFILL_TAG in context.run.tags)
    subjects = subjects_of_week(home, week.monday)
    events = judge_events(home, judge, subjects, tables.read(CLUSTERS, week.monday))
    events = apply_decisions(home, with_page_events(home, week, subjects, events))
    dollars = round(float(sum(event.cost for event in events)), 4)
    return summary_of(CLASSIFIED_EVENTS, tables.write(CLASSIFIED_EVENTS, week.monday, events), dollars=dollars)


@dg.asset_check(asset=classified_events, partitions_def=WEEKLY, blocking=True)
def all_judged(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Warns of events without a verdict, and fails where they are too many."""
    events = home.tables.read(CLASSIFIED_EVENTS, week_of(context, home).monday)
    return result_of(judging_finding(events, home.settings.report.max_unjudged))


reconciles = reconciliation_of(CLASSIFIED_EVENTS)
