"""Turns between runs. The system frees a dead process's lock, so nobody waits for one."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from filelock import FileLock, Timeout

from dof_resources.home import Home
from dof_resources.progress import Progress


@contextmanager
def turn(home: Home, name: str, progress: Progress, waiting: str = "") -> Iterator[None]:
    """Reentrant within a thread."""
    lock = FileLock(home.path / "locks" / f"{name}.lock", is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        if waiting:
            progress.say(waiting)
        lock.acquire(poll_interval=0.2)
    try:
        yield
    finally:
        lock.release()


def week_turn(home: Home, week_key: str, progress: Progress) -> AbstractContextManager[None]:
    return turn(home, week_key, progress, f"Another run of the week of {week_key} is at work. Waiting for it.")
