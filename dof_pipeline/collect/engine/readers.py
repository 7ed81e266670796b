"""CPU work off the event loop: in a thread at first, and in processes once they would repay their start."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

import zstandard

from dof_core.model.response import Response
from dof_resources.runtime.parallel import WORTH_PROCESSES_SECONDS, start_processes, usable_processes

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

SAMPLE_CALLS = 20
BATCH_CALLS = 16


class Readers:
    def __init__(self, processes: int) -> None:
        self.tasks_left = 0
        self._size = usable_processes(processes)
        # One thread, because the PDF library allows no more.
        self._thread = ThreadPoolExecutor(1, "reader")
        self._thread_is_free = asyncio.Semaphore(2)
        self._processes: ProcessPoolExecutor | None = None
        self._seconds, self._calls = 0.0, 0
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._sent: set[asyncio.Task[None]] = set()

    async def compute(self, function: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        loop = asyncio.get_running_loop()
        if not self._processes:
            async with self._thread_is_free:
                if not self._is_worth_processes():
                    result: Result = await loop.run_in_executor(self._thread, self._timed, function, args)
                    return result
        self._waiting.append((partial(function, *args), answer := loop.create_future()))
        self._send()
        with suppress(BrokenProcessPool):
            return cast(Result, await answer)
        # One page can kill a reader. Each call that shared its fate is tried alone, so that only that page fails.
        async with self._thread_is_free:
            with start_processes(1) as alone:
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
        self._processes = self._processes or start_processes(self._size)
        while self._waiting and len(self._sent) < 2 * self._size:
            count = min(len(self._waiting) // self._size + 1, BATCH_CALLS)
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
                self._processes = start_processes(self._size)
        for (_, answer), (result, error) in zip(batch, outcomes, strict=True):
            if error and not answer.done():
                answer.set_exception(error)
            elif not answer.done():
                answer.set_result(result)

    def _is_worth_processes(self) -> bool:
        if self._size < 2:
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
