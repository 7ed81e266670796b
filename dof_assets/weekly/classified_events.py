"""Events with their verdicts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import dagster as dg

from dof_assets.checks import reconciliation_of, result_of, weekly_check
from dof_assets.failures import explained
from dof_assets.fan_out import AFTER, SHARES, share_of, shares, workers_at_hand
from dof_assets.partitions import week_of
from dof_assets.resources.llm import LlmResource
from dof_assets.tables import (
    TABLE_OUT,
    table_output,
    table_traits,
)
from dof_core.catalog import CLASSIFIED_EVENTS, CLUSTERS
from dof_core.model.week import Week
from dof_core.reconcile.health import judging_finding
from dof_pipeline.judging.events import judge_events, open_cases
from dof_pipeline.playbook import with_playbook
from dof_pipeline.review.applying import apply_review
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.weekly import with_page_events
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import EncodedTable

_INPUTS = ("clusters", "page_events", "review_decisions", "playbook", "settings")


@dg.op(ins={"clusters": AFTER}, out=SHARES)
def plan_judging(home: dg.ResourceParam[Home], llm: LlmResource) -> Iterator[dg.DynamicOutput[None]]:
    """Call each worker to the judging. One machine, a rebuild or a provider's batch needs no help."""
    count = workers_at_hand(home)
    if count > 1 and not (llm.stored_only or llm.judges_in_batches):
        yield from shares(count)


@dg.op(ins={"share": AFTER}, out=dg.Out(dg.Nothing))
@explained
def judge_some(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], progress: dg.ResourceParam[Progress]
) -> None:
    from dof_pipeline.judging.verdicts import judge_share

    monday = week_of(context, home).monday
    cases = open_cases(home, monday, subjects_of_week(home.ledger, monday), home.tables.read(CLUSTERS, monday))
    judge_share(home, list(cases.values()), progress, monday, *share_of(context))


@dg.op(ins=dict.fromkeys(("judged", *_INPUTS[1:]), AFTER), out=TABLE_OUT)
@explained
def write_events(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], llm: LlmResource, progress: dg.ResourceParam[Progress]
) -> dg.Output[EncodedTable]:
    """Take up the stored verdicts, and judge what has none."""
    from dof_pipeline.judging.verdicts import judge_cases

    week = week_of(context, home)
    judge = partial(
        judge_cases, home, progress=progress, week=week.monday, batch=llm.judges_in_batches, stored_only=llm.stored_only
    )
    subjects = subjects_of_week(home.ledger, week.monday)
    events = judge_events(home, week.monday, judge, subjects, home.tables.read(CLUSTERS, week.monday))
    events = apply_review(home, week, subjects, with_page_events(home, week, subjects, events))
    events = with_playbook(home, home.playbook, subjects, events)
    of_accounts = sum(event.kind == "account" for event in events)
    counts = {"events": of_accounts, "topic_events": len(events) - of_accounts}
    dollars = round(float(sum(event.cost for event in events)), 4)
    return table_output(CLASSIFIED_EVENTS, week.monday, events, **counts, dollars=dollars)


@dg.graph_asset(
    description=(
        "Each event judged once, checked by code, joined by page events, and overruled where an analyst has decided."
    ),
    ins={name: dg.AssetIn(dagster_type=dg.Nothing) for name in _INPUTS},
    **table_traits(CLASSIFIED_EVENTS, __name__),
)
def classified_events(clusters: Any, page_events: Any, review_decisions: Any, playbook: Any, settings: Any) -> Any:
    return write_events(
        judged=plan_judging(clusters=clusters).map(lambda share: judge_some(share=share)).collect(),
        page_events=page_events,
        review_decisions=review_decisions,
        playbook=playbook,
        settings=settings,
    )


@weekly_check(CLASSIFIED_EVENTS, blocking=True)
def all_judged(home: Home, week: Week) -> dg.AssetCheckResult:
    """Warns of events without a verdict, and fails where they are too many."""
    events = home.tables.read(CLASSIFIED_EVENTS, week.monday)
    return result_of(judging_finding(events, home.settings.report.max_unjudged))


reconciles = reconciliation_of(CLASSIFIED_EVENTS)
