"""The one status that each discovered URL ends with."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from dof_core.model.rows import OTHER_WEEKS, AuditRow, DatedDocument, JudgedEvent, Signal
from dof_core.stories.events import reported_in

Key = tuple[str, str]
"""A subject's id and a canonical URL."""


def audit_rows(
    documents: Sequence[DatedDocument],
    events: Sequence[JudgedEvent],
    signals: Sequence[Signal],
    reported_earlier: Mapping[Key, tuple[str, date]],
) -> list[AuditRow]:
    """`reported_earlier` gives the event and the report of documents that belong to other weeks."""
    event_of = _by_document([*events, *signals])
    rows = []
    for document in documents:
        key = document.subject_id, document.url
        status, reason, event_id = str(document.status), document.reason, ""
        if event := event_of.get(key):
            event_id = event.event_id
            speaks_for_event = document.url == event.copies[0].url
            if document.status == "accepted":
                status, reason = _outcome(event) if speaks_for_event or event.status in OTHER_WEEKS else _copy(event)
            elif speaks_for_event:
                reason = "{} Its event is {}: {}".format(reason, *_outcome(event))
        elif key in reported_earlier:
            event_id, monday = reported_earlier[key]
            reason = f"{reason} {reported_in(monday)}".strip()
        rows.append(
            AuditRow(
                company=document.company,
                url=document.link,
                title=document.title,
                published=document.published,
                date_source=document.date_source,
                window=document.window,
                status=status,
                reason=reason,
                event_id=event_id,
                source=document.source,
            )
        )
    return rows


def dealt_with(documents: Sequence[DatedDocument], events: Sequence[JudgedEvent], since: date) -> list[Key]:
    """The documents whose fate this report settles, given its first day of discovery. The rest come back."""
    waiting = _by_document(event for event in events if event.status == "pending")
    return [
        (document.subject_id, document.url)
        for document in documents
        if _is_final(document, since) and (document.subject_id, document.url) not in waiting
    ]


def _is_final(document: DatedDocument, since: date) -> bool:
    if document.status in {"pending", "skipped"}:
        return False
    if document.window == "in_window":
        return document.status != "failed"  # A feed may run ahead of its pages, so they get one more week.
    return document.window == "late" or bool(document.published and document.published < since)


def _by_document(events: Iterable[JudgedEvent]) -> dict[Key, JudgedEvent]:
    return {(event.subject_id, copy.url): event for event in events for copy in event.copies}


def _outcome(event: JudgedEvent) -> tuple[str, str]:
    if isinstance(event, Signal) and (event.pick or event.status == "valid"):
        return "picked" if event.pick else "signal", event.standing
    if event.status == "held":
        return "held", f"Held for review: {', '.join(event.flags)}."
    return "signal" if event.status == "valid" else event.status, event.reason


def _copy(event: JudgedEvent) -> tuple[str, str]:
    return "duplicate", f"A copy of {event.link}, which is {_outcome(event)[0]}."
