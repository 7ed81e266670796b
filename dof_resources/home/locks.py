"""Locks between runs. The system frees a dead process's lock, so nobody waits for one."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from dof_resources.ledger.database import Ledger
from dof_resources.ledger.holds import hold
from dof_resources.runtime.progress import Progress

POLL_SECONDS = 0.2

_ours: ContextVar[frozenset[Path]] = ContextVar("locks", default=frozenset())


@dataclass(frozen=True)
class Locks:
    """Files in the folder or, with a ledger in PostgreSQL, locks that hold across machines."""

    folder: Path
    shared_ledger: Ledger | None

    @contextmanager
    def named(self, name: str, progress: Progress, waiting: str = "") -> Iterator[None]:
        """Reentrant within a thread."""
        if (file := self.folder / f"{name}.lock") in _ours.get():
            yield
            return
        untold = [waiting] if waiting else []

        def wait() -> None:
            if untold:
                progress.say(untold.pop())
            time.sleep(POLL_SECONDS)

        with hold(self.shared_ledger, name, wait) if self.shared_ledger else _file_lock(file, wait):
            _ours.set(_ours.get() | {file})
            try:
                yield
            finally:
                _ours.set(_ours.get() - {file})

    def week(self, week_key: str, progress: Progress) -> AbstractContextManager[None]:
        return self.named(week_key, progress, f"Another run of the week of {week_key} is at work. Waiting for it.")


def _file_lock(file: Path, wait: Callable[[], None]) -> AbstractContextManager[object]:
    while True:
        try:
            return FileLock(file).acquire(timeout=0)
        except Timeout:
            wait()
