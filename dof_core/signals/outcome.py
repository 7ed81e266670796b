"""From a verdict, and any analyst's decisions, to an event's standing: valid, held, rejected or pending."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.rows import OTHER_WEEKS, Event, EventStatus, JudgedEvent, extend
from dof_core.model.subjects import Subject
from dof_core.signals.decisions import Decision
from dof_core.signals.verdict import NONE, Judgement, Verdict

DEFAULT_STRENGTH = 3
_BAD_TIMING = {"announced": "", "rumour": "A rumour, not an announcement.", "recap": "A recap of older news."}


def judged(event: Event, subject: Subject, judgement: Judgement, settings: ReportSettings) -> JudgedEvent:
    """The judge's word alone. Rejection is applied by `decided`, so that an analyst can overrule it."""
    row = extend(event, JudgedEvent, judge=judgement.judge, model=judgement.model, cost=judgement.cost)
    if (verdict := judgement.verdict) is None:
        return replace(row, status="pending", reason=judgement.problem, vertical=subject.vertical, flags=("unjudged",))
    objection = _objection(verdict, subject)
    holds = ["low_confidence"] if verdict.confidence < settings.review_below else []
    if not objection and subject.vertical and verdict.vertical != subject.vertical:
        holds.append(f"other_vertical: {verdict.vertical}")
    if not objection and "" < verdict.news_date < str(event.published - timedelta(settings.stale_days)):
        holds.append(f"announced_earlier: {verdict.news_date}")
    notes = [] if objection else _notes(event)
    return replace(
        row,
        # A topic's event is never ranked, so its doubts are shown in the digest and hold up no analyst.
        status="rejected" if objection else "held" if holds and subject.kind == "account" else "valid",
        reason=f"{objection} {verdict.reason}".strip(),
        flags=(*holds, *notes),
        category=verdict.category,
        judged_category=verdict.category,
        subtype=verdict.subtype,
        vertical=subject.vertical,
        strength=verdict.strength,
        timing=verdict.timing,
        counterparties=tuple(verdict.counterparties),
        amount=verdict.amount,
        headline=verdict.headline,
        summary=verdict.summary,
        why_it_matters=verdict.why_it_matters,
        evidence=verdict.evidence,
        confidence=verdict.confidence,
    )


def decided(event: JudgedEvent, decisions: Sequence[Decision], taxonomy: Taxonomy) -> JudgedEvent:
    """Apply the latest decision on each of the event's ids. A decision outranks the judge."""
    choices = {(d.choice, d.category, d.vertical, d.strength): d for d in decisions if d.choice}
    if event.status in OTHER_WEEKS:
        return event
    if len(choices) > 1:
        status = "held" if event.category != NONE else event.status
        event = replace(event, status=status, flags=("conflicting_decisions", *event.flags))
    elif choices:
        event = _overruled(event, next(iter(choices.values())), taxonomy)
    if event.status == "rejected":
        return replace(event, category=NONE, subtype="", headline="", strength=0, why_it_matters="")
    return event


def _objection(verdict: Verdict, subject: Subject) -> str:
    if verdict.category == NONE:
        return "No signal."
    if not verdict.direct_party and subject.kind != "theme":
        return "The company is no direct party."
    return _BAD_TIMING[verdict.timing]


def _notes(event: Event) -> list[str]:
    """Flags that invite a look without holding the event back."""
    applies = {"single_source": event.verification == "single_source", "headline_only": not event.text_hash}
    return [flag for flag, raised in applies.items() if raised]


def _overruled(event: JudgedEvent, decision: Decision, taxonomy: Taxonomy) -> JudgedEvent:
    event = replace(event, decided_by=decision.analyst or "analyst", flags=())
    category = taxonomy.current_name(decision.category) or decision.category or event.category
    if decision.choice == "reject" or decision.category == NONE:
        return replace(event, status="rejected", reason=f"Rejected by {event.decided_by}. {decision.note}".strip())
    if category in {NONE, ""}:
        status: EventStatus = "pending" if event.status == "pending" else "rejected"
        return replace(event, status=status, flags=("accepted_without_category",))
    listed, vertical = taxonomy.categories.get(category), taxonomy.vertical_named(decision.vertical)
    if category != event.category:
        event = replace(event, subtype="", why_it_matters=listed.why_it_matters if listed else "")
    # An edit of the taxonomy undoes no decision. The flags ask for a new name.
    unlisted = {"category": "" if listed else category, "vertical": "" if vertical else decision.vertical}
    return replace(
        event,
        flags=tuple(f"{kind}_no_longer_listed: {name}" for kind, name in unlisted.items() if name),
        status="valid",
        reason=f"Accepted by {event.decided_by}. {decision.note}".strip(),
        category=category,
        vertical=vertical or event.vertical,
        strength=decision.strength or (event.strength if event.category != NONE else DEFAULT_STRENGTH),
        timing="announced",
        headline=event.headline or event.title,
        evidence=event.evidence or event.title,
        confidence=1.0,
    )
