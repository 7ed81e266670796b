"""Every answer that a language model gave, as it came, and the questions that are being asked right now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from typing import Literal

from sqlalchemy import Column, Connection, Table, Text, delete, select, update

from dof_resources.ledger.database import insert_new, rows_among, upsert
from dof_resources.ledger.schema import Moment, columns_of, metadata
from dof_resources.runtime.processes import is_abandoned

Turn = Literal["first", "repair", "fresh"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    key: str
    number: int
    turn: Turn
    purpose: str
    provider: str
    model: str
    prompt_version: str
    raw: str
    stop: str
    """Why the answer is not whole; empty where it is."""
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float
    answered_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    id: str
    remote_id: str = ""
    """Empty until the provider has confirmed it."""
    provider: str
    model: str
    purpose: str
    prompt_version: str
    week: date | None
    size: int
    reserved: float
    sent_at: datetime


answers = Table("llm_answers", metadata, *columns_of(Attempt, key=["key", "number"]))
batches = Table("llm_batches", metadata, *columns_of(Batch, key=["id"]))
claims = Table(
    "llm_claims",
    metadata,
    Column("key", Text, primary_key=True),
    Column("holder", Text, nullable=False, index=True),
    # A run's claim ends with its process, or unless renewed. A batch's has no end, and goes with the batch.
    Column("until", Moment),
)


def read_attempts(connection: Connection, keys: Sequence[str]) -> dict[str, list[Attempt]]:
    found = defaultdict(list)
    for row in rows_among(connection, select(answers).order_by(answers.c.number), answers.c.key, keys):
        found[row.key].append(Attempt(**row._mapping))
    return found


def store_attempts(connection: Connection, attempts: Sequence[Attempt]) -> None:
    insert_new(connection, answers, [asdict(attempt) for attempt in attempts])


def claimed(connection: Connection, keys: Sequence[str], now: datetime) -> set[str]:
    live = select(claims).where(claims.c.until.is_(None) | (claims.c.until > now))
    rows = rows_among(connection, live, claims.c.key, keys)
    return {row.key for row in rows if not is_abandoned(row.holder)}


def claim(connection: Connection, keys: Sequence[str], holder: str, until: datetime | None) -> None:
    upsert(connection, claims, [{"key": key, "holder": holder, "until": until} for key in keys])


def release(connection: Connection, key: str, holder: str) -> None:
    connection.execute(delete(claims).where(claims.c.key == key, claims.c.holder == holder))


def open_batch(connection: Connection, batch: Batch, keys: Sequence[str]) -> None:
    insert_new(connection, batches, [asdict(batch)])
    claim(connection, keys, batch.id, None)


def confirm_batch(connection: Connection, batch: Batch, remote_id: str) -> None:
    connection.execute(update(batches).where(batches.c.id == batch.id).values(remote_id=remote_id))


def open_batches(connection: Connection, provider: str) -> list[Batch]:
    return [Batch(**row._mapping) for row in connection.execute(select(batches).where(batches.c.provider == provider))]


def close_batch(connection: Connection, batch: Batch) -> bool:
    """False where another run has closed it already."""
    connection.execute(delete(claims).where(claims.c.holder == batch.id))
    return connection.execute(delete(batches).where(batches.c.id == batch.id)).rowcount == 1
