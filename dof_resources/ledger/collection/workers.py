"""The processes that hold leases, and the leases on hosts and browsers."""

import os
import socket
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import uuid4

import psutil
from sqlalchemy import Boolean, Column, Connection, Double, Table, Text, delete, select, update

from dof_resources.ledger.database import upsert
from dof_resources.ledger.schema import columns_of, metadata
from dof_resources.runtime.processes import is_running

LEASE_SECONDS = 60


@dataclass(frozen=True)
class Worker:
    id: str = field(default_factory=lambda: uuid4().hex)
    machine: str = field(default_factory=socket.gethostname)
    pid: int = field(default_factory=os.getpid)
    started: float = field(default_factory=lambda: psutil.Process().create_time())


workers = Table("workers", metadata, *columns_of(Worker, key=["id"]), Column("alive_until", Double, nullable=False))
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("worker", Text, index=True),
    Column("wanted", Boolean, nullable=False),
    Column("free_at", Double, nullable=False),
)


def beat(connection: Connection, worker: Worker) -> None:
    """Renew all that the worker holds, and strike off those that have died or gone silent."""
    now = time.time()
    upsert(connection, workers, [vars(worker) | {"alive_until": now + LEASE_SECONDS}])
    for other in connection.execute(select(workers).where(workers.c.id != worker.id)).all():
        if other.alive_until < now or (other.machine == worker.machine and not is_running(other.pid, other.started)):
            retire(connection, other.id)


def retire(connection: Connection, worker_id: str) -> None:
    connection.execute(delete(workers).where(workers.c.id == worker_id))
    connection.execute(update(leases).where(leases.c.worker == worker_id).values(worker=None))


def take_leases(connection: Connection, worker: Worker, names: Sequence[str]) -> dict[str, float]:
    """Those that the worker now holds, each with the time from which it may be used. Holders of the rest are asked."""
    known = {row.name: row for row in connection.execute(select(leases).where(leases.c.name.in_(names)))}
    busy = {name for name, row in known.items() if row.worker not in {None, worker.id}}
    taken = {name: known[name].free_at if name in known else 0.0 for name in names if name not in busy}
    rows = [{"name": name, "worker": worker.id, "wanted": False, "free_at": at} for name, at in taken.items()]
    upsert(connection, leases, rows)
    if busy:
        connection.execute(update(leases).where(leases.c.name.in_(busy)).values(wanted=True))
    return taken


def take_one_lease(connection: Connection, worker: Worker, names: Sequence[str]) -> str | None:
    """Any one that nobody holds. Where there is none, the other holders are asked."""
    held = set(connection.scalars(select(leases.c.name).where(leases.c.name.in_(names), leases.c.worker.is_not(None))))
    if free := next((name for name in names if name not in held), None):
        take_leases(connection, worker, [free])
        return free
    connection.execute(update(leases).where(leases.c.name.in_(names), leases.c.worker != worker.id).values(wanted=True))
    return None


def give_back(connection: Connection, worker: Worker, free_at: Mapping[str, float]) -> None:
    held = connection.scalars(select(leases.c.name).where(leases.c.worker == worker.id)).all()
    rows = [{"name": n, "worker": None, "wanted": False, "free_at": free_at[n]} for n in held if n in free_at]
    upsert(connection, leases, rows)


def wanted_from(connection: Connection, worker: Worker) -> set[str]:
    return set(connection.scalars(select(leases.c.name).where(leases.c.worker == worker.id, leases.c.wanted)))
