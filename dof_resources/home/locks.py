"""Locks between runs. The system frees a dead process's lock, so nobody waits for one."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from filelock import FileLock, Timeout

from dof_resources.home.folder import Home
from dof_resources.ledger.holds import hold
from dof_resources.runtime.progress import Progress

POLL_SECONDS = 0.2

_ours: ContextVar[frozenset[str]] = ContextVar("locks", default=frozenset())


@contextmanager
def named_lock(home: Home, name: str, progress: Progress, waiting: str = "") -> Iterator[None]:
    """Reentrant within a thread. With a ledger in PostgreSQL, it holds across machines."""
    if (ours := f"{home.path} {name}") in _ours.get():
        yield
        return
    untold = [waiting] if waiting else []

    def wait() -> None:
        if untold:
            progress.say(untold.pop())
        time.sleep(POLL_SECONDS)

    # Opening the home's own ledger would migrate it, which a backup must not do.
    is_local = not home.keys.dof_ledger_url or home.ledger.is_sqlite
    with _file_lock(home, name, wait) if is_local else hold(home.ledger, name, wait):
        _ours.set(_ours.get() | {ours})
        try:
            yield
        finally:
            _ours.set(_ours.get() - {ours})


def week_lock(home: Home, week_key: str, progress: Progress) -> AbstractContextManager[None]:
    return named_lock(home, week_key, progress, f"Another run of the week of {week_key} is at work. Waiting for it.")


@contextmanager
def _file_lock(home: Home, name: str, wait: Callable[[], None]) -> Iterator[None]:
    lock = FileLock(home.path / "locks" / f"{name}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0)
        except Timeout:
            wait()
    try:
        yield
    finally:
        lock.release()
