"""Limits per host. One process at a time leases a host in the ledger, so its own limits are everyone's."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sqlalchemy import Connection

from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.urls import host_of
from dof_resources.ledger.collection import workers
from dof_resources.web.ledger_calls import AsyncLedger

TICK_SECONDS = 0.25
BEAT_SECONDS = 5
TENURE_SECONDS = 2
"""A busy host is kept this long before another process gets its turn, as each handover leaves it idle for a moment."""


@dataclass
class Host:
    slots: asyncio.Semaphore
    start_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    leased: bool = False
    wanted_elsewhere: bool = False
    is_being_returned: bool = False
    running: int = 0
    free_at: float = 0.0
    """No request starts before this time."""
    least_gap: float = 0.0
    """Set once it has said that it is asked too often."""
    leased_at: float = 0.0
    used_at: float = 0.0
    strikes: int = 0
    """Failures since its last answer."""


class HostUnavailable(Exception):
    def __init__(self, failure: Failed) -> None:
        self.failure = failure


class Hosts:
    def __init__(self, ledger: AsyncLedger, worker: workers.Worker, settings: CollectSettings) -> None:
        self._ledger = ledger
        self._worker = worker
        self._settings = settings
        self._hosts: dict[str, Host] = defaultdict(lambda: Host(asyncio.Semaphore(settings.host_requests)))
        self._down: dict[str, tuple[Failed, float]] = {}
        """Why and until when, by exact name: a bare domain may be down while its `www.` is not."""
        self._leased: set[str] = set()
        self._is_waiting = False

    @asynccontextmanager
    async def slot(self, url: str, gap: float) -> AsyncIterator[None]:
        """Wait until a request may start. Raises HostUnavailable rather than wait long."""
        host = self._hosts[name := host_of(url)]
        async with host.slots:
            async with host.start_lock:
                if failure := self._is_down(url):
                    raise HostUnavailable(failure)
                await self._wait_for(name, host, max(self._settings.host_wait_seconds, gap))
                host.free_at = time.time() + max(gap, host.least_gap)
                host.running += 1
            try:
                yield
            finally:
                host.running -= 1
                host.used_at = time.time()

    def hold_off(self, name: str, seconds: float) -> None:
        host = self._hosts[name]
        host.free_at = max(host.free_at, time.time() + seconds)

    def rest_if_asked(self, name: str, result: Response | Failed) -> None:
        if isinstance(result, Failed) and result.retry_after is not None:
            self.hold_off(name, result.retry_after)
        elif isinstance(result, Failed) and result.kind == "rate_limited":
            self.hold_off(name, self._settings.request_retries.rest)
            self._hosts[name].least_gap = self._settings.request_retries.rest / 10

    def note(self, url: str, failure: Failed | None, weight: int = 1) -> None:
        """A host that keeps failing is left alone for a while, so that its other links cost nothing."""
        host = self._hosts[host_of(url)]
        host.strikes = host.strikes + weight if failure else 0
        if failure and host.strikes > len(self._settings.request_retry_seconds) + self._settings.host_requests:
            self.leave_alone(url, failure)

    def leave_alone(self, url: str, failure: Failed) -> None:
        if not self._is_down(url):
            self._down[urlsplit(url).netloc] = failure, time.time() + self._settings.request_retries.rest
            self._hosts[host_of(url)].strikes = 0

    def _is_down(self, url: str) -> Failed | None:
        failure, until = self._down.get(urlsplit(url).netloc, (None, 0))
        return failure if until > time.time() else None

    async def keep_leases(self) -> None:
        """Runs for as long as the client: renews the worker, and gives back hosts that are idle or asked for."""
        beaten = time.time()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now = time.time()
            if self._is_waiting or now - beaten > BEAT_SECONDS:
                beaten, self._is_waiting = now, False
                await self._ledger.write(workers.beat, self._worker)
            for name in self._leased & await self._ledger.read(workers.wanted_from, self._worker):
                host = self._hosts[name]
                host.wanted_elsewhere |= not host.running or now - host.leased_at > TENURE_SECONDS
            resting = [(name, self._hosts[name]) for name in self._leased if not self._hosts[name].running]
            await self.give_back([name for name, host in resting if host.wanted_elsewhere or now - host.used_at > 3])

    async def give_back(self, names: Sequence[str] | None = None) -> None:
        free_at = {name: self._hosts[name].free_at for name in (self._leased if names is None else names)}
        for name in free_at:
            self._hosts[name].leased, self._hosts[name].is_being_returned = False, True
            self._leased.discard(name)
        if free_at:
            await self._ledger.write(workers.give_back, self._worker, free_at)
        for name in free_at:
            self._hosts[name].is_being_returned = False

    async def _wait_for(self, name: str, host: Host, patience: float) -> None:
        while True:
            if host.wanted_elsewhere:
                while host.leased:
                    await asyncio.sleep(TICK_SECONDS / 5)
                await asyncio.sleep(TICK_SECONDS)
                host.wanted_elsewhere = False
            while host.is_being_returned:
                await asyncio.sleep(TICK_SECONDS / 25)
            if not host.leased:
                taken = await self._ledger.write_batched(self._take, name)
                if name not in taken:
                    self._is_waiting = True
                    await asyncio.sleep(TICK_SECONDS / 2)
                    continue
                host.leased, host.free_at = True, max(host.free_at, taken[name])
                host.leased_at = host.used_at = time.time()
                self._leased.add(name)
            wait = host.free_at - time.time()
            if wait > patience:
                raise HostUnavailable(Failed("rate_limited", f"{name} asked DOF to come back later", wait))
            if wait <= 0:
                return
            await asyncio.sleep(wait)

    def _take(self, connection: Connection, names: Sequence[str]) -> dict[str, float]:
        return workers.take_leases(connection, self._worker, names)
