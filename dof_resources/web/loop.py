"""Running the client's coroutines from plain code."""

import asyncio
import sys
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

if sys.platform == "win32":
    from asyncio import new_event_loop, run
else:
    from uvloop import new_event_loop, run

__all__ = ["new_event_loop", "run_to_end"]

Result = TypeVar("Result")


def run_to_end(work: Coroutine[Any, Any, Result]) -> Result:
    """Like `asyncio.run`, but an interrupt always cancels the work and lets it clean up.

    Dagster raises its own exception from a signal handler, and a loop in the main thread would swallow that
    whenever it landed in a callback or a background task. So the loop has a thread of its own.
    """
    started: Future[asyncio.Task[Result]] = Future()

    async def main() -> Result:
        started.set_result(task := asyncio.create_task(work))
        return await task

    with ThreadPoolExecutor(1, "collection") as thread:
        result = thread.submit(run, main())
        try:
            while not result.done():
                wait([result], timeout=0.2)
        except BaseException:
            with suppress(RuntimeError):
                started.result().get_loop().call_soon_threadsafe(started.result().cancel)
            raise
        return result.result()
