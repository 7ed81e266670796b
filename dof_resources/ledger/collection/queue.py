"""The persistent queue. Its writers hold `QUEUE_LOCK`, which makes each claim atomic."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    Select,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    delete,
    exists,
    func,
    literal,
    select,
    update,
)

from dof_core.collect.tasks import FETCH, LOOK, Done, Task
from dof_core.model.hits import Failed
from dof_core.model.retry import RetryPolicy
from dof_resources.ledger.collection.workers import Worker, workers
from dof_resources.ledger.database import execute_among, insert_new, upsert
from dof_resources.ledger.schema import CleanText, columns_of, metadata

QUEUE_LOCK = "collect"
EVERY_LANE = "*"
NARROW = 3
"""A host's fetches at a time while other hosts have work, since each further connection costs a TLS handshake."""
PAUSED = "Collection is paused. `dof resume` lets it go on."

tasks = Table(
    "tasks",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("scope", Text, nullable=False),
    *columns_of(Task, without=["retry_later"]),
    Column("patient", Boolean, nullable=False),
    Column("planned", Boolean, nullable=False),
    Column("archive", Text, nullable=False),
    Column("state", Text, nullable=False, default="open"),
    Column("worker", Text),
    Column("attempts", Integer, nullable=False, default=0),
    Column("not_before", Double, nullable=False, default=0),
    Column("ended_at", Double, nullable=False, default=0),
    Column("failure", Text, nullable=False, default=""),
    Column("reason", CleanText, nullable=False, default=""),
    Column("warning", CleanText, nullable=False, default=""),
    Column("evidence", JSON, nullable=False, server_default="[]"),
    UniqueConstraint("scope", "kind", "key"),
    Index(None, "scope", "state", "id", "phase", "not_before", "lane", "width"),
    Index(None, "scope", "state", "phase"),
    Index(None, "key", "phase"),
)
"""States: open, leased, done, again (done, but worth repeating) and failed."""

pauses = Table(
    "pauses",
    metadata,
    Column("lane", CleanText, primary_key=True),
    Column("until", Double, nullable=False),
    Column("strikes", Integer, nullable=False),
)

_COLUMNS = {field.name: field.name for field in fields(Task)} | {"retry_later": "patient"}
"""The column of each of a task's fields."""
_UNFINISHED = tasks.c.state.in_(["open", "leased"])
_REOPENED = {"state": "open", "worker": None, "attempts": 0, "not_before": 0}


@dataclass(frozen=True, slots=True)
class ClaimedTask:
    id: int
    attempts: int
    task: Task


@dataclass(frozen=True, slots=True)
class TaskCounts:
    """How far a run's tasks are."""

    unfinished: int
    done: int
    failed: int


def add(
    connection: Connection,
    scope: str,
    new: Sequence[Task],
    *,
    planned: bool = False,
    archive: str = "",
    found_by: str | None = None,
) -> None:
    """Queue those that the scope does not hold yet. The worker that found them has the first pick."""
    common = {"scope": scope, "planned": planned, "archive": archive, "worker": found_by}
    insert_new(
        connection, tasks, [{column: getattr(task, name) for name, column in _COLUMNS.items()} | common for task in new]
    )


def plan(connection: Connection, scope: str, wanted: Sequence[Task], *, stale_before: float, archive: str = "") -> None:
    """Make the scope hold these tasks. What failed, or ended before `stale_before`, is to be done again."""
    columns = ("id", "kind", "key", "subject_ids", "phase", "planned", "archive", "state", "ended_at")
    held = connection.execute(select(*tasks.c[columns]).where(tasks.c.scope == scope, tasks.c.phase != FETCH)).all()
    keys = {(task.kind, task.key) for task in wanted}
    gone = {r.id for r in held if r.archive != archive or (r.planned and (r.kind, r.key) not in keys)}
    kept = [row for row in held if row.id not in gone]
    ended = [row for row in kept if row.state not in {"open", "leased"}]
    repeated = [row for row in ended if row.state != "done" or row.ended_at < stale_before]
    known = {(row.kind, row.key) for row in kept}
    new = [task for task in wanted if (task.kind, task.key) not in known]

    # A later phase works on what the earlier ones found, so it is repeated with them.
    earliest: dict[str, int] = {}
    work: list[Any] = [*repeated, *new]
    for task in sorted(work, key=lambda task: -task.phase):
        earliest |= dict.fromkeys(task.subject_ids or [""], task.phase)
    for row in ended:
        concerned = [*row.subject_ids, ""] if row.subject_ids else earliest
        if any(earliest.get(subject_id, row.phase) < row.phase for subject_id in concerned):
            repeated.append(row)

    execute_among(connection, delete(tasks), tasks.c.id, sorted(gone))
    execute_among(connection, update(tasks).values(_REOPENED), tasks.c.id, [row.id for row in repeated])
    add(connection, scope, new, planned=True, archive=archive)


def claim(
    connection: Connection, scope: str, worker: Worker, count: int, running: Mapping[str, int], *, fetch_only: bool
) -> list[ClaimedTask]:
    """Lease up to `count` tasks, given how many of each lane the worker is `running`."""
    now, in_scope = time.time(), tasks.c.scope == scope
    orphaned = in_scope, tasks.c.state == "leased", tasks.c.worker.not_in(select(workers.c.id))
    connection.execute(update(tasks).where(*orphaned).values(state="open", worker=None))
    closed = set(connection.scalars(select(pauses.c.lane).where(pauses.c.until > now)))
    if EVERY_LANE in closed:
        return []
    # A lane stays with one worker while that has tasks of it in hand, so its width holds and its host's lease rests.
    elsewhere = in_scope, tasks.c.state == "leased", tasks.c.worker != worker.id, tasks.c.lane != ""
    closed.update(connection.scalars(select(tasks.c.lane).where(*elsewhere).distinct()))
    earliest = select(func.min(tasks.c.phase)).where(in_scope, _UNFINISHED, tasks.c.phase > FETCH)
    phase = FETCH if fetch_only else connection.scalar(earliest) or FETCH
    ready = select(tasks.c.id, tasks.c.lane).where(in_scope, tasks.c.state == "open", tasks.c.not_before <= now)
    load, ids = Counter(running), dict[int, None]()
    for query, is_newest_first in _claim_queries(ready, worker, phase):
        full, query = set(closed), query.order_by(tasks.c.id.desc() if is_newest_first else tasks.c.id).limit(500)
        unseen = query
        while len(ids) < count and (rows := connection.execute(unseen.where(tasks.c.lane.not_in(full))).all()):
            for last, lane, width in rows:
                if lane and load[lane] >= width:
                    full.add(lane)
                elif len(ids) < count and last not in ids:
                    load[lane] += 1
                    ids[last] = None
            unseen = query.where(tasks.c.id < last if is_newest_first else tasks.c.id > last)
    if not ids:
        return []
    # Weeks that run side by side want many of the same pages. Whoever comes second waits, and finds them stored.
    twin = tasks.alias()
    same_page = twin.c.key == tasks.c.key, twin.c.phase == FETCH, twin.c.scope != scope
    is_under_way = exists().where(*same_page, twin.c.state == "leased", twin.c.worker.in_(select(workers.c.id)))
    lease = update(tasks).where(tasks.c.id.in_(ids), ~is_under_way)
    lease = lease.values(state="leased", worker=worker.id).returning(tasks)
    leased = sorted(connection.execute(lease).mappings(), key=lambda row: row["id"])
    return [ClaimedTask(row["id"], row["attempts"], _task_of(row)) for row in leased]


def finish(connection: Connection, results: Sequence[tuple[ClaimedTask, Done | Failed]]) -> None:
    """Record how tasks ended. A fetch leaves no row here: its result is its page's."""
    if fetches := [claimed.id for claimed, _ in results if claimed.task.phase == FETCH]:
        connection.execute(delete(tasks).where(tasks.c.id.in_(fetches)))
    looks = [(claimed, result) for claimed, result in results if claimed.task.phase != FETCH]
    if looks:
        kept_warning = func.coalesce(func.nullif(bindparam("warned", type_=CleanText), ""), tasks.c.warning)
        ending = update(tasks).where(tasks.c.id == bindparam("task")).values(warning=kept_warning)
        connection.execute(ending, [{"task": claimed.id} | _ending(result) for claimed, result in looks])
    if served := {claimed.task.lane for claimed, result in looks if isinstance(result, Done)}:
        connection.execute(delete(pauses).where(pauses.c.lane.in_(served), pauses.c.until < time.time()))


def retry_later(connection: Connection, claimed: ClaimedTask, seconds: float, warning: str = "") -> None:
    later = {"state": "open", "attempts": claimed.attempts + 1, "not_before": time.time() + seconds}
    connection.execute(
        update(tasks).where(tasks.c.id == claimed.id).values(later | ({"warning": warning} if warning else {}))
    )


def pause_lane(connection: Connection, scope: str, claimed: ClaimedTask, limit: Failed, policy: RetryPolicy) -> float:
    """Pause a rate-limited lane for the next of its waits, and give that. After the last, fail its open tasks."""
    now, lane = time.time(), claimed.task.lane
    last = connection.execute(select(pauses).where(pauses.c.lane == lane)).first()
    connection.execute(update(tasks).where(tasks.c.id == claimed.id).values(state="open"))
    if last and last.until > now:
        return 0
    strikes = last.strikes if last else 0
    if (wait := policy.wait(strikes + 1, limit.retry_after)) is None:
        waiting = tasks.c.scope == scope, tasks.c.state == "open", tasks.c.lane == lane
        ending = {"state": "failed", "failure": limit.kind, "reason": limit.reason, "ended_at": now}
        connection.execute(update(tasks).where(*waiting).values(ending))
        connection.execute(delete(pauses).where(pauses.c.lane == lane))
        return 0
    upsert(connection, pauses, [{"lane": lane, "until": now + wait, "strikes": strikes + 1}])
    return wait


def rest_lane(connection: Connection, lane: str, seconds: float) -> None:
    """Have every process leave a service alone for a while."""
    until = time.time() + max(seconds, rest_left(connection, lane))
    upsert(connection, pauses, [{"lane": lane, "until": until, "strikes": 0}])


def rest_left(connection: Connection, lane: str) -> float:
    until: float = connection.scalar(select(pauses.c.until).where(pauses.c.lane == lane)) or 0
    return max(0, until - time.time())


def set_paused(connection: Connection, paused: bool) -> None:
    """Stop or resume all collection. Tasks under way still end."""
    upsert(connection, pauses, [{"lane": EVERY_LANE, "until": 1e18 if paused else 0, "strikes": 0}])


def is_paused(connection: Connection) -> bool:
    return bool(connection.scalar(select(pauses.c.until).where(pauses.c.lane == EVERY_LANE)))


def standing(connection: Connection, scope: str, *, fetch_only: bool = False) -> TaskCounts:
    query = select(tasks.c.state, func.count()).where(tasks.c.scope == scope).group_by(tasks.c.state)
    if fetch_only:
        query = query.where(tasks.c.phase == FETCH)
    count = Counter({row[0]: row[1] for row in connection.execute(query)})
    return TaskCounts(count["open"] + count["leased"], count["done"] + count["again"], count["failed"])


def reasons_starting(connection: Connection, week_key: str, opening: str) -> list[str]:
    """Of the tasks of the week's own collection, its daily jobs and its polls."""
    matches = tasks.c.scope.startswith(week_key), tasks.c.reason.startswith(opening)
    return list(connection.scalars(select(tasks.c.reason).where(*matches).order_by(tasks.c.id)))


def is_mostly_unseen(connection: Connection, scope: str) -> bool:
    """Whether most of the hosts and sources that the scope looks at have yet to answer."""
    lanes = select(func.count(tasks.c.lane.distinct())).where(tasks.c.scope == scope, tasks.c.source != "")
    seen = lanes.where(tasks.c.state.in_(["done", "again"]))
    return 2 * connection.execute(seen).scalar_one() < connection.execute(lanes).scalar_one()


def _claim_queries(
    ready: Select[Any, Any], worker: Worker, phase: int
) -> Iterator[tuple[Select[*tuple[Any, ...]], bool]]:
    """The queries for tasks and their lanes' widths, in the order of choice, and whether the newest come first."""
    looks = ready.add_columns(tasks.c.width).where(tasks.c.phase == phase)
    if phase == LOOK:
        yield looks, False
    # A slow site's links are found last and take longest. A worker has the robots.txt of the sites that it crawled.
    fetches, is_own = ready.where(tasks.c.phase == FETCH), func.coalesce(tasks.c.worker, worker.id) == worker.id
    for whose, width in ((is_own, literal(NARROW)), (is_own, tasks.c.width), (~is_own, tasks.c.width)):
        yield fetches.add_columns(width).where(whose), True
    # Later phases read the pages that are queued, and would fetch them outside their lanes.
    if phase > LOOK:
        yield looks, False


def _task_of(row: Mapping[Any, Any]) -> Task:
    values: dict[str, Any] = {name: row[column] for name, column in _COLUMNS.items()}
    values["subject_ids"] = tuple(row["subject_ids"])
    return Task(**values)


def _ending(result: Done | Failed) -> dict[str, Any]:
    ended = {"ended_at": time.time()}
    if isinstance(result, Failed):
        return ended | {"state": "failed", "failure": result.kind, "reason": result.reason, "warned": ""}
    state = "again" if result.again else "done"
    return ended | {"state": state, "failure": "", "reason": result.partial, "warned": result.warning}
