"""CPU work in one other thread at first, and in processes once they would repay their start."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

import psutil
import zstandard

from dof_core.model.errors import DofError
from dof_core.model.response import Response
from dof_resources.runtime.tuning import tune_process

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

WORTH_PROCESSES_SECONDS = 4.0
"""The work in sight that repays starting them."""
_SAMPLE_SECONDS = 0.3
_BATCH_CALLS = 16


def results_of(calls: Iterable[Callable[[], Result]], count: int, processes: int) -> Iterator[Result]:
    """The pool, for code without an event loop. Calls are drawn only a few ahead, so each may carry much."""
    with asyncio.Runner() as runner, closing(ProcessPool(processes)) as pool:
        loop, sent = runner.get_loop(), deque[asyncio.Task[Result]]()
        try:
            for drawn, call in enumerate(calls):
                pool.tasks_left = count - drawn
                sent.append(loop.create_task(pool.compute(call)))
                if len(sent) > pool.calls_ahead:
                    yield loop.run_until_complete(sent.popleft())
            yield from map(loop.run_until_complete, sent)
        except BrokenProcessPool:
            raise DofError(
                "A helper process died, perhaps for lack of memory. Lower collect.readers, and run again."
            ) from None


class ProcessPool:
    """Calls must pickle. Keep `tasks_left` current: it tells how much work is in sight."""

    def __init__(self, processes: int) -> None:
        self.tasks_left = 0
        self._size = _usable_processes(processes)
        # One thread, because the PDF library allows no more.
        self._thread = ThreadPoolExecutor(1, "reader")
        self._thread_is_free = asyncio.Semaphore(2)
        self._processes: ProcessPoolExecutor | None = None
        self._seconds, self._slowest, self._calls = 0.0, 0.0, 0
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._sent: set[asyncio.Task[None]] = set()

    @property
    def calls_ahead(self) -> int:
        """How many must be under way to keep it busy."""
        return 3 * self._size if self._processes else 0

    async def compute(self, function: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        loop = asyncio.get_running_loop()
        if not self._processes:
            async with self._thread_is_free:
                if not (self._processes or self._is_worth_processes()):
                    result: Result = await loop.run_in_executor(self._thread, self._timed, function, args)
                    return result
        self._waiting.append((partial(function, *args), answer := loop.create_future()))
        self._send()
        with suppress(BrokenProcessPool):
            return cast(Result, await answer)
        # One page can kill a reader. Each call that shared its fate is tried alone, so that only that page fails.
        async with self._thread_is_free:
            with _start_processes(1) as alone:
                return await loop.run_in_executor(alone, function, *args)

    async def read(self, reader: Callable[[bytes, str, str], Result], reply: Response) -> Result:
        """Call a reader with the reply's body, address and content type."""
        if self._processes:
            return await self.compute(_unpacking, reader, reply.packed, reply.url, reply.content_type)
        return await self.compute(reader, reply.body, reply.url, reply.content_type)

    def close(self) -> None:
        self._waiting.clear()
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._processes:
            self._processes.shutdown(cancel_futures=True)

    def _send(self) -> None:
        """Calls that find every process busy travel together: a journey costs as much as reading a small page."""
        self._processes = self._processes or _start_processes(self._size)
        while self._waiting and len(self._sent) < 2 * self._size:
            count = min(len(self._waiting) // self._size + 1, _BATCH_CALLS)
            batch, self._waiting = self._waiting[:count], self._waiting[count:]
            self._sent.add(task := asyncio.create_task(self._compute_batch(self._processes, batch)))
            task.add_done_callback(self._send_more)

    def _send_more(self, done: "asyncio.Task[None]") -> None:
        self._sent.remove(done)
        if self._waiting:
            self._send()

    async def _compute_batch(
        self, pool: ProcessPoolExecutor, batch: list[tuple[Callable[[], Any], "asyncio.Future[Any]"]]
    ) -> None:
        try:
            outcomes = await asyncio.wrap_future(pool.submit(_call_each, [call for call, _ in batch]))
        except Exception as failure:
            outcomes = [(None, failure)] * len(batch)
            if isinstance(failure, BrokenProcessPool) and self._processes is pool:
                self._processes = _start_processes(self._size)
        for (_, answer), (result, error) in zip(batch, outcomes, strict=True):
            if error and not answer.done():
                answer.set_exception(error)
            elif not answer.done():
                answer.set_result(result)

    def _is_worth_processes(self) -> bool:
        # The slowest call paid for imports and models, which each process would load again.
        seconds = self._seconds - self._slowest
        if self._size < 2 or self._calls < 2 or seconds < _SAMPLE_SECONDS:
            return False
        return seconds / (self._calls - 1) * self.tasks_left > WORTH_PROCESSES_SECONDS + self._slowest

    def _timed(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        started = time.thread_time()
        result = function(*args)
        seconds = time.thread_time() - started
        self._seconds, self._slowest, self._calls = (
            self._seconds + seconds,
            max(self._slowest, seconds),
            self._calls + 1,
        )
        return result


def _call_each(calls: list[Callable[[], Any]]) -> list[tuple[Any, Exception | None]]:
    outcomes: list[tuple[Any, Exception | None]] = []
    for call in calls:
        try:
            outcomes.append((call(), None))
        except Exception as error:
            outcomes.append((None, error))
    return outcomes


def _unpacking(reader: Callable[[bytes, str, str], Result], packed: bytes, url: str, content_type: str) -> Result:
    return reader(zstandard.decompress(packed), url, content_type)


def _usable_processes(wanted: int) -> int:
    """As many as wanted, or else one per core. A daemon may have no children."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return 1 if multiprocessing.current_process().daemon else wanted or cores


def _start_processes(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, however it does."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
