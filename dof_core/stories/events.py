"""A week's events: which documents are merged, and which week each story belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from dof_core.dating import Reported, belongs_to_week
from dof_core.model.rows import BY_HEADLINE, Copy, DatedDocument, Event, Verification
from dof_core.model.subjects import Subject
from dof_core.model.week import Week, monday_of

AnyEvent = TypeVar("AnyEvent", bound=Event)


def starts_event(document: DatedDocument) -> bool:
    return document.status == "accepted" or (_counts_unread(document) and belongs_to_week(document))


def _counts_unread(document: DatedDocument) -> bool:
    """A blocked story, or a clear one that got no fetch, counts on the headline and date that its link came with."""
    return bool(document.title) and (document.status == "blocked" or document.reason == BY_HEADLINE)


def joins_events(document: DatedDocument, since: date) -> bool:
    """Earlier, undated and unfetched copies are merged too: they are sources, and they show that a story is old."""
    if document.status in {"dropped", "off_company", "failed"} or not (document.title or document.text_hash):
        return False
    if document.published is None:
        return document.status in {"undated", "surplus"}
    return starts_event(document) or belongs_to_week(document) or since <= document.published


def event_of(
    event_id: str,
    subject: Subject,
    documents: Sequence[DatedDocument],
    origins: Sequence[str],
    verification: Verification,
) -> Event:
    """`documents` has the canonical one first, and `origins` names the origin of each."""
    lead = documents[0]
    dated = [(document, document.published) for document in documents if document.published]
    # The day must be one on which a report could have found the story, or no week would report it.
    opened = [(document, day) for document, day in dated if document.text_hash or _counts_unread(document)]
    days = [day for document, day in dated if document.official]
    if not any(document.official for document, _ in opened):
        days += [day for _, day in opened]
    return Event(
        event_id=event_id,
        subject_id=subject.id,
        company=subject.name,
        kind=subject.kind,
        owner=subject.owner,
        crm_id=subject.crm_id,
        title=lead.title,
        link=lead.link,
        text_hash=lead.text_hash,
        published=min(days),
        official=any(document.official for document in documents),
        origins=len(set(origins)),
        verification=verification,
        copies=tuple(
            Copy(
                url=d.url,
                link=d.link,
                title=d.title,
                outlet=d.outlet,
                published=d.published,
                origin=o,
                official=d.official,
            )
            for d, o in zip(documents, origins, strict=True)
        ),
    )


def placed(event: Event, week: Week, claimed_by: date | None, reported: Reported) -> Event:
    if claimed_by and claimed_by != week.monday:
        return reported_elsewhere(event, claimed_by)
    if claimed_by or event.published in week or (monday_of(event.published), event.subject_id) in reported:
        return replace(event, late=event.published < week.monday)
    label = Week.containing(event.published).label
    return replace(event, status="other_week", reason=f"A story of {label}, whose own run will report it.")


def reported_elsewhere(event: AnyEvent, claimed_by: date) -> AnyEvent:
    return replace(event, status="reported_elsewhere", reason=reported_in(claimed_by))


def reported_in(monday: date) -> str:
    return f"Reported in {Week(monday).label} ({monday})."
