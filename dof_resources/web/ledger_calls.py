"""The ledger for code on an event loop: calls run in a thread, and those that arrive together share a commit."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError

from dof_resources.ledger.collection.queue import QUEUE_LOCK
from dof_resources.ledger.database import Ledger

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_PER_CALL = 0.00005
LONGEST_GATHER = 0.04


@dataclass(frozen=True, slots=True)
class _LedgerCall:
    function: Callable[[Connection, Any], Any]
    item: Any
    answer: "asyncio.Future[Any]"


def is_ledger_fault(error: Exception) -> bool:
    """Whether the database itself is in trouble, and not one caller's statement."""
    return isinstance(error, DBAPIError) and not isinstance(error, DataError | IntegrityError | ProgrammingError)


class AsyncLedger:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.thread = ThreadPoolExecutor(1, "work")
        """Long work belongs here too. In another thread, it would stall each statement that holds the lock."""
        self._turn = asyncio.Lock()
        self._idle = asyncio.Event()
        self._idle.set()
        self._waiting: dict[bool, list[_LedgerCall]] = {False: [], True: []}
        self._recent: deque[float] = deque()
        self._serving: dict[bool, asyncio.Task[None]] = {}

    async def read(
        self,
        function: Callable[Concatenate[Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return await self._ask(False, lambda connection, _: function(connection, *args, **kwargs), None)

    async def write(
        self,
        function: Callable[Concatenate[Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Returns once it is committed."""
        return await self._ask(True, lambda connection, _: function(connection, *args, **kwargs), None)

    async def read_batched(self, function: Callable[[Connection, Sequence[Item]], Result], item: Item) -> Result:
        """Call the function once, with the items of all who are waiting for it."""
        return await self._ask(False, function, item)

    async def write_batched(self, function: Callable[[Connection, Sequence[Item]], Result], item: Item) -> Result:
        return await self._ask(True, function, item)

    async def until_idle(self) -> None:
        """Short work on the event loop waits for this, for the same reason."""
        await self._idle.wait()

    async def close(self) -> None:
        await asyncio.gather(*self._serving.values())
        self.thread.shutdown(cancel_futures=True)

    def _ask(self, writes: bool, function: Callable[[Connection, Any], Result], item: Any) -> "asyncio.Future[Result]":
        call = _LedgerCall(function, item, asyncio.get_running_loop().create_future())
        self._waiting[writes].append(call)
        self._recent.append(time.monotonic())
        if writes not in self._serving or self._serving[writes].done():
            self._serving[writes] = asyncio.create_task(self._serve(writes))
        return call.answer

    async def _serve(self, writes: bool) -> None:
        while self._waiting[writes]:
            # The busier the run, the longer calls gather: a statement costs much the same for one row as for fifty.
            await asyncio.sleep(min(self._calls_a_second() * SECONDS_PER_CALL, LONGEST_GATHER))
            calls, self._waiting[writes] = self._waiting[writes], []
            async with self._turn:
                self._idle.clear()
                try:
                    await self._answer(writes, calls)
                finally:
                    self._idle.set()

    async def _answer(self, writes: bool, calls: list[_LedgerCall]) -> None:
        try:
            results = await asyncio.get_running_loop().run_in_executor(self.thread, self._run, writes, calls)
        except Exception as error:
            if len(calls) > 1 and not is_ledger_fault(error):
                # One call's mistake rolled back the others' work, so each goes again alone.
                for call in calls:
                    await self._answer(writes, [call])
                return
            for call in calls:
                if not call.answer.done():
                    call.answer.set_exception(error)
        else:
            for call in calls:
                if not call.answer.done():
                    call.answer.set_result(results[call.function])

    def _calls_a_second(self) -> int:
        while self._recent and self._recent[0] < time.monotonic() - 1:
            self._recent.popleft()
        return len(self._recent)

    def _run(self, writes: bool, calls: list[_LedgerCall]) -> dict[object, Any]:
        items = defaultdict(list)
        for call in calls:
            items[call.function].append(call.item)
        with self._ledger.write(QUEUE_LOCK) if writes else self._ledger.read() as connection:
            return {function: function(connection, batch) for function, batch in items.items()}
