"""What the queue and the inventory say about how well sources saw."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from dof_core.collect.coverage import TaskOutcome
from dof_core.collect.tasks import Task
from dof_core.model.week import monday_of
from dof_resources.ledger.collection.inventory import links
from dof_resources.ledger.collection.pages import pages
from dof_resources.ledger.collection.queue import tasks


def outcomes_of(connection: Connection, week: date) -> tuple[list[TaskOutcome], list[TaskOutcome]]:
    """The outcomes of the week's own collection, and those of its daily jobs and polls that left a warning."""
    query = select(*tasks.c["source", "subject_ids", "failure", "reason", "warning", "state", "evidence"]).where(
        tasks.c.source != ""
    )
    query = query.order_by(tasks.c.scope, tasks.c.kind, tasks.c.key)
    days = tasks.c.scope > week.isoformat(), tasks.c.scope < (week + timedelta(weeks=1)).isoformat()
    weekly = connection.execute(query.where(tasks.c.scope == week.isoformat())).all()
    daily = connection.execute(query.where(*days, tasks.c.warning != "")).all()
    return [_outcome(row) for row in weekly], [_outcome(row) for row in daily]


def save_evidence(connection: Connection, shown: Sequence[tuple[str, Task, Sequence[str]]]) -> None:
    """Each entry is a scope, one of its tasks, and what that task saw."""
    this = (
        tasks.c.scope == bindparam("its_scope"),
        tasks.c.kind == bindparam("its_kind"),
        tasks.c.key == bindparam("its_key"),
    )
    rows = [
        {"its_scope": s, "its_kind": task.kind, "its_key": task.key, "evidence": list(lines)}
        for s, task, lines in shown
    ]
    connection.execute(update(tasks).where(*this), rows)


def problems_in(connection: Connection, scope: str) -> list[tuple[dict[str, Any], str]]:
    """The payload of each of a job's planned tasks, and why it saw nothing if it did not."""
    rows = connection.execute(select(tasks).where(tasks.c.scope == scope, tasks.c.planned).order_by(tasks.c.id))
    return [(row.payload, ended.reason if (ended := _outcome(row)).failure else "") for row in rows]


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


def _outcome(row: Any) -> TaskOutcome:
    if row.state in {"open", "leased"}:
        return TaskOutcome(row.source, tuple(row.subject_ids), "network", "the search has not ended", row.warning)
    return TaskOutcome(row.source, tuple(row.subject_ids), row.failure, row.reason, row.warning, tuple(row.evidence))
