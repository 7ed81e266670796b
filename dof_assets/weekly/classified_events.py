"""Events with their verdicts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import dagster as dg

from dof_assets.checks import reconciliation_of, result_of
from dof_assets.fan_out import AFTER, SHARES, result_from, share_of, shares, workers_at_hand
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources import BACKFILL_TAG, LlmResource
from dof_core.catalog import CLASSIFIED_EVENTS, CLUSTERS
from dof_core.reconcile.health import judging_finding
from dof_pipeline.judging.events import judge_events, open_cases
from dof_pipeline.playbook import with_playbook
from dof_pipeline.review.applying import apply_review
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.weekly import with_page_events
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import Tables


@dg.op(ins={"clusters": AFTER}, out=SHARES)
def plan_judging(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], llm: LlmResource
) -> Iterator[dg.DynamicOutput[None]]:
    """Call each worker to the judging. One machine, a rebuild or a provider's batch needs no help."""
    count = workers_at_hand(home)
    if count > 1 and not (llm.stored_only or llm.batch or BACKFILL_TAG in context.run.tags):
        yield from shares(count)


@dg.op(ins={"share": AFTER}, out=dg.Out(dg.Nothing))
def judge_some(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], progress: dg.ResourceParam[Progress]
) -> None:
    from dof_pipeline.judging.verdicts import judge_share

    monday = week_of(context, home).monday
    cases = open_cases(home, monday, subjects_of_week(home, monday), home.tables.read(CLUSTERS, monday))
    judge_share(home, list(cases.values()), progress, monday, *share_of(context))


@dg.op(ins={"judged": AFTER, "page_events": AFTER}, out=dg.Out(dg.Nothing))
def write_events(
    context: dg.OpExecutionContext,
    home: dg.ResourceParam[Home],
    tables: dg.ResourceParam[Tables],
    llm: LlmResource,
    progress: dg.ResourceParam[Progress],
) -> dg.Output[None]:
    """Take up the stored verdicts, and judge what has none."""
    week = week_of(context, home)
    judge = partial(llm.judge, home, week, progress, BACKFILL_TAG in context.run.tags)
    subjects = subjects_of_week(home, week.monday)
    events = judge_events(home, week.monday, judge, subjects, tables.read(CLUSTERS, week.monday))
    events = apply_review(home, week, subjects, with_page_events(home, week, subjects, events))
    events = with_playbook(home, home.playbook, subjects, events)
    dollars = round(float(sum(event.cost for event in events)), 4)
    frame = tables.write(CLASSIFIED_EVENTS, week.monday, events)
    return result_from(summary_of(CLASSIFIED_EVENTS, frame, dollars=dollars))


@dg.graph_asset(
    description=(
        "Each event judged once, checked by code, joined by page events, and overruled where an analyst has decided."
    ),
    ins={name: dg.AssetIn(dagster_type=dg.Nothing) for name in ("clusters", "page_events")},
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(CLASSIFIED_EVENTS),
)
def classified_events(clusters: Any, page_events: Any) -> Any:
    return write_events(
        judged=plan_judging(clusters=clusters).map(lambda share: judge_some(share=share)).collect(),
        page_events=page_events,
    )


@dg.asset_check(asset=classified_events, partitions_def=WEEKLY, blocking=True)
def all_judged(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Warns of events without a verdict, and fails where they are too many."""
    events = home.tables.read(CLASSIFIED_EVENTS, week_of(context, home).monday)
    return result_of(judging_finding(events, home.settings.report.max_unjudged))


reconciles = reconciliation_of(CLASSIFIED_EVENTS)
