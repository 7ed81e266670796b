"""CPU work in this process at first, and in others once they would repay their start."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

import psutil

from dof_core.model.errors import DofError
from dof_resources.runtime.tuning import tune_process

Arguments = TypeVarTuple("Arguments")
Context = TypeVar("Context")
Result = TypeVar("Result")

WORTH_PROCESSES_SECONDS = 4.0
"""The work in sight that repays starting them."""
SPAWN = multiprocessing.get_context("spawn")
_SAMPLE_SECONDS = 0.3
_CALLS_AHEAD = 3
"""For each process."""


def results_of(calls: Iterable[Callable[[], Result]], count: int, processes: int) -> Iterator[Result]:
    """In order. Calls must pickle, and are drawn only a few ahead, so each may carry much."""
    calls, size, spent, slowest = iter(calls), usable_processes(processes), 0.0, 0.0
    for done, call in enumerate(calls, 1):
        started = time.thread_time()
        result = call()
        seconds = time.thread_time() - started
        spent, slowest = spent + seconds, max(slowest, seconds)
        yield result
        # The slowest call paid for imports and models, which each process would load again.
        is_sampled = done > 1 and spent - slowest >= _SAMPLE_SECONDS
        if (
            size > 1
            and is_sampled
            and (spent - slowest) / (done - 1) * (count - done) > WORTH_PROCESSES_SECONDS + slowest
        ):
            yield from _results_with_helpers(calls, size - 1)


def paired_results(
    work: Iterable[tuple[Context, Callable[[], Result]]], count: int, processes: int
) -> Iterator[tuple[Context, Result]]:
    """Each result with what came with its call. That stays in this process."""
    begun = deque[Context]()

    def calls() -> Iterator[Callable[[], Result]]:
        for context, call in work:
            begun.append(context)
            yield call

    return ((begun.popleft(), result) for result in results_of(calls(), count, processes))


class Isolated:
    """Runs calls one at a time in another process, so that one which crashes it fails alone."""

    def __init__(self) -> None:
        self._pool = _pool_of(1)
        self._turn = asyncio.Lock()

    async def compute(self, function: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        async with self._turn:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._pool, function, *args)
            except BrokenProcessPool:
                self._pool = _pool_of(1)
                raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def usable_processes(wanted: int) -> int:
    """As many as wanted, or else one per core. A daemon may have no children."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return 1 if multiprocessing.current_process().daemon else wanted or cores


def follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, however it does."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def helpers(size: int) -> Iterator[ProcessPoolExecutor]:
    pool = _pool_of(size)
    try:
        yield pool
    except BrokenProcessPool:
        raise DofError(
            "A helper process died, perhaps for lack of memory. Lower collect.readers, and run again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _results_with_helpers(calls: Iterable[Callable[[], Result]], size: int) -> Iterator[Result]:
    """This process has the models loaded, so it takes each call for which the helpers have no room."""
    begun = deque[Future[Result]]()
    with helpers(size) as pool:
        for call in calls:
            if sum(not future.done() for future in begun) < _CALLS_AHEAD * size:
                begun.append(pool.submit(call))
            else:
                begun.append(own := Future[Result]())
                own.set_result(call())
            while begun and begun[0].done():
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()


def _pool_of(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, SPAWN, initializer=follow_parent)
