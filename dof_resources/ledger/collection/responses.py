"""The bytes as served, compressed: each article once, and the latest copy of each listing and feed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal

import zstandard
from sqlalchemy import JSON, Column, Connection, LargeBinary, Table, Text, delete, select

from dof_core.model.response import Response
from dof_resources.ledger.database import upsert
from dof_resources.ledger.schema import CleanText, Moment, metadata

Use = Literal["article", "listing"]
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
)


def save_responses(connection: Connection, kept: Sequence[tuple[Use, str, Response]]) -> None:
    now = datetime.now(UTC)
    rows = {
        (use, url): {
            "use": use,
            "url": url,
            "final_url": response.url,
            "headers": {name: response.headers[name] for name in KEPT_HEADERS if name in response.headers},
            "fetched_at": response.fetched_at,
            "stored_at": now,
            "body": response.packed,
        }
        for use, url, response in kept
    }
    upsert(connection, responses, list(rows.values()))


def read_response(connection: Connection, use: Use, url: str) -> Response | None:
    row: Any = connection.execute(select(responses).where(responses.c.use == use, responses.c.url == url)).first()
    if row is None:
        return None
    return Response(
        url=row.final_url, body=zstandard.decompress(row.body), fetched_at=row.fetched_at, headers=row.headers
    )


def prune_responses(connection: Connection, stored_before: datetime) -> None:
    connection.execute(delete(responses).where(responses.c.stored_at < stored_before))
