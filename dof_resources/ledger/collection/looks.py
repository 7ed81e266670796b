"""What the queue and the inventory say about how well sources saw."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, func, select

from dof_core.collect.coverage import Look
from dof_core.model.week import monday_of
from dof_resources.ledger.collection.inventory import links
from dof_resources.ledger.collection.pages import pages
from dof_resources.ledger.collection.queue import tasks


def looks_of(connection: Connection, week: date) -> tuple[list[Look], list[Look]]:
    """The looks of the week's own collection, and those of its daily jobs and polls that left a warning."""
    query = select(*tasks.c["source", "subject_ids", "failure", "reason", "warning", "state"]).where(
        tasks.c.source != ""
    )
    query = query.order_by(tasks.c.scope, tasks.c.kind, tasks.c.key)
    days = tasks.c.scope > week.isoformat(), tasks.c.scope < (week + timedelta(weeks=1)).isoformat()
    weekly = connection.execute(query.where(tasks.c.scope == week.isoformat())).all()
    daily = connection.execute(query.where(*days, tasks.c.warning != "")).all()
    return [_look(row) for row in weekly], [_look(row) for row in daily]


def yields_between(connection: Connection, first: date, last: date) -> dict[tuple[str, str], dict[date, set[str]]]:
    """For each subject and source, the links that it kept, by the Monday of their week."""
    query = select(links.c.subject_id, links.c.source, links.c.url, func.coalesce(links.c.day, pages.c.day))
    query = query.outerjoin(pages, pages.c.url == links.c.url).where(links.c.state != "dropped")
    by_page = links.c.url.in_(select(pages.c.url).where(pages.c.day.between(first, last)))
    found: dict[tuple[str, str], dict[date, set[str]]] = defaultdict(lambda: defaultdict(set))
    for dated in (links.c.day.between(first, last), by_page):
        for subject_id, source, url, day in connection.execute(query.where(dated)):
            found[subject_id, source][monday_of(day)].add(url)
    return found


def _look(row: Any) -> Look:
    if row.state in {"open", "leased"}:
        return Look(row.source, tuple(row.subject_ids), "network", "the search has not ended", row.warning)
    return Look(row.source, tuple(row.subject_ids), row.failure, row.reason, row.warning)
