"""CPU work in other processes, once there is enough of it to repay their start."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

import psutil

from dof_core.model.errors import DofError
from dof_resources.runtime.tuning import tune_process

Result = TypeVar("Result")

WORTH_PROCESSES_SECONDS = 4.0
"""The work in sight that repays starting them."""
_SAMPLE_SECONDS = 0.5


def usable_processes(wanted: int) -> int:
    """As many as wanted, or else one per core. A daemon may have no children."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return 1 if multiprocessing.current_process().daemon else wanted or cores


def start_processes(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def results_of(calls: Iterable[Callable[[], Result]], count: int, processes: int) -> Iterator[Result]:
    """In order. The calls must pickle, and are drawn only a few ahead, so each may carry much."""
    size, remaining, seconds = usable_processes(processes), iter(calls), 0.0
    for done, call in enumerate(remaining):
        started = time.process_time()
        result = call()
        # The first call pays for loading models, which each process would do again.
        seconds += time.process_time() - started if done else 0
        yield result
        if size > 1 and seconds > _SAMPLE_SECONDS and seconds / done * (count - done - 1) > 2 * WORTH_PROCESSES_SECONDS:
            yield from _from_processes(remaining, size)


def _from_processes(calls: Iterator[Callable[[], Result]], size: int) -> Iterator[Result]:
    pool, sent = start_processes(size), deque[Future[Result]]()
    try:
        for call in calls:
            sent.append(pool.submit(call))
            if len(sent) > 3 * size:
                yield sent.popleft().result()
        yield from (future.result() for future in sent)
    except BrokenProcessPool:
        raise DofError(
            "A helper process died, perhaps for lack of memory. Lower collect.readers, and run again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, however it does."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
