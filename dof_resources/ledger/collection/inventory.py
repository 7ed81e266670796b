"""Every link ever found, and the weeks that hold it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from datetime import date
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Date,
    Index,
    Select,
    Table,
    Text,
    and_,
    bindparam,
    case,
    exists,
    func,
    or_,
    select,
    update,
)

from dof_core.collect.links import Link, Span, seen_again
from dof_core.collect.releases import KnownRelease, address_of
from dof_core.collect.tasks import Found
from dof_core.model.hits import Hit
from dof_core.model.urls import canonical_url
from dof_core.model.week import monday_of
from dof_core.reading.dates.ladder import choose_date
from dof_resources.ledger.collection.pages import pages
from dof_resources.ledger.collection.stamps import pack_stamps, unpack_stamps
from dof_resources.ledger.database import chunks, insert_new, rows_among, upsert
from dof_resources.ledger.schema import CleanText, metadata

Key = tuple[str, str]
"""A subject's id and a canonical URL."""

links = Table(
    "links",
    metadata,
    Column("url", CleanText, primary_key=True),
    Column("subject_id", Text, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("reason", CleanText, nullable=False),
    Column("official", Boolean, nullable=False),
    Column("link", CleanText, nullable=False),
    Column("title", CleanText, nullable=False),
    Column("snippet", CleanText, nullable=False),
    Column("outlet", CleanText, nullable=False),
    Column("issuer", CleanText, nullable=False),
    Column("stamps", Text, nullable=False),
    Column("day", Date),
    Column("found_on", Date, nullable=False),
    Column("found_in", Date, nullable=False),
    Column("settled_in", Date),
    Column("address", CleanText, nullable=False, server_default="", index=True),
    Index(None, "subject_id", "day", "found_in"),
    Index(None, "day", "found_in"),
    Index(None, "settled_in", "day"),
)

week_links = Table(
    "week_links",
    metadata,
    Column("week", Date, primary_key=True),
    Column("url", CleanText, primary_key=True, index=True),
    Column("subject_id", Text, primary_key=True),
    Column("sealed", Boolean, nullable=False, default=False),
    Column("dealt_with", Boolean, nullable=False, default=False),
)


def add_links(connection: Connection, seen: Sequence[Link], week: date | None, timezone: str) -> None:
    """Merge links into the inventory. Those that a `week`'s discovery sighted belong to that week."""
    known = _read(connection, [link.url for link in seen])
    settled = {_key(link): link.settled_in for link in known if link.settled_in}
    stored = {(*_key(link), link.found.source): link for link in known}
    merged: dict[tuple[str, str, str], Link] = {}
    for link in seen:
        key = link.found.subject_id, link.url, link.found.source
        earlier = merged.get(key) or stored.get(key)
        merged[key] = seen_again(earlier, link, timezone) if earlier else link
    changed = [link for key, link in merged.items() if link != stored.get(key)]
    upsert(connection, links, [_row(link) | {"settled_in": settled.get(_key(link))} for link in changed])
    if week:
        sighted = {_key(link) for link in seen}
        insert_new(connection, week_links, [{"week": week, "subject_id": s, "url": url} for s, url in sighted])


def links_between(connection: Connection, subject_id: str, first: date, last: date) -> list[Link]:
    """A subject's links that are dated in these days, or undated and found in their weeks."""
    undated = and_(links.c.day.is_(None), links.c.found_in.between(monday_of(first), last))
    mine = links.c.subject_id == subject_id
    query = select(links).where(or_(and_(mine, links.c.day.between(first, last)), and_(mine, undated)))
    return sorted(map(_link, connection.execute(query)), key=lambda link: (link.url, link.found.source))


def links_to(connection: Connection, url: str) -> list[Link]:
    """Of every release that is, or first was, at this address."""
    found = map(_link, connection.execute(select(links).where(_is_at(url))))
    return sorted(found, key=lambda link: (_key(link), link.found.source))


def releases_at(connection: Connection, subject_id: str, addresses: Set[str]) -> list[KnownRelease]:
    """A newsroom's releases that are at these addresses, or have their keys from them."""
    return [
        KnownRelease(*row)
        for column in (links.c.address, links.c.url)
        for row in rows_among(connection, _releases(subject_id), column, sorted(addresses))
    ]


def releases_titled(connection: Connection, subject_id: str, titles: Set[str]) -> list[KnownRelease]:
    return [KnownRelease(*row) for row in rows_among(connection, _releases(subject_id), links.c.title, sorted(titles))]


def weeks_holding(connection: Connection, url: str) -> list[date]:
    held = select(week_links.c.week).where(
        week_links.c.url.in_(select(links.c.url).where(_is_at(url))), week_links.c.sealed
    )
    return sorted(set(connection.scalars(held)))


def keys_of_week(connection: Connection, week: date, span: Span) -> set[Key]:
    """What the week's discovery sighted, what is dated in its span, and what earlier reports missed."""
    sighted = connection.execute(select(week_links.c.subject_id, week_links.c.url).where(week_links.c.week == week))
    return {(subject_id, url) for subject_id, url in sighted} | _due(connection, week, span)


def unread_among(connection: Connection, keys: Set[Key], readers: Sequence[str]) -> set[Key]:
    """Those that are wanted, and whose page none of these readers has read."""
    is_read = exists().where(pages.c.url == links.c.url, pages.c.status == "fetched", pages.c.reader.in_(readers))
    query = select(links.c.subject_id, links.c.url).where(links.c.state == "wanted", ~is_read)
    rows = rows_among(connection, query, links.c.url, sorted({url for _, url in keys}))
    return {(subject_id, url) for subject_id, url in rows} & keys


def links_at(connection: Connection, keys: Set[Key]) -> dict[Key, list[Link]]:
    grouped = defaultdict(list)
    for link in _read(connection, [url for _, url in keys]):
        if _key(link) in keys:
            grouped[_key(link)].append(link)
    return grouped


def seal(connection: Connection, week: date, span: Span, subject_ids: Set[str]) -> None:
    """Fix the links that the week has to account for: all that its discovery sighted, and its subjects' other ones."""
    due = [key for key in _due(connection, week, span) if key[0] in subject_ids]
    insert_new(connection, week_links, [{"week": week, "subject_id": s, "url": url} for s, url in due])
    connection.execute(update(week_links).where(week_links.c.week == week).values(sealed=True, dealt_with=True))


def leave_open(connection: Connection, week: date, keys: Iterable[Key]) -> None:
    """Mark sealed links that the week's report will not settle."""
    upsert(connection, week_links, [{"week": week, "subject_id": s, "url": u, "dealt_with": False} for s, u in keys])


def week_keys(connection: Connection, week: date) -> set[Key]:
    sealed = select(week_links.c.subject_id, week_links.c.url).where(week_links.c.week == week, week_links.c.sealed)
    return {(subject_id, url) for subject_id, url in connection.execute(sealed).all()}


def settle(connection: Connection, week: date, keys: Iterable[Key]) -> None:
    """Record the first report that dealt with these links. Those that it left pending or skipped stay open."""
    same_link = week_links.c.url == links.c.url, week_links.c.subject_id == links.c.subject_id
    left_open = exists().where(week_links.c.week == week, *same_link, ~week_links.c.dealt_with)
    this = links.c.url == bindparam("key"), links.c.subject_id == bindparam("subject")
    statement = update(links).where(*this, links.c.settled_in.is_(None), ~left_open).values(settled_in=week)
    for some in chunks(list(keys)):
        connection.execute(statement, [{"subject": subject_id, "key": url} for subject_id, url in some])


def _is_at(url: str) -> ColumnElement[bool]:
    return or_(links.c.url == canonical_url(url), links.c.address == address_of(url))


def _releases(subject_id: str) -> Select[*tuple[Any, ...]]:
    query = select(*links.c["url", "address", "title"], func.coalesce(links.c.day, pages.c.day), links.c.found_on)
    query = query.outerjoin(pages, pages.c.url == links.c.url)
    return query.where(links.c.subject_id == subject_id, links.c.channel == "newsroom")


def _due(connection: Connection, week: date, span: Span) -> set[Key]:
    conditions = (
        links.c.day.between(span.first, span.last),
        links.c.url.in_(select(pages.c.url).where(pages.c.day.between(span.first, span.last))),
        and_(links.c.day.is_(None), links.c.found_in == week),
    )
    found = (connection.execute(select(links.c.subject_id, links.c.url).where(one)).all() for one in conditions)
    return {(subject_id, url) for rows in found for subject_id, url in rows} | _missed(connection, week, span)


def _missed(connection: Connection, week: date, span: Span) -> set[Key]:
    if not span.reported:
        return set()
    # A link with no date anywhere comes back while its page is awaited, and otherwise only within the span.
    awaited = and_(links.c.state == "wanted", func.coalesce(pages.c.status, "pending") == "pending")
    found_in = case((or_(awaited, links.c.found_in >= span.first), links.c.found_in))
    query = select(links.c.subject_id, links.c.url, func.coalesce(links.c.day, pages.c.day, found_in), pages.c.day)
    query = query.outerjoin(pages, pages.c.url == links.c.url).where(links.c.settled_in.is_(None))
    return {
        (subject_id, url)
        for dated in (links.c.day.is_(None), links.c.day.between(min(span.reported)[0], week))
        for subject_id, url, *days in connection.execute(query.where(dated))
        if any(day and (monday_of(day), subject_id) in span.reported for day in days)
    }


def _read(connection: Connection, urls: Iterable[str]) -> list[Link]:
    return [_link(row) for row in rows_among(connection, select(links), links.c.url, sorted(set(urls)))]


def _key(link: Link) -> Key:
    return link.found.subject_id, link.url


def _link(row: Any) -> Link:
    (
        url,
        subject_id,
        source,
        channel,
        state,
        reason,
        official,
        link,
        title,
        snippet,
        outlet,
        issuer,
        packed,
        *days,
        _,
    ) = row
    stamps = unpack_stamps(packed)
    hit = Hit(
        link,
        title,
        choose_date(stamps, seen_on=None),
        snippet,
        outlet,
        issuer,
        key=url if channel == "newsroom" else "",
    )
    return Link(url, Found(subject_id, source, channel, hit, state, reason, official), stamps, *days)


def _row(link: Link) -> dict[str, Any]:
    return (
        {name: getattr(link, name) for name in ("url", "day", "found_on", "found_in")}
        | {
            name: getattr(link.found, name)
            for name in ("subject_id", "source", "channel", "state", "reason", "official")
        }
        | {name: getattr(link.found.hit, name) for name in ("title", "snippet", "outlet", "issuer")}
        | {"link": link.found.hit.url, "address": address_of(link.found.hit.url), "stamps": pack_stamps(link.stamps)}
    )
