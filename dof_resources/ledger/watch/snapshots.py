"""Every version of a watched page: its bytes, what they say, and what was made of it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import cache
from typing import Any

import zstandard
from pydantic import TypeAdapter
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Date,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)

from dof_core.model.hashing import digest
from dof_core.watch.content import SCHEMA_VERSION, Content
from dof_core.watch.events import WatchedPage
from dof_core.watch.history import BELIEVED, Assessment, Standing
from dof_resources.ledger.database import execute_among, insert_new
from dof_resources.ledger.schema import CleanText, metadata

snapshots = Table(
    "snapshots",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("subject_id", Text, nullable=False),
    Column("url", CleanText, nullable=False),
    Column("surface", Text, nullable=False),
    Column("day", Date, nullable=False, index=True),
    Column("standing", Text, nullable=False),
    Column("reason", CleanText, nullable=False),
    Column("significance", Double, nullable=False),
    Column("jobs_added", Integer, nullable=False),
    Column("asked", Boolean, nullable=False, default=False),
    Column("schema_version", Integer, nullable=False),
    Column("content_type", CleanText, nullable=False),
    Column("body_hash", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Index(None, "subject_id", "url"),
)
snapshot_bodies = Table(
    "snapshot_bodies",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: int
    page: WatchedPage
    day: date
    standing: Standing
    significance: float
    jobs_added: int


@dataclass(frozen=True, slots=True)
class Stored:
    content: Content
    """As the readers of its day made it."""
    body: bytes | None
    """Nothing once pruned, or where it was not asked for."""
    content_type: str


def add_snapshot(
    connection: Connection,
    page: WatchedPage,
    day: date,
    body: bytes,
    content_type: str,
    content: Content,
    seen: Assessment,
) -> None:
    body_hash = digest(body)
    insert_new(connection, snapshot_bodies, [{"hash": body_hash, "body": zstandard.compress(body, 3)}])
    where = {"day": day, "content_type": content_type, "body_hash": body_hash}
    connection.execute(insert(snapshots), asdict(page) | where | _reading(content, seen))


def revise_snapshot(connection: Connection, snapshot_id: int, content: Content, seen: Assessment) -> None:
    connection.execute(update(snapshots).where(snapshots.c.id == snapshot_id).values(_reading(content, seen)))


def history_of(connection: Connection, page: WatchedPage) -> list[Snapshot]:
    return _select(connection, *(snapshots.c[name] == value for name, value in asdict(page).items()))


def snapshots_between(connection: Connection, first: date, last: date) -> list[Snapshot]:
    return _select(connection, snapshots.c.day.between(first, last))


def unasked_since(connection: Connection, first: date, least_significance: float) -> list[Snapshot]:
    columns = snapshots.c
    wanted = columns.day >= first, columns.significance >= least_significance, columns.standing == "accepted"
    return _select(connection, ~columns.asked, *wanted)


def mark_asked(connection: Connection, snapshot_ids: Sequence[int]) -> None:
    execute_among(connection, update(snapshots).values(asked=True), snapshots.c.id, snapshot_ids)


def read_stored(connection: Connection, snapshot_id: int, *, with_body: bool = False) -> Stored:
    """The bytes also come where the readers have changed since."""
    row: Any = connection.execute(select(snapshots).where(snapshots.c.id == snapshot_id)).one()
    body = None
    if with_body or row.schema_version != SCHEMA_VERSION:
        body = connection.scalar(select(snapshot_bodies.c.body).where(snapshot_bodies.c.hash == row.body_hash))
    content = _contents().validate_json(zstandard.decompress(row.content))
    return Stored(content, body and zstandard.decompress(body), row.content_type)


def prune_bodies(connection: Connection, before: date) -> None:
    """The bytes of what each page is compared with stay, however old."""
    columns = snapshots.c
    latest = (
        select(func.max(columns.id)).where(columns.standing.in_(BELIEVED)).group_by(columns.subject_id, columns.url)
    )
    kept = select(columns.body_hash).where((columns.day >= before) | columns.id.in_(latest))
    connection.execute(delete(snapshot_bodies).where(snapshot_bodies.c.hash.not_in(kept)))


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Snapshot]:
    columns = snapshots.c["id", "subject_id", "url", "surface", "day", "standing", "significance", "jobs_added"]
    rows = connection.execute(select(*columns).where(*conditions).order_by(snapshots.c.id))
    return [Snapshot(row[0], WatchedPage(*row[1:4]), *row[4:]) for row in rows]


def _reading(content: Content, seen: Assessment) -> dict[str, object]:
    return {
        "standing": seen.standing,
        "reason": seen.reason,
        "significance": seen.significance,
        "jobs_added": seen.jobs_added,
        "schema_version": SCHEMA_VERSION,
        "content": zstandard.compress(_contents().dump_json(content, exclude_defaults=True), 3),
    }


@cache
def _contents() -> TypeAdapter[Content]:
    return TypeAdapter(Content)
