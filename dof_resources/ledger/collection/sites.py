"""What DOF remembers about sites: their newsrooms, their lists' last items, and whether they need Chrome."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from sqlalchemy import JSON, Column, Connection, Date, Table, Text, select

from dof_core.collect.newsrooms import Newsroom
from dof_resources.ledger.database import upsert
from dof_resources.ledger.schema import columns_of, metadata


@dataclass(frozen=True, slots=True)
class Trust:
    site: str
    """A listing's canonical URL, or the host of articles."""
    plain: bool
    """Plain HTTP gives what Chrome gives."""
    links: int = 0


@dataclass(frozen=True, slots=True)
class FeedRead:
    url: str
    items: list[str]
    unbroken_since: date | None
    """The day from which its reads, taken together, have missed nothing."""
    newest: date | None = None


site_trust = Table("site_trust", metadata, *columns_of(Trust, key=["site"]))
feed_reads = Table("feed_reads", metadata, *columns_of(FeedRead, key=["url"]))
newsrooms = Table(
    "newsrooms",
    metadata,
    Column("key", Text, primary_key=True),
    Column("rooms", JSON, nullable=False),
    Column("found_on", Date, nullable=False),
)


def read_newsrooms(connection: Connection, key: str) -> tuple[list[Newsroom], date] | None:
    row = connection.execute(select(newsrooms).where(newsrooms.c.key == key)).first()
    if row is None:
        return None
    return [Newsroom(**room | {"feeds": tuple(room["feeds"])}) for room in row.rooms], row.found_on


def save_newsrooms(connection: Connection, key: str, rooms: Sequence[Newsroom], found_on: date) -> None:
    upsert(connection, newsrooms, [{"key": key, "rooms": [asdict(room) for room in rooms], "found_on": found_on}])


def read_feed_reads(connection: Connection, urls: Sequence[str]) -> dict[str, FeedRead]:
    return {row.url: FeedRead(*row) for row in connection.execute(select(feed_reads).where(feed_reads.c.url.in_(urls)))}


def save_feed_reads(connection: Connection, reads: Sequence[FeedRead]) -> None:
    upsert(connection, feed_reads, [asdict(read) for read in reads])


def read_trust(connection: Connection, sites: Sequence[str]) -> dict[str, Trust]:
    return {row.site: Trust(*row) for row in connection.execute(select(site_trust).where(site_trust.c.site.in_(sites)))}


def save_trust(connection: Connection, earned: Sequence[Trust]) -> None:
    upsert(connection, site_trust, [asdict(trust) for trust in earned])
