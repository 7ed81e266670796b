"""A few reused Chrome instances: started on demand, replaced when hung, never left running."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Self

from dof_core.collect.statuses import bot_check_of
from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.urls import host_of
from dof_resources.browser.chrome import Chrome, LoadMore, find_programs
from dof_resources.ledger.collection import workers
from dof_resources.web.client import COSTLY, Web, note_given_up
from dof_resources.web.hosts import HostUnavailable

POLL_SECONDS = 0.1
IDLE_SECONDS = 10
"""An instance holds about 350 MB, and starts again in a second or two."""


class BrowserPool:
    """Each instance holds one of its machine's leases in the ledger, so that the limit holds across parallel runs."""

    def __init__(self, settings: CollectSettings, shards: int = 1) -> None:
        """Each of a run's shards keeps to its share, so that they do not take instances from each other."""
        self.settings = settings
        self._share_size = max(1, settings.browser.instances // shards)
        self._idle: dict[str, Chrome] = {}
        self._busy: dict[str, Chrome] = {}
        self._threads = ThreadPoolExecutor(2 * self.settings.browser.instances + 1, "chrome")
        self._web: Web | None = None
        self._start_failure = ""
        self._last_used = 0.0
        self.waiting = 0
        self.started = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def problem(self) -> str:
        """Why Chrome cannot be used, or nothing."""
        return self._programs.reason if isinstance(self._programs, Failed) else self._start_failure

    async def render(self, web: Web, url: str, more: LoadMore | None = None) -> Response | Failed:
        """The page as its scripts build it, and as it grows when asked for `more`."""
        if web.archive:
            return Failed("refused", "a replay starts no Chrome")
        if host_of(url) in web.challenging:
            return bot_check_of(host_of(url))
        if self.problem:
            return Failed("refused", self.problem)
        if isinstance(gap := await web.permit(url), Failed):
            return gap
        if self._web is not web:
            self._web, self._free = web, asyncio.Semaphore(self._share_size)
            web.spawn(self._share(web))
        policy, failures = self.settings.request_retries, 0
        self.waiting += 1
        try:
            while True:
                async with self._free:
                    result, is_worth_retry = await self._render(
                        web, url, gap, more, is_last_try=failures >= len(policy.waits)
                    )
                if isinstance(result, Response) or not is_worth_retry:
                    return result
                failures += COSTLY if result.kind == "rate_limited" else 1
                if (wait := policy.wait(failures)) is None:
                    note_given_up(result)
                    return result
                await asyncio.sleep(wait)
        finally:
            self.waiting -= 1
            self._last_used = time.monotonic()

    def close(self) -> None:
        instances = [*self._idle.values(), *self._busy.values()]
        self._idle.clear()
        self._busy.clear()
        for chrome in instances:
            chrome.close()

    @cached_property
    def _programs(self) -> tuple[str, str] | Failed:
        return find_programs(self.settings.browser)

    async def _render(
        self, web: Web, url: str, gap: float, more: LoadMore | None, *, is_last_try: bool
    ) -> tuple[Response | Failed, bool]:
        loop = asyncio.get_running_loop()
        slot, chrome = await self._take(web)
        try:
            if self.problem:
                return Failed("refused", self.problem), False
            if failure := await loop.run_in_executor(self._threads, chrome.start, web.user_agent):
                self._start_failure = failure.reason
                return failure, False
            async with web.hosts.slot(url, gap):
                loading = loop.run_in_executor(
                    self._threads, partial(chrome.load, url, web.guard, is_last_try=is_last_try, more=more)
                )
                pages = 1 + (more.presses if more else 0)
                result = await asyncio.wait_for(loading, pages * self.settings.browser.page_seconds)
                web.hosts.rest_if_asked(host_of(url), result)
        except HostUnavailable as unavailable:
            return unavailable.failure, False
        except Exception as error:
            del self._busy[slot]
            await self._dismiss(web, slot, chrome)
            is_hung = "timeout" in type(error).__name__.lower()
            return Failed("network", f"Chrome {'hung' if is_hung else 'crashed'} on the page"), False
        finally:
            if self._busy.pop(slot, None):
                self._idle[slot] = chrome
        return result, isinstance(result, Failed) and result.is_transient

    async def _take(self, web: Web) -> tuple[str, Chrome]:
        assert not isinstance(self._programs, Failed)
        slots = [f"chrome {number} on {socket.gethostname()}" for number in range(self.settings.browser.instances)]
        while not self._idle:
            slot = await web.ledger.write(workers.take_one_lease, web.worker, slots)
            if slot:
                self._idle[slot] = Chrome(self._programs, self.settings)
                self.started += 1
            else:
                await asyncio.sleep(POLL_SECONDS)
        slot, chrome = self._idle.popitem()
        self._busy[slot] = chrome
        return slot, chrome

    async def _dismiss(self, web: Web, slot: str, chrome: Chrome) -> None:
        await asyncio.get_running_loop().run_in_executor(self._threads, chrome.close)
        await web.ledger.write(workers.give_back, web.worker, {slot: 0.0})

    async def _share(self, web: Web) -> None:
        """Clear idle instances. Give up those that another run waits for, and all when this run has no use for them."""
        try:
            while True:
                await asyncio.sleep(5 * POLL_SECONDS)
                wanted = await web.ledger.read(workers.wanted_from, web.worker)
                is_unused = not self.waiting and time.monotonic() - self._last_used > IDLE_SECONDS
                for slot in list(self._idle) if is_unused else wanted:
                    if chrome := self._idle.pop(slot, None):
                        await self._dismiss(web, slot, chrome)
                if not self.waiting and (slot := next((s for s, c in self._idle.items() if c.shows_page), "")):
                    await self._clear(web, slot)
        finally:
            self.close()

    async def _clear(self, web: Web, slot: str) -> None:
        self._busy[slot] = chrome = self._idle.pop(slot)
        try:
            await asyncio.get_running_loop().run_in_executor(self._threads, chrome.clear)
        except Exception:
            await self._dismiss(web, slot, self._busy.pop(slot))
        else:
            self._idle[slot] = self._busy.pop(slot)
