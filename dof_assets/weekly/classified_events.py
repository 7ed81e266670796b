"""Events with their verdicts."""

from collections.abc import Collection, Iterator
from datetime import date
from typing import Any

import dagster as dg

from dof_assets.checks import reconciliation_of, result_of, weekly_check
from dof_assets.failures import explained
from dof_assets.fan_out import AFTER, SHARES, share_of, shares, workers_at_hand
from dof_assets.partitions import week_of
from dof_assets.resources.llm import LlmResource
from dof_assets.resources.stages import StagesResource, WeekStage
from dof_assets.tables import (
    TABLE_OUT,
    table_output,
    table_traits,
)
from dof_core.catalog import CLASSIFIED_EVENTS, CLUSTERS
from dof_core.model.rows import JudgedEvent
from dof_core.model.week import Week
from dof_core.reconcile.health import judging_finding
from dof_core.signals.verdict import Case, Judgement
from dof_pipeline.embedded import headline_embedder
from dof_pipeline.judging.events import OpenCases, judge_events
from dof_pipeline.playbook import with_playbook
from dof_pipeline.review.applying import apply_review, decisions_in_force
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.weekly import WeekPages, with_page_events
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import EncodedTable

_INPUTS = ("clusters", "page_events", "review_decisions", "playbook", "settings")
_CHECKED = ["event_id", "subject_id", "company", "title", "link", "published", "kind", "status", "reason", "flags"]


@dg.op(ins={"clusters": AFTER}, out=SHARES)
@explained
def plan_judging(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], llm: LlmResource, stages: StagesResource
) -> Iterator[dg.DynamicOutput[None]]:
    """Call each worker to the judging. One machine, a rebuild or a provider's batch needs no help."""
    count = workers_at_hand(home.ledger)
    if count > 1 and not (llm.stored_only or llm.judges_in_batches):
        stage = _begin(context, home, llm, stages)
        if not stage.has_made(home.tables.version(CLASSIFIED_EVENTS, stage.week.monday)):
            yield from shares(count)


@dg.op(ins={"share": AFTER}, out=dg.Out(dg.Nothing))
@explained
def judge_some(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], progress: dg.ResourceParam[Progress]
) -> None:
    from dof_pipeline.judging.verdicts import judge_share

    monday = week_of(context, home.settings).monday
    judge_share(home, _open_cases(home, monday), progress, monday, *share_of(context))


@dg.op(ins=dict.fromkeys(("judged", *_INPUTS[1:]), AFTER), out=TABLE_OUT)
@explained
def write_events(
    context: dg.OpExecutionContext,
    home: dg.ResourceParam[Home],
    llm: LlmResource,
    progress: dg.ResourceParam[Progress],
    stages: StagesResource,
) -> dg.Output[EncodedTable]:
    """Take up the stored verdicts, and judge what has none."""
    from dof_pipeline.judging.verdicts import judge_cases

    week, judgements = week_of(context, home.settings), list[Judgement]()

    def judge(cases: Collection[Case]) -> list[Judgement]:
        options = {"batch": llm.judges_in_batches, "stored_only": llm.stored_only}
        judgements.extend(judge_cases(home, cases, progress, week=week.monday, **options))
        return judgements

    def rows() -> list[JudgedEvent]:
        subjects = stage.subjects
        events = judge_events(_open_cases(home, week.monday), judge)
        pages = WeekPages(home.ledger, home.tables, home.settings, week, subjects)
        with headline_embedder(home.embedder, home.storage, week.monday) as embed:
            events = apply_review(pages, home.taxonomy, embed, with_page_events(pages, home.taxonomy, events))
            return with_playbook(embed, home.playbook, subjects, events)

    def owes() -> bool:
        return bool(llm.client(week)) and (llm.stored_only or not all(one.verdict for one in judgements))

    stage = _begin(context, home, llm, stages)
    events = stage.table(CLASSIFIED_EVENTS, rows, owes)
    of_accounts = events.frame.filter(kind="account").height
    counts = {"events": of_accounts, "topic_events": events.frame.height - of_accounts}
    return table_output(events, **stage.metadata, **counts, dollars=round(events.frame["cost"].sum(), 4))


def _open_cases(home: Home, monday: date) -> OpenCases:
    subjects, events = subjects_of_week(home.ledger, monday), home.tables.read(CLUSTERS, monday)
    return OpenCases(home.ledger, home.tables, home.settings, monday, subjects, events)


def _begin(context: dg.OpExecutionContext, home: Home, llm: LlmResource, stages: StagesResource) -> WeekStage:
    model = llm.client(week := week_of(context, home.settings))
    pages = WeekPages(home.ledger, home.tables, home.settings, week, subjects_of_week(home.ledger, week.monday))
    changes = pages.events(), pages.events_nearby()
    return stages.begin(context, model and model.identity, decisions_in_force(home.ledger), changes)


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
    events = rows_of(JudgedEvent, home.tables.frame(CLASSIFIED_EVENTS, week.monday, _CHECKED))
    return result_of(judging_finding(events, home.settings.report.max_unjudged))


reconciles = reconciliation_of(CLASSIFIED_EVENTS)
