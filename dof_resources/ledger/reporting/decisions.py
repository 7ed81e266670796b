"""Analysts' decisions: who, when and what. Rows are only ever added; an event's latest is in force."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from datetime import datetime

from sqlalchemy import Column, Connection, Index, Integer, Table, Text, func, insert, select

from dof_core.review.decisions import Decision, Ruling
from dof_resources.ledger.database import insert_new
from dof_resources.ledger.schema import Moment, columns_of, metadata

decisions = Table(
    "decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    *columns_of(Decision),
    *columns_of(Ruling, without=["decision"]),
    Column("decided_at", Moment, nullable=False),
    Index(None, "event_id"),
)
imported_files = Table(
    "imported_files",
    metadata,
    Column("sha256", Text, primary_key=True),
    Column("imported_at", Moment, nullable=False),
)


def rulings_in_force(connection: Connection) -> dict[str, Ruling]:
    latest = select(func.max(decisions.c.id)).group_by(decisions.c.event_id)
    rows = connection.execute(select(decisions).where(decisions.c.id.in_(latest)).order_by(decisions.c.event_id))
    return {
        row["event_id"]: Ruling(
            decision=Decision(**{field.name: row[field.name] for field in fields(Decision)}),
            **{field.name: row[field.name] for field in fields(Ruling)[1:]},
        )
        for row in rows.mappings()
    }


def marked_as_one(connection: Connection) -> list[tuple[str, str]]:
    """The pairs of events that analysts have merged."""
    return [(key, r.decision.same_as) for key, r in rulings_in_force(connection).items() if r.decision.same_as]


def decision_times(connection: Connection) -> dict[str, datetime]:
    """When each event was last decided on."""
    rows = connection.execute(select(decisions.c.event_id, decisions.c.decided_at).order_by(decisions.c.id))
    return {row.event_id: row.decided_at for row in rows}


def store_rulings(connection: Connection, rulings: Sequence[Ruling], now: datetime) -> None:
    for ruling in map(asdict, rulings):
        decision = ruling.pop("decision")
        connection.execute(insert(decisions), ruling | decision | {"decided_at": now})


def record_import(connection: Connection, file_hash: str, now: datetime) -> None:
    insert_new(connection, imported_files, [{"sha256": file_hash, "imported_at": now}])


def imported_hashes(connection: Connection) -> set[str]:
    return set(connection.scalars(select(imported_files.c.sha256)))
