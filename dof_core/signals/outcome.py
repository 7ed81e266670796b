"""From a verdict to an event's standing: valid, held, rejected or pending."""

from dataclasses import replace
from datetime import timedelta

from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import Event, JudgedEvent, extend
from dof_core.model.subjects import Subject
from dof_core.signals.verdict import NONE, Judgement, Verdict

_BAD_TIMING = {"announced": "", "rumour": "A rumour, not an announcement.", "recap": "A recap of older news."}


def judged(event: Event, subject: Subject, judgement: Judgement, settings: ReportSettings) -> JudgedEvent:
    """The judge's word alone. Review clears a rejected signal later, so that an analyst can overrule it."""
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
