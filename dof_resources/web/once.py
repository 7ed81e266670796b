"""Work that many ask for at once, done once."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Once(Generic[Result]):
    def __init__(self, keep: Callable[[Result], bool] = lambda _: True) -> None:
        """Results that `keep` turns down are shared only with those who were already waiting."""
        self._keep = keep
        self._results: dict[str, asyncio.Future[Result]] = {}

    def forget(self, key: str) -> None:
        """Work that is under way is still shared."""
        if key in self._results and self._results[key].done():
            del self._results[key]

    async def get(self, key: str, work: Callable[[], Awaitable[Result]]) -> Result:
        while shared := self._results.get(key):
            if not shared.done():
                await asyncio.wait([shared])
            if not shared.cancelled():
                return shared.result()
        self._results[key] = answer = asyncio.get_running_loop().create_future()
        try:
            result = await work()
        except BaseException:
            self._results.pop(key).cancel()
            raise
        answer.set_result(result)
        if not self._keep(result):
            del self._results[key]
        return result
