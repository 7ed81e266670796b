"""Who is at work in a cluster. A run holds its week's lock, and its steps work side by side under it."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar

from sqlalchemy.exc import SQLAlchemyError

from dof_core.model.errors import DofError
from dof_resources.home.locks import POLL_SECONDS, Locks
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.holds import hold, holders
from dof_resources.runtime.progress import Progress

WATCH_SECONDS = 1
_WORKERS = "workers"

on_worker = ContextVar("on_worker", default=False)


def serving(ledger: Ledger) -> AbstractContextManager[None]:
    return hold(ledger, _WORKERS)


def count_workers(ledger: Ledger) -> int:
    return holders(ledger, _WORKERS)


def working_on(ledger: Ledger, task_id: str, if_taken: Exception) -> AbstractContextManager[None]:
    def refuse() -> None:
        raise if_taken

    return hold(ledger, f"task {task_id}", refuse)


def is_worked_on(ledger: Ledger, task_id: str) -> bool:
    return bool(holders(ledger, f"task {task_id}"))


@contextmanager
def leading(ledger: Ledger, locks: Locks, run_id: str, week_key: str | None, progress: Progress) -> Iterator[None]:
    """Held by the process that hands out a run's steps."""
    with locks.week(week_key, progress) if week_key else nullcontext():
        # Steps outlive a run that was killed, until they notice.
        while week_key and holders(ledger, f"steps of {week_key}"):
            time.sleep(POLL_SECONDS)
        with hold(ledger, f"run {run_id}"):
            yield


def is_led(ledger: Ledger, run_id: str) -> bool:
    with suppress(SQLAlchemyError):
        return bool(holders(ledger, f"run {run_id}"))
    return False


@contextmanager
def following(ledger: Ledger, run_id: str, week_key: str | None) -> Iterator[None]:
    """Held by a step on a worker. It starts only while its run is led, and is interrupted when that ends."""
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(WATCH_SECONDS):
            if not is_led(ledger, run_id) and not is_over.is_set():
                signal.raise_signal(signal.SIGINT)
                return

    with hold(ledger, f"steps of {week_key}"):
        if not is_led(ledger, run_id):
            raise DofError("The step's run has ended, or has lost the ledger. Run the same command again.")
        threading.Thread(target=watch, name="run-watch", daemon=True).start()
        try:
            yield
        finally:
            is_over.set()
