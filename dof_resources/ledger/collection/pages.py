"""What became of each fetched address, and the Markdown that was read from it."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from sqlalchemy import Column, Connection, Index, Table, Text, select

from dof_core.collect.links import StoredPage
from dof_resources.ledger.collection.stamps import pack_stamps, unpack_stamps
from dof_resources.ledger.database import insert_for, insert_new, rows_among
from dof_resources.ledger.schema import PackedText, columns_of, metadata

pages = Table(
    "pages",
    metadata,
    *columns_of(StoredPage, key=["url"], without=["stamps"]),
    Column("stamps", Text, nullable=False),
    Index(None, "day"),
)

texts = Table(
    "texts",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("markdown", PackedText, nullable=False),
)


def save_pages(connection: Connection, read: Sequence[tuple[StoredPage, str]]) -> None:
    """Store pages with their Markdown. No failure replaces a fetched page, or a refusal, whose headline is reported."""
    by_hash = {page.text_hash: text for page, text in read if page.text_hash}
    insert_new(connection, texts, [{"hash": key, "markdown": text} for key, text in by_hash.items()])
    insert = insert_for(connection, pages)
    changes = {column.name: insert.excluded[column.name] for column in pages.c if not column.primary_key}
    is_no_loss = (pages.c.status == "pending") | (pages.c.status == "failed") | (insert.excluded.status == "fetched")
    is_no_loss |= insert.excluded.status == pages.c.status
    rows = {page.url: _row(page) for page, _ in read}
    connection.execute(
        insert.on_conflict_do_update(index_elements=[pages.c.url], set_=changes, where=is_no_loss), [*rows.values()]
    )


def read_pages(connection: Connection, urls: Iterable[str]) -> dict[str, StoredPage]:
    rows = rows_among(connection, select(pages), pages.c.url, sorted(set(urls)))
    return {row.url: StoredPage(**row._asdict() | {"stamps": unpack_stamps(row.stamps)}) for row in rows}


def read_texts(connection: Connection, text_hashes: Iterable[str]) -> dict[str, str]:
    return {
        row.hash: row.markdown for row in rows_among(connection, select(texts), texts.c.hash, sorted(set(text_hashes)))
    }


def _row(page: StoredPage) -> dict[str, object]:
    return {f.name: getattr(page, f.name) for f in fields(page)} | {"stamps": pack_stamps(page.stamps)}
