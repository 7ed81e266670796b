"""What the news sources remember: bulk files already streamed, and small notes such as decoded links."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from sqlalchemy import JSON, Column, Connection, Date, LargeBinary, Table, Text, select, update

from dof_resources.ledger.collection.inventory import links
from dof_resources.ledger.collection.queue import tasks
from dof_resources.ledger.database import insert_new, rows_among, upsert
from dof_resources.ledger.schema import CleanText, metadata

bulk_files = Table(
    "bulk_files",
    metadata,
    Column("slot", Text, primary_key=True),
    Column("stored_on", Date, index=True),
    Column("headlines", LargeBinary),
)
"""`stored_on` is empty once the headlines are pruned."""

bulk_matches = Table(
    "bulk_matches",
    metadata,
    Column("names", Text, primary_key=True),
    Column("slot", Text, primary_key=True),
)

source_notes = Table(
    "source_notes",
    metadata,
    Column("key", CleanText, primary_key=True),
    Column("note", JSON, nullable=False),
)


def read_notes(connection: Connection, keys: Sequence[str]) -> dict[str, Any]:
    return {row.key: row.note for row in rows_among(connection, select(source_notes), source_notes.c.key, keys)}


def save_notes(connection: Connection, notes: Sequence[tuple[str, Any]]) -> None:
    upsert(connection, source_notes, [{"key": key, "note": note} for key, note in notes])


def extend_notes(connection: Connection, more: Mapping[str, Collection[str]]) -> None:
    """For notes that are sets of words."""
    held = read_notes(connection, list(more))
    save_notes(connection, [(key, sorted({*held.get(key, ()), *words})) for key, words in more.items()])


def matched_slots(connection: Connection, names: str, slots: Sequence[str]) -> set[str]:
    return set(
        connection.scalars(select(bulk_matches.c.slot).filter_by(names=names).where(bulk_matches.c.slot.in_(slots)))
    )


def mark_matched(connection: Connection, matches: Sequence[tuple[str, str]]) -> None:
    insert_new(connection, bulk_matches, [{"names": names, "slot": slot} for names, slot in matches])


def stored_slots(connection: Connection, first: str, last: str) -> set[str]:
    query = select(bulk_files.c.slot).where(bulk_files.c.slot.between(first, last), bulk_files.c.stored_on.is_not(None))
    return set(connection.scalars(query))


def read_bulk_file(connection: Connection, slot: str) -> bytes | None:
    headlines: bytes | None = connection.scalar(select(bulk_files.c.headlines).filter_by(slot=slot))
    return headlines


def save_bulk_files(connection: Connection, files: Sequence[tuple[str, date, bytes]]) -> None:
    upsert(connection, bulk_files, [{"slot": slot, "stored_on": day, "headlines": body} for slot, day, body in files])


def prune_bulk_files(connection: Connection, stored_before: date) -> None:
    old = bulk_files.c.stored_on < stored_before
    connection.execute(update(bulk_files).where(old).values(stored_on=None, headlines=None))


def kept_links(connection: Connection, source: str, urls: Sequence[str]) -> set[tuple[str, str]]:
    """Of these addresses, the (subject, address) pairs that the source has found before and not dropped."""
    query = select(links.c.subject_id, links.c.url).where(links.c.source == source, links.c.state != "dropped")
    return {(row[0], row[1]) for row in rows_among(connection, query, links.c.url, urls)}


def queued_fetches(connection: Connection, scope: str, urls: Sequence[str]) -> dict[str, dict[str, Any]]:
    """The payloads, which hold a feed's own copy of the article where it has one."""
    query = select(tasks.c.key, tasks.c.payload).filter_by(scope=scope, kind="fetch")
    return {row[0]: row[1] for row in rows_among(connection, query, tasks.c.key, urls)}
