"""The events that page changes gave."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, Date, Index, Table, Text, delete, select, update

from dof_core.watch.events import WatchedPage
from dof_core.watch.rows import PageEvent
from dof_resources.ledger.database import execute_among, insert_new, upsert
from dof_resources.ledger.schema import CleanText, metadata

page_events = Table(
    "page_events",
    metadata,
    Column("event_id", Text, primary_key=True),
    Column("subject_id", Text, nullable=False),
    Column("url", CleanText, nullable=False),
    Column("observed", Date, nullable=False, index=True),
    Column("origin", Text, nullable=False),
    Column("event", CleanText, nullable=False),
    Column("llm_summary", CleanText, nullable=False, default=""),
    Index(None, "subject_id", "url"),
)


def add_events(connection: Connection, events: Sequence[PageEvent]) -> None:
    """Storing an event twice changes nothing."""
    insert_new(connection, page_events, list(map(_row, events)))


def replace_rule_events(
    connection: Connection, page: WatchedPage, since: date, events: Sequence[PageEvent]
) -> tuple[int, int]:
    """Make these the page's rule events from a day on; what the LLM wrote stays. Gives how many came and went."""
    columns = page_events.c
    of_page = columns.subject_id == page.subject_id, columns.url == page.url, columns.observed >= since
    held = set(connection.scalars(select(columns.event_id).where(*of_page, columns.origin == "rule")))
    rows = {event.event_id: _row(event) for event in reversed(events)}
    execute_among(connection, delete(page_events), columns.event_id, sorted(held - rows.keys()))
    upsert(connection, page_events, list(rows.values()))
    return len(rows.keys() - held), len(held - rows.keys())


def enrich(connection: Connection, event_id: str, summary: str) -> None:
    chosen = page_events.c.event_id == event_id, page_events.c.origin == "rule"
    connection.execute(update(page_events).where(*chosen).values(llm_summary=summary))


def events_between(connection: Connection, first: date, last: date) -> list[PageEvent]:
    query = select(page_events.c.event, page_events.c.llm_summary).where(page_events.c.observed.between(first, last))
    stored = ((_events().validate_json(text), summary) for text, summary in connection.execute(query))
    events = (replace(event, summary=summary, origin="hybrid") if summary else event for event, summary in stored)
    return sorted(events, key=lambda event: (event.observed, event.event_id))


def _row(event: PageEvent) -> dict[str, object]:
    keys = ("event_id", "subject_id", "url", "observed", "origin")
    return {key: getattr(event, key) for key in keys} | {"event": _events().dump_json(event).decode()}


@cache
def _events() -> TypeAdapter[PageEvent]:
    return TypeAdapter(PageEvent)
