"""Which pages are watched, where each stands, and the days on which each was looked at."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from sqlalchemy import Column, Connection, Date, Table, Text, select

from dof_core.model.surfaces import Surface
from dof_core.model.week import monday_of
from dof_core.watch.events import WatchedPage
from dof_resources.ledger.database import insert_for, rows_among, upsert
from dof_resources.ledger.schema import columns_of, metadata

_EVERY_DAY = 0b1111111


@dataclass(frozen=True, slots=True, kw_only=True)
class Watch:
    """A watched page, with what is needed to tell at a glance that it has not changed."""

    subject_id: str
    url: str
    surface: Surface
    active: bool = True
    found_for: str | None = None
    """The website on which it was found; nothing for a page that the user listed."""
    rendered: bool = False
    """It is read through Chrome."""
    etag: str = ""
    modified: str = ""
    fingerprint: str = ""
    meaning: str = ""
    doubt: str = ""
    """Why its latest version is not believed."""
    settles_on: date | None = None
    missing: bool = False

    @property
    def page(self) -> WatchedPage:
        return WatchedPage(self.subject_id, self.url, self.surface)


@dataclass(frozen=True, slots=True)
class WeekOfLooks:
    """`looked` and `failed` have a bit for each day, Monday lowest."""

    week: date
    subject_id: str
    url: str
    surface: str
    looked: int
    failed: int
    reason: str


watched_pages = Table("watched_pages", metadata, *columns_of(Watch, key=["subject_id", "url"]))
page_looks = Table("page_looks", metadata, *columns_of(WeekOfLooks, key=["week", "subject_id", "url"]))
watched_sites = Table(
    "watched_sites",
    metadata,
    Column("subject_id", Text, primary_key=True),
    Column("asked", Text, nullable=False),
    Column("searched_on", Date, nullable=False),
)


def read_watches(connection: Connection, subject_ids: Collection[str]) -> list[Watch]:
    query = select(watched_pages).order_by(watched_pages.c.subject_id, watched_pages.c.url)
    rows = rows_among(connection, query, watched_pages.c.subject_id, sorted(set(subject_ids)))
    return [Watch(**row._mapping) for row in rows]


def save_watches(connection: Connection, watches: Sequence[Watch]) -> None:
    upsert(connection, watched_pages, [asdict(watch) for watch in watches])


def site_searches(connection: Connection) -> dict[str, tuple[str, date]]:
    """For each account, a key of what its site was last searched for, and the day."""
    return {row.subject_id: (row.asked, row.searched_on) for row in connection.execute(select(watched_sites))}


def save_site_searches(connection: Connection, searches: Sequence[tuple[str, str, date]]) -> None:
    upsert(connection, watched_sites, [dict(zip(watched_sites.c.keys(), row, strict=True)) for row in searches])


def record_looks(connection: Connection, looks: Sequence[tuple[WatchedPage, date, str]]) -> None:
    """Each look has the reason why it failed, or nothing. A later look replaces that of the same day."""
    rows = {
        (page.subject_id, page.url): asdict(page)
        | {"week": monday_of(day), "looked": 1 << day.weekday(), "failed": bool(why) << day.weekday(), "reason": why}
        for page, day, why in looks
    }
    insert = insert_for(connection, page_looks)
    old, new = page_looks.c, insert.excluded
    changes = {
        "looked": old.looked.bitwise_or(new.looked),
        "failed": old.failed.bitwise_and(_EVERY_DAY - new.looked).bitwise_or(new.failed),
        "reason": new.reason,
    }
    merging = insert.on_conflict_do_update(index_elements=list(page_looks.primary_key), set_=changes)
    connection.execute(merging, list(rows.values()))


def looks_of_week(connection: Connection, monday: date) -> list[WeekOfLooks]:
    return [WeekOfLooks(*row) for row in connection.execute(select(page_looks).where(page_looks.c.week == monday))]


def last_look(connection: Connection) -> date | None:
    looks = page_looks.c
    row = connection.execute(
        select(looks.week, looks.looked).order_by(looks.week.desc(), looks.looked.desc()).limit(1)
    ).first()
    return row.week + timedelta(row.looked.bit_length() - 1) if row else None


def looked_at_since(connection: Connection, day: date) -> set[str]:
    """The accounts of which a page was looked at on this day or later."""
    week, looks = monday_of(day), page_looks.c
    is_since = (looks.week > week) | ((looks.week == week) & (looks.looked >= 1 << day.weekday()))
    return set(connection.scalars(select(looks.subject_id).where(is_since).distinct()))
