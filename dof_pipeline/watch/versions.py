"""A page's stored versions, in the form that the rules take."""

from collections.abc import Sequence
from datetime import date
from typing import TypeVar

from sqlalchemy import Connection

from dof_core.model.hits import Failed
from dof_core.watch.content import Content
from dof_core.watch.events import WatchedPage
from dof_core.watch.history import BELIEVED, MAX_EARLIER, Version
from dof_core.watch.reader import read_version
from dof_resources.ledger.watch.snapshots import Snapshot, Stored, history_of, read_stored

Past = TypeVar("Past", Snapshot, Version)


def content_of(page: WatchedPage, stored: Stored) -> Content:
    """By today's readers, where the bytes are at hand."""
    if stored.body is None:
        return stored.content
    content = read_version(page, stored.body, stored.content_type)
    return stored.content if isinstance(content, Failed) else content


def recent_versions(connection: Connection, page: WatchedPage) -> tuple[list[Version], list[tuple[date, int]]]:
    """What `assess` needs to know of a page's past."""
    history = history_of(connection, page)
    versions = [Version(s.day, content_of(page, read_stored(connection, s.id)), s.standing) for s in needed_of(history)]
    return versions, [(snapshot.day, snapshot.jobs_added) for snapshot in history]


def needed_of(history: Sequence[Past]) -> list[Past]:
    """The latest versions, and the last believed one even if it is older."""
    believed = last_believed(history)
    first = len(history) - MAX_EARLIER
    return [version for place, version in enumerate(history) if place >= first or version is believed]


def last_believed(history: Sequence[Past]) -> Past | None:
    return next((version for version in reversed(history) if version.standing in BELIEVED), None)
