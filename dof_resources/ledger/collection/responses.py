"""The bytes as served, compressed: each article once, and the latest copy of each listing and feed."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from sqlalchemy import JSON, Column, Connection, Integer, LargeBinary, Table, Text, bindparam, delete, exists, select

from dof_core.model.response import Response
from dof_resources.ledger.collection.packing import Base, Packed, unpack
from dof_resources.ledger.database import insert_new, upsert
from dof_resources.ledger.schema import CleanText, Moment, metadata

Use = Literal["article", "listing"]
Kept = tuple[Use, str, Response, Packed]
"""With the address under which it is kept."""
BASE_AGE = timedelta(days=90)
KEPT_HEADERS = ("content-type", "etag", "last-modified", "x-wp-totalpages", "link")

responses = Table(
    "responses",
    metadata,
    Column("use", Text, primary_key=True),
    Column("url", CleanText, primary_key=True),
    Column("final_url", CleanText, nullable=False),
    Column("headers", JSON, nullable=False),
    Column("fetched_at", Moment, nullable=False),
    Column("stored_at", Moment, nullable=False, index=True),
    Column("body", LargeBinary, nullable=False),
    Column("base", Text, index=True),
)
_STORED = select(responses).where(responses.c.use == bindparam("use"), responses.c.url == bindparam("url"))

response_bases = Table(
    "response_bases",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("host", CleanText, nullable=False, index=True),
    Column("stored_at", Moment, nullable=False),
    Column("base", Text, index=True),
    Column("size", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)


def save_responses(connection: Connection, kept: Sequence[Kept]) -> None:
    now = datetime.now(UTC)
    rows = [
        {
            "use": use,
            "url": url,
            "final_url": response.url,
            "headers": {name: response.headers[name] for name in KEPT_HEADERS if name in response.headers},
            "fetched_at": response.fetched_at,
            "stored_at": now,
            **_columns(packed),
        }
        for use, url, response, packed in kept
    ]
    # Every time, since another process may have pruned a base that this one still uses.
    bases = {base.hash: base for *_, packed in kept for base in _bases_of(packed)}.values()
    new = [{"hash": b.hash, "host": b.host, "stored_at": now, "size": b.size, **_columns(b.packed)} for b in bases]
    insert_new(connection, response_bases, new)
    upsert(connection, responses, rows)


def read_response(connection: Connection, use: Use, url: str) -> Response | None:
    row = connection.execute(_STORED, {"use": use, "url": url}).first()
    if row is None or not (packed := _packed(connection, row)):
        return None
    return Response(url=row.final_url, body=unpack(packed), fetched_at=row.fetched_at, headers=row.headers)


def read_bases(connection: Connection, hosts: Sequence[str]) -> dict[str, Base]:
    """Each host's largest base that is recent enough to be like its pages of today."""
    recent = select(response_bases).where(response_bases.c.stored_at > datetime.now(UTC) - BASE_AGE)
    largest = {
        row.host: row for row in connection.execute(recent.where(response_bases.c.host.in_(hosts)).order_by("size"))
    }
    packed = {host: _packed(connection, row) for host, row in largest.items()}
    return {host: Base(row.hash, host, row.size, its) for host, row in largest.items() if (its := packed[host])}


def prune_responses(connection: Connection, stored_before: datetime) -> None:
    connection.execute(delete(responses).where(responses.c.stored_at < stored_before))


def prune_bases(connection: Connection) -> None:
    """Those that no page needs any more. Its caller holds `QUEUE_LOCK`, as those who save pages do."""
    later = response_bases.alias()
    unused = [~exists().where(table.c.base == response_bases.c.hash) for table in (responses, later)]
    while connection.execute(delete(response_bases).where(*unused)).rowcount:
        pass


def _columns(packed: Packed) -> dict[str, object]:
    return {"body": packed.body, "base": packed.base and packed.base.hash}


def _bases_of(packed: Packed) -> Iterator[Base]:
    while packed.base:
        yield packed.base
        packed = packed.base.packed


def _packed(connection: Connection, row: Any) -> Packed | None:
    """Nothing where the page was replaced, and its base pruned, while it was being read."""
    if not row.base:
        return Packed(row.body, None)
    base = connection.execute(select(response_bases).where(response_bases.c.hash == row.base)).first()
    packed = _packed(connection, base) if base else None
    return Packed(row.body, Base(base.hash, base.host, base.size, packed)) if base and packed else None
