"""Working off a job's queue. Any number of processes may do so at once."""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from dof_core.collect.tasks import FETCH, Done
from dof_core.model.errors import DofError
from dof_core.model.hits import Failed
from dof_pipeline.collect.engine.context import Handler, Run
from dof_pipeline.collect.engine.fetch import record_failure
from dof_resources.ledger.collection import queue, workers
from dof_resources.ledger.collection.queue import Claim

POLL_SECONDS = 0.25
COUNT_SECONDS = 1
OFFLINE_SECONDS = 35
OFFLINE_TASKS = 50
"""With no answer from anyone, this many failed tasks show that the network is down."""

log = logging.getLogger(__name__)


class Drain:
    def __init__(self, run: Run, handlers: Mapping[str, Handler]) -> None:
        self._run = run
        self._handlers = handlers
        self._scope = run.job.scope
        self._fetch_only = not run.job.discover
        self._running: dict[asyncio.Task[None], Claim] = {}
        self._ended = self._total = 0
        self._counted_at = -math.inf
        self._some_ended = asyncio.Event()
        self._started = time.monotonic()
        self._is_paused = False

    async def until_empty(self) -> None:
        try:
            while await self._step() and (self._run.job.week or not self._is_paused):
                await self._check_network(is_over=False)
                await self._rest()
            await asyncio.gather(*self._running)
            await self._check_network(is_over=True)
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def _step(self) -> bool:
        """Start what can be started, and say whether any task is left."""
        run = self._run
        self._some_ended.clear()
        for task in [task for task in self._running if task.done()]:
            del self._running[task]
            task.result()
        # Tasks that queue for Chrome make room for others, within a bound on the pages held in memory.
        limit = run.settings.tasks_at_once
        room = limit + min(run.browser.waiting, 4 * limit) - len(self._running)
        lanes = Counter(claim.task.lane for claim in self._running.values())
        claims, is_paused = await run.ledger.write(self._claim, room, lanes)
        for claim in claims:
            self._running[asyncio.create_task(self._work(claim))] = claim
        if is_paused and not self._is_paused:
            run.progress.say(queue.PAUSED)
        self._is_paused = is_paused
        # Counting takes time in step with the queue, so it is done seldom while there is work in hand.
        if not self._running or time.monotonic() - self._counted_at > COUNT_SECONDS:
            standing = await run.ledger.read(queue.standing, self._scope, fetch_only=self._fetch_only)
            self._counted_at, self._total = time.monotonic(), self._ended + standing.unfinished
        run.readers.tasks_left = left = max(self._total - self._ended, len(self._running))
        run.progress.update("Collecting", self._ended, self._ended + left)
        return left > 0

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._some_ended.wait()
                # The more are running, the more can end meanwhile and share the next claim.
                await asyncio.sleep(len(self._running) / 1000)

    def _claim(self, connection: Connection, room: int, lanes: Counter[str]) -> tuple[list[Claim], bool]:
        worker = self._run.web.worker
        workers.beat(connection, worker)
        claims = queue.claim(connection, self._scope, worker, room, lanes, fetch_only=self._fetch_only)
        return claims, queue.is_paused(connection)

    async def _check_network(self, *, is_over: bool) -> None:
        traffic = self._run.web.traffic
        if traffic.answers or not traffic.failure:
            return
        is_clear = is_over or self._ended >= OFFLINE_TASKS or time.monotonic() - self._started > OFFLINE_SECONDS
        # A run that only tries again what failed before may well hear from nobody.
        if is_clear and await self._run.ledger.read(queue.is_mostly_unseen, self._scope):
            raise DofError(
                f"No site could be reached, so the network seems to be down ({traffic.failure.reason}). "
                "Check the connection and the proxy variables, then run the same command again."
            )

    async def _work(self, claim: Claim) -> None:
        try:
            result = await self._handle(claim)
            if isinstance(result, Failed) and claim.task.phase == FETCH:
                await record_failure(self._run, claim.task, result)
            if isinstance(result, Done) or not await self._put_off(claim, result):
                await self._run.ledger.write_batched(queue.finish, (claim, result))
                self._ended += 1
        finally:
            self._some_ended.set()

    async def _handle(self, claim: Claim) -> Done | Failed:
        task, job = claim.task, self._run.job
        if not all(subject_id in job.by_id for subject_id in task.subject_ids):
            return Done(again=True)
        try:
            return await self._handlers[task.kind](self._run, task)
        except (DofError, SQLAlchemyError):
            raise
        except Exception as error:
            # What one site serves must never end the week.
            reason = job.home.keys.redact(f"DOF could not handle what it was served: {error!r}")[:300]
            log.warning("%s %s: %s", task.kind, task.key, reason)
            return Failed("unreadable", reason)

    async def _put_off(self, claim: Claim, failure: Failed) -> bool:
        run, task = self._run, claim.task
        if run.job.replay or not task.retry_later or not failure.is_transient:
            return False
        if failure.kind == "rate_limited" and task.lane and run.settings.pause_seconds:
            wait = await run.ledger.write(queue.pause_lane, self._scope, claim, failure, run.settings.pause_seconds)
            if wait:
                run.progress.say(f"{task.lane} limits its rate, and rests for {wait:.0f} s. The others go on.")
            return True
        if waits := run.settings.search_retry_seconds[claim.attempts :]:
            await run.ledger.write(queue.retry_later, claim, waits[0])
        return bool(waits)
