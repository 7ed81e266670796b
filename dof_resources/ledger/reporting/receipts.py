"""What each stage last made, and from what. It is in the ledger, so a restored ledger forgets what it has lost."""

from datetime import date

from sqlalchemy import Connection, func, select

from dof_resources.ledger.collection.news import read_notes, save_notes
from dof_resources.ledger.reporting.publications import claims, reported_subjects

_CHANGES = "changes to events"


def read_receipt(connection: Connection, stage: str, week: date) -> str | None:
    return read_notes(connection, [key := f"made {week} {stage}"]).get(key)


def save_receipt(connection: Connection, stage: str, week: date, receipt: str) -> None:
    save_notes(connection, [(f"made {week} {stage}", receipt)])


def count_change(connection: Connection, week: date) -> None:
    """For the transaction in which a week changes stored events or merges, which other weeks read."""
    counts = _changes(connection)
    save_notes(connection, [(_CHANGES, counts | {str(week): counts.get(str(week), 0) + 1})])


def changes_elsewhere(connection: Connection, week: date) -> list[int | None]:
    """Counts that grow whenever another week changes its events or publishes more."""
    added = (select(func.count()).where(table.c.week != week) for table in (claims, reported_subjects))
    return [sum(n for key, n in _changes(connection).items() if key != str(week)), *map(connection.scalar, added)]


def _changes(connection: Connection) -> dict[str, int]:
    counts: dict[str, int] = read_notes(connection, [_CHANGES]).get(_CHANGES, {})
    return counts
