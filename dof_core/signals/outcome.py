"""From a verdict to an event's standing: valid, held, rejected or pending."""

from dataclasses import replace
from datetime import timedelta

from dof_core.inputs.settings.report import ReportSettings
from dof_core.language.money import dollars_in
from dof_core.model.rows import UNREAD, Event, JudgedEvent, extend
from dof_core.model.subjects import Subject
from dof_core.signals.verdict import NONE, Judgement, Verdict

_BAD_TIMING = {"announced": "", "rumour": "A rumour, not an announcement.", "recap": "A recap of older news."}


def judged(event: Event, subject: Subject, judgement: Judgement, settings: ReportSettings) -> JudgedEvent:
    """The judge's word alone. Review clears a rejected signal later, so that an analyst can overrule it."""
    row = extend(event, JudgedEvent, judge=judgement.judge, model=judgement.model, cost=judgement.cost)
    if judgement.is_unread:
        return replace(row, status="held", reason=judgement.problem, vertical=subject.vertical, flags=(UNREAD,))
    if (verdict := judgement.verdict) is None:
        return replace(row, status="pending", reason=judgement.problem, vertical=subject.vertical, flags=("unjudged",))
    objection = _objection(verdict, subject)
    holds = ["low_confidence"] if settings.holds(verdict.confidence, judgement.judge) else []
    if not objection and subject.vertical and verdict.vertical != subject.vertical:
        holds.append(f"other_vertical: {verdict.vertical}")
    if not objection and "" < verdict.news_date < str(event.published - timedelta(settings.stale_days)):
        holds.append(f"announced_earlier: {verdict.news_date}")
    row = row if objection else _led_by(row, verdict.evidence)
    notes = [] if objection else _notes(row)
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
        role=verdict.role,
        amount=verdict.amount,
        amount_usd=dollars_in(verdict.amount),
        headline=verdict.headline,
        summary=verdict.summary,
        why_it_matters=verdict.why_it_matters,
        evidence=verdict.evidence,
        confidence=verdict.confidence,
        offering=judgement.offering or "",
        angle=judgement.angle,
        fit_by="" if judgement.offering is None else "llm",
    )


def _objection(verdict: Verdict, subject: Subject) -> str:
    if verdict.category == NONE:
        return "No signal."
    if not verdict.direct_party and subject.kind != "theme":
        return "The company is no direct party."
    return _BAD_TIMING[verdict.timing]


def _led_by(event: JudgedEvent, evidence: str) -> JudgedEvent:
    """A verdict that rests on another copy's headline links to that copy, whose text was not read."""
    quoted = (copy for copy in event.copies if copy.title.strip() == evidence and evidence != event.title.strip())
    if (lead := next(quoted, None)) is None:
        return event
    copies = (lead, *(copy for copy in event.copies if copy is not lead))
    return replace(event, title=lead.title, link=lead.link, text_hash="", copies=copies)


def _notes(event: Event) -> list[str]:
    """Flags that invite a look without holding the event back."""
    applies = {"single_source": event.verification == "single_source", "headline_only": not event.text_hash}
    return [flag for flag, raised in applies.items() if raised]
