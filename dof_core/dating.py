"""Each document's day, its place against the week, and whether it is about the company."""

from collections.abc import Callable, Set
from dataclasses import replace
from datetime import date

from dof_core.model.rows import DatedDocument, DocumentStatus, RawDocument, Window, extend
from dof_core.model.week import Week, monday_of
from dof_core.reading.dates.ladder import choose_date

Reported = Set[tuple[date, str]]
"""The earlier (Monday, subject) pairs that have a report."""


def date_document(
    document: RawDocument, week: Week, reported: Reported, names_company: Callable[[RawDocument], bool]
) -> DatedDocument:
    stamp = choose_date(document.stamps, seen_on=document.seen_on)
    day = stamp.day_in(week.timezone) if stamp else None
    window = _window(document, day, week, reported)
    status, reason = document.status, document.reason
    if status == "fetched":
        status, reason = _verdict(document, day, window, names_company)
    return extend(
        document,
        DatedDocument,
        status=status,
        reason=reason,
        published=day,
        date_source=stamp.rung if stamp else "",
        date_confidence=stamp.confidence if stamp else None,
        window=window,
    )


def kept_in_report(document: DatedDocument) -> DatedDocument:
    """Other weeks defer to the report that told a story, so a corrected date must not take it out of there."""
    return replace(document, status="accepted", reason="")


def belongs_to_week(document: DatedDocument) -> bool:
    return document.window in {"in_window", "late"}


def _window(document: RawDocument, day: date | None, week: Week, reported: Reported) -> Window:
    if day is None:
        return "unknown_date"
    if day in week:
        return "in_window"
    missed_its_report = document.settled_in is None and (monday_of(day), document.subject_id) in reported
    return "late" if missed_its_report else "outside"


def _verdict(
    document: RawDocument, day: date | None, window: Window, names_company: Callable[[RawDocument], bool]
) -> tuple[DocumentStatus, str]:
    if not (document.official or document.channel == "added" or names_company(document)):
        return "off_company", f"The page does not name {document.company}."
    if day is None:
        return "undated", "Neither the page nor its link states a believable date of publication."
    if window == "outside":
        return "out_of_window", f"Published on {day}, in week {Week.containing(day).label}."
    return "accepted", ""
