"""CPU work off the event loop: in a thread at first, and in processes once they would repay their start."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, TypeVarTuple

import psutil

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

WORTH_PROCESSES_SECONDS = 4.0
"""The work in sight that repays starting them."""
SAMPLE_CALLS = 20


class Readers:
    def __init__(self, processes: int) -> None:
        self.tasks_left = 0
        self._size = processes or _usable_cores()
        # One thread, because the PDF library allows no more.
        self._thread = ThreadPoolExecutor(1, "reader")
        self._thread_is_free = asyncio.Semaphore(2)
        self._processes: ProcessPoolExecutor | None = None
        self._seconds, self._calls = 0.0, 0

    async def compute(self, function: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        loop = asyncio.get_running_loop()
        if not self._processes:
            async with self._thread_is_free:
                if not self._is_worth_processes():
                    result: Result = await loop.run_in_executor(self._thread, self._timed, function, args)
                    return result
        self._processes = pool = self._processes or _start(self._size)
        try:
            return await loop.run_in_executor(pool, function, *args)
        except BrokenProcessPool:
            if self._processes is pool:
                self._processes = _start(self._size)
        # One page can kill a reader. Each call that shared its fate is tried alone, so that only that page fails.
        async with self._thread_is_free:
            with _start(1) as alone:
                return await loop.run_in_executor(alone, function, *args)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._processes:
            self._processes.shutdown(cancel_futures=True)

    def _is_worth_processes(self) -> bool:
        if self._size < 2 or multiprocessing.current_process().daemon:
            return False
        in_sight = self._seconds / max(self._calls, SAMPLE_CALLS) * self.tasks_left
        return bool(self._processes) or in_sight > WORTH_PROCESSES_SECONDS

    def _timed(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        started = time.thread_time()
        result = function(*args)
        # The first calls pay for imports, which say nothing about the rest.
        self._seconds += time.thread_time() - started if self._calls > 3 else 0
        self._calls += 1
        return result


def _usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def _start(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, however it does."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
