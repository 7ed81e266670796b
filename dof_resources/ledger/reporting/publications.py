"""Which weeks were reported, for whom, and which report holds each event."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import Column, Connection, Date, Table, Text, select

from dof_core.model.errors import DofError
from dof_core.stories.identity import survivor
from dof_resources.ledger.database import insert_new, rows_among
from dof_resources.ledger.reporting.events import event_members, relatives_of
from dof_resources.ledger.schema import metadata

reported_subjects = Table(
    "reported_subjects",
    metadata,
    Column("week", Date, primary_key=True),
    Column("subject_id", Text, primary_key=True),
)
claims = Table(
    "claims",
    metadata,
    Column("event_id", Text, primary_key=True),
    Column("week", Date, nullable=False),
)


def reported_before(connection: Connection, week: date) -> set[tuple[date, str]]:
    """The earlier (Monday, subject) pairs that have a report. Only these can yield late items."""
    earlier = select(reported_subjects).where(reported_subjects.c.week < week)
    return {(monday, subject_id) for monday, subject_id in connection.execute(earlier).all()}


def reported_weeks(connection: Connection) -> list[date]:
    return list(connection.scalars(select(reported_subjects.c.week).distinct().order_by(reported_subjects.c.week)))


def claiming_weeks(connection: Connection, event_ids: Collection[str]) -> dict[str, date]:
    """The week whose report holds each event, under this id or any that was merged with it."""
    known = relatives_of(connection, event_ids)
    weeks: dict[str, date] = {}
    for event_id, week in rows_among(connection, select(claims), claims.c.event_id, sorted({*event_ids, *known})):
        family = survivor(event_id, known)
        weeks[family] = min(week, weeks.get(family, week))
    return {event_id: held for event_id in event_ids if (held := weeks.get(survivor(event_id, known)))}


def reported_documents(connection: Connection, week: date) -> dict[tuple[str, str], str]:
    """For each subject and URL that the week's report tells, its event."""
    claimed = set(connection.scalars(select(claims.c.event_id).where(claims.c.week == week)))
    known = relatives_of(connection, claimed)
    members = rows_among(connection, select(event_members), event_members.c.event_id, sorted(known))
    return {(subject_id, url): event_id for url, subject_id, event_id in members}


def record_report(connection: Connection, week: date, subject_ids: Collection[str], event_ids: Collection[str]) -> None:
    insert_new(connection, reported_subjects, [{"week": week, "subject_id": subject} for subject in subject_ids])
    insert_new(connection, claims, [{"event_id": event_id, "week": week} for event_id in event_ids])
    if others := set(claiming_weeks(connection, event_ids).values()) - {week}:
        raise DofError(f"The report of {min(others)} has just published one of this week's events. Run the week again.")
