"""Event ids, their aliases and members, and merges already worked out."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta

from sqlalchemy import Column, Connection, Date, Index, Integer, Table, Text, exists, func, select

from dof_core.stories.identity import Identity, KnownEvent
from dof_core.stories.republished import ReleasePage
from dof_resources.ledger.collection.inventory import links
from dof_resources.ledger.collection.pages import pages
from dof_resources.ledger.database import chunks, rows_among, upsert
from dof_resources.ledger.schema import PackedText, metadata

events = Table(
    "events",
    metadata,
    Column("event_id", Text, primary_key=True),
    Column("subject_id", Text, nullable=False),
    Column("serial", Integer, nullable=False, index=True),
    Column("anchor", Text, nullable=False),
    Column("alias_of", Text, nullable=False, index=True),
)
event_members = Table(
    "event_members",
    metadata,
    Column("url", Text, primary_key=True),
    Column("subject_id", Text, primary_key=True),
    Column("event_id", Text, nullable=False),
    Index(None, "event_id"),
)
merges = Table(
    "merges",
    metadata,
    Column("week", Date, primary_key=True),
    Column("subject_id", Text, primary_key=True),
    Column("input_key", Text, nullable=False),
    Column("stories", PackedText, nullable=False),
)


def members_of(connection: Connection, urls: Collection[str]) -> dict[str, dict[str, str]]:
    """For each subject, the stored event of each of these URLs."""
    members: dict[str, dict[str, str]] = defaultdict(dict)
    for url, subject_id, event_id in rows_among(connection, select(event_members), event_members.c.url, sorted(urls)):
        members[subject_id][url] = event_id
    return members


def told_releases(connection: Connection, subject_ids: Sequence[str]) -> dict[str, dict[str, ReleasePage]]:
    """For each subject, by URL, the pages of its newsroom that belong to an event."""
    is_member = exists().where(event_members.c.url == links.c.url, event_members.c.subject_id == links.c.subject_id)
    title, day = func.coalesce(func.nullif(pages.c.title, ""), links.c.title), func.coalesce(pages.c.day, links.c.day)
    query = select(*links.c["subject_id", "url", "address"], title, day, func.coalesce(pages.c.text_hash, ""))
    query = query.outerjoin(pages, pages.c.url == links.c.url).where(links.c.channel == "newsroom", is_member)
    told: dict[str, dict[str, ReleasePage]] = defaultdict(dict)
    for subject_id, url, *rest in rows_among(connection, query, links.c.subject_id, subject_ids):
        told[subject_id][url] = ReleasePage(url, *rest)
    return told


def families_of(connection: Connection, event_ids: Collection[str]) -> dict[str, dict[str, KnownEvent]]:
    """For each subject, these events with all that they were merged into or have absorbed."""
    known: dict[str, dict[str, KnownEvent]] = defaultdict(dict)
    asked: set[str] = {""}
    wanted = set(event_ids)
    while wanted := wanted - asked:
        asked |= wanted
        for some in chunks(sorted(wanted)):
            for row in connection.execute(
                select(events).where(events.c.event_id.in_(some) | events.c.alias_of.in_(some))
            ):
                known[row.subject_id][row.event_id] = KnownEvent(row.serial, row.event_id, row.anchor, row.alias_of)
                wanted |= {row.event_id, row.alias_of}
    return known


def relatives_of(connection: Connection, event_ids: Collection[str]) -> dict[str, KnownEvent]:
    return {key: event for family in families_of(connection, event_ids).values() for key, event in family.items()}


def aliases(connection: Connection) -> set[str]:
    return set(connection.scalars(select(events.c.event_id).where(events.c.alias_of > "")))


def next_serial(connection: Connection) -> int:
    return (connection.scalar(select(func.max(events.c.serial))) or 0) + 1


def store_identities(connection: Connection, changed: Sequence[tuple[str, Identity, Sequence[str]]]) -> None:
    """Each entry is a subject's id, one of its events, and that event's URLs."""
    rows, members = [], []
    for subject_id, identity, urls in changed:
        for event in (identity.event, *identity.aliases):
            alias_of = "" if event is identity.event else identity.event.event_id
            kept = {"event_id": event.event_id, "serial": event.serial, "anchor": event.anchor}
            rows.append(kept | {"subject_id": subject_id, "alias_of": alias_of})
        members += [{"url": url, "subject_id": subject_id, "event_id": identity.event.event_id} for url in urls]
    upsert(connection, events, rows)
    upsert(connection, event_members, members)


def stored_merges(connection: Connection, week: date, subject_ids: Sequence[str]) -> dict[str, str]:
    query = select(merges.c.input_key, merges.c.stories).where(merges.c.week == week)
    return {row.input_key: row.stories for row in rows_among(connection, query, merges.c.subject_id, subject_ids)}


def store_merges(connection: Connection, week: date, by_subject: Mapping[str, tuple[str, str]]) -> None:
    rows = [{"week": week, "subject_id": s, "input_key": key, "stories": v} for s, (key, v) in by_subject.items()]
    upsert(connection, merges, rows)


def merges_between(
    connection: Connection, subject_ids: Sequence[str], first: date, before: date
) -> dict[str, list[str]]:
    """Each subject's stored stories for each week in the range, the latest week first."""
    mondays = [before - timedelta(weeks=back) for back in range(1, (before - first).days // 7 + 1)]
    query = select(merges.c.subject_id, merges.c.stories).where(merges.c.week.in_(mondays))
    stored = defaultdict(list)
    for row in rows_among(connection, query.order_by(merges.c.week.desc()), merges.c.subject_id, subject_ids):
        stored[row.subject_id].append(row.stories)
    return stored
