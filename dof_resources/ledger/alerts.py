"""The outbox: a row for each alert and channel, kept after sending so that it is sent once."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import Column, Connection, Date, Index, Integer, Row, Table, Text, delete, func, select, update

from dof_core.alerts import Alert
from dof_resources.ledger.database import execute_among, insert_new
from dof_resources.ledger.schema import CleanText, Moment, metadata

outbox = Table(
    "alerts",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("title", CleanText, nullable=False),
    Column("lines", Text, nullable=False),
    Column("day", Date),
    Column("raised_at", Moment, nullable=False),
    Column("tries", Integer, nullable=False, default=0),
    Column("tried_at", Moment),
    Column("claimed_until", Moment),
    Column("sent_at", Moment, index=True),
    Column("problem", CleanText, nullable=False, default=""),
    Column("signals", Text, nullable=False, server_default="[]"),
    Index(None, "channel", "tried_at"),
)
_UNSENT = outbox.c.sent_at.is_(None)
_NEVER = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Undelivered:
    alert: Alert
    channel: str
    raised_at: datetime
    tries: int
    problem: str
    """Empty while it only waits its turn."""
    is_retried: bool


def post(connection: Connection, alerts: Sequence[Alert], channels: Sequence[str], now: datetime) -> None:
    rows = [
        {"key": a.key, "kind": a.kind, "title": a.title, "day": a.day, "raised_at": now}
        | {"lines": json.dumps(a.lines), "signals": json.dumps(a.signals)}
        for a in alerts
    ]
    insert_new(connection, outbox, [row | {"channel": channel} for channel in channels for row in rows])


def readdress(connection: Connection, destination: str, channels: Sequence[str], now: datetime) -> None:
    """What waits for a channel that is gone, such as a mistyped one, goes to the destination's present ones."""
    name = outbox.c.channel
    of_destination = name.startswith(f"{destination}/", autoescape=True) if destination else ~name.contains("/")
    stranded = _UNSENT & of_destination & name.not_in(channels)
    post(connection, [_alert(row) for row in connection.execute(select(outbox).where(stranded))], channels, now)
    connection.execute(delete(outbox).where(stranded))


def last_try(connection: Connection, channel: str) -> tuple[datetime, bool] | None:
    """When the channel was last tried, and whether that failed."""
    own = outbox.c.channel == channel
    latest = select(func.max(outbox.c.tried_at)).where(own).scalar_subquery()
    row = connection.execute(select(outbox).where(own, outbox.c.tried_at == latest).limit(1)).first()
    return (row.tried_at, bool(row.problem)) if row else None


def claim_unsent(connection: Connection, channel: str, now: datetime, until: datetime) -> list[Alert]:
    free = (outbox.c.channel == channel) & _UNSENT & (outbox.c.claimed_until.is_(None) | (outbox.c.claimed_until < now))
    taken = update(outbox).where(free).values(claimed_until=until, tried_at=now, tries=outbox.c.tries + 1)
    return [_alert(row) for row in connection.execute(taken.returning(outbox))]


def claim_for_good(
    connection: Connection, channel: str, key: str, now: datetime, tried_before: datetime, problem: str
) -> bool:
    """A claim that never runs out, for what must not go twice. `problem` stands unless `record_try` follows."""
    is_rested = outbox.c.tried_at.is_(None) | (outbox.c.tried_at <= tried_before)
    free = (outbox.c.channel == channel, outbox.c.key == key, _UNSENT, outbox.c.claimed_until.is_(None), is_rested)
    claim = {"claimed_until": _NEVER, "tried_at": now, "tries": outbox.c.tries + 1, "problem": problem}
    return bool(connection.execute(update(outbox).where(*free).values(claim)).rowcount)


def drop_unsent_before(connection: Connection, channel: str, day: date) -> None:
    connection.execute(delete(outbox).where(outbox.c.channel == channel, _UNSENT, outbox.c.day < day))


def record_try(connection: Connection, channel: str, alerts: Sequence[Alert], now: datetime, problem: str) -> None:
    outcome = update(outbox).values(claimed_until=None, problem=problem, sent_at=None if problem else now)
    execute_among(connection, outcome.where(outbox.c.channel == channel), outbox.c.key, [a.key for a in alerts])


def undelivered(connection: Connection) -> list[Undelivered]:
    rows = connection.execute(select(outbox).where(_UNSENT).order_by(outbox.c.raised_at, *outbox.primary_key))
    return [
        Undelivered(_alert(row), row.channel, row.raised_at, row.tries, row.problem, row.claimed_until != _NEVER)
        for row in rows
    ]


def _alert(row: Row[Any]) -> Alert:
    lines, signals = tuple(json.loads(row.lines)), tuple(json.loads(row.signals))
    return Alert(key=row.key, kind=row.kind, title=row.title, lines=lines, day=row.day, signals=signals)
