"""Decisions on page changes that are flagged, but are no signals of their own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.review.decisions import Decision
from dof_core.watch.meeting import page_signal
from dof_core.watch.rows import PageEvent


def as_event(change: PageEvent, account: Subject | None, taxonomy: Taxonomy) -> JudgedEvent:
    """`open`, since no rule has ranked it."""
    subject = account or Subject(id=change.subject_id, name=change.company)
    return replace(page_signal(change, subject, taxonomy), status="open")


def promoted(
    changes: Iterable[PageEvent], decisions: Mapping[str, Decision], accounts: Sequence[Subject], taxonomy: Taxonomy
) -> list[JudgedEvent]:
    """The changes that an analyst gave a category, a strength or a pin. Accepting alone only confirms one."""
    by_id = {account.id: account for account in accounts}
    return [
        as_event(change, by_id.get(change.subject_id), taxonomy)
        for change in changes
        if (word := decisions.get(change.event_id)) and word.choice and (word.category or word.strength or word.pinned)
    ]


def settled(change: PageEvent, decision: Decision | None) -> PageEvent:
    """Its flags give way to what was decided."""
    if not decision or not decision.choice:
        return change
    return replace(change, review=(f"{decision.choice}ed by {decision.analyst or 'an analyst'}",))
