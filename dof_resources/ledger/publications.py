"""Which weeks were reported, for whom, and which report holds each event."""

from datetime import date

from sqlalchemy import Column, Connection, Date, Table, Text, select

from dof_resources.ledger.schema import metadata

reported_subjects = Table(
    "reported_subjects",
    metadata,
    Column("week", Date, primary_key=True),
    Column("subject_id", Text, primary_key=True),
)


def reported_before(connection: Connection, week: date) -> set[tuple[date, str]]:
    """The earlier (Monday, subject) pairs that have a report. Only these can yield late items."""
    earlier = select(reported_subjects).where(reported_subjects.c.week < week)
    return {(row.week, row.subject_id) for row in connection.execute(earlier)}
