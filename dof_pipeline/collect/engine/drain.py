"""Working off a job's queue. Any number of processes may do so at once."""

import asyncio
import logging
import math
import time
import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from dof_core.collect.tasks import BUG, CHOOSE, FETCH, LOOK, Done
from dof_core.model.errors import DofError
from dof_core.model.hits import Failed
from dof_core.model.retry import RetryPolicy
from dof_pipeline.collect.engine.context import Handler, Run
from dof_pipeline.collect.engine.fetch import record_failure
from dof_resources.ledger.collection import queue, workers
from dof_resources.ledger.collection.queue import ClaimedTask
from dof_resources.web.client import watching_failures
from dof_resources.web.ledger_calls import is_ledger_fault

FIRST_CLAIM = 32
CHOICE_WEIGHT = 4
"""A task that chooses stories fetches several at once, so it takes the room of this many others."""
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
        self._running: dict[asyncio.Task[None], ClaimedTask] = {}
        self._results: list[tuple[ClaimedTask, Done | Failed]] = []
        """They are written with the next claim."""
        self._ended = self._postponed = self._total = 0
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
            await self._write_results()
            await self._check_network(is_over=True)
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)
            with suppress(DofError):  # The first error is the one to tell.
                await self._write_results()

    async def _write_results(self) -> None:
        results, self._results = self._results, []
        if results:
            await self._run.ledger.write(queue.finish, results)

    async def _step(self) -> bool:
        """Start what can be started, and say whether any task is left."""
        run = self._run
        self._some_ended.clear()
        for task in [task for task in self._running if task.done()]:
            del self._running[task]
            task.result()
        # Tasks that queue for Chrome make room for others, within a bound on the pages held in memory.
        limit = run.settings.tasks_at_once
        choosing = sum(claim.task.phase >= CHOOSE for claim in self._running.values())
        others = len(self._running) - choosing
        room = limit + min(run.browser.waiting, limit) - others - CHOICE_WEIGHT * choosing
        # At most as many again at a time, so that the first worker to start does not take a short queue whole.
        room = min(room, max(FIRST_CLAIM, others))
        lanes = Counter(claim.task.lane for claim in self._running.values())
        ended, results, self._results = self._ended, self._results, []
        claims, is_paused = await run.ledger.write(self._finish_and_claim, results, room, lanes)
        for claim in claims:
            self._running[asyncio.create_task(self._work(claim))] = claim
        if is_paused and not self._is_paused:
            run.progress.say(queue.PAUSED)
        self._is_paused = is_paused
        # Counting takes time in step with the queue, so it is done seldom while there is work in hand.
        if not self._running or time.monotonic() - self._counted_at > COUNT_SECONDS:
            standing = await run.ledger.read(queue.standing, self._scope, fetch_only=self._fetch_only)
            self._counted_at, self._total = time.monotonic(), ended + standing.unfinished
        left = max(self._total - self._ended, len(self._running))
        run.progress.update("Collecting", self._ended, self._ended + left)
        return left > 0

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._some_ended.wait()
                # The more are running, the more can end meanwhile and share the next claim.
                await asyncio.sleep(len(self._running) / 2000)

    def _finish_and_claim(
        self,
        connection: Connection,
        results: Sequence[tuple[ClaimedTask, Done | Failed]],
        room: int,
        lanes: Counter[str],
    ) -> tuple[list[ClaimedTask], bool]:
        worker = self._run.web.worker
        workers.beat(connection, worker)
        queue.finish(connection, results)
        claims = queue.claim(connection, self._scope, worker, room, lanes, fetch_only=self._fetch_only)
        return claims, queue.is_paused(connection)

    async def _check_network(self, *, is_over: bool) -> None:
        failure = self._run.web.network_failure
        if self._run.web.failing.served or not failure:
            return
        tried = self._ended + self._postponed
        is_clear = is_over or tried >= OFFLINE_TASKS or time.monotonic() - self._started > OFFLINE_SECONDS
        # A run that only tries again what failed before may well hear from nobody.
        if is_clear and await self._run.ledger.read(queue.is_mostly_unseen, self._scope):
            raise DofError(
                f"No site could be reached, so the network seems to be down ({failure.reason}). "
                "Check the connection, the proxy variables and the system's certificates, "
                "then run the same command again."
            )

    async def _work(self, claim: ClaimedTask) -> None:
        try:
            with watching_failures() as given_up:
                result = await self._handle(claim)
            if isinstance(result, Failed) and claim.task.phase == FETCH:
                await record_failure(self._run, claim.task, result)
            if await self._postpone(claim, result, given_up):
                self._postponed += 1
            else:
                self._results.append((claim, result))
                self._ended += 1
        finally:
            self._some_ended.set()

    async def _handle(self, claim: ClaimedTask) -> Done | Failed:
        task, job = claim.task, self._run.job
        if not all(subject_id in job.by_id for subject_id in task.subject_ids):
            return Done(again=True)
        if claim.attempts and task.phase == FETCH:
            self._run.pages.forget(task.key)
        try:
            return await self._handlers[task.kind](self._run, task)
        except Exception as error:
            if isinstance(error, DofError) or is_ledger_fault(error):
                raise
            # What one site serves must never end the week.
            redact = job.keys.redact
            log.error("%s", redact(f"{BUG} failed the task {task.kind} {task.key}:\n{traceback.format_exc()}"))
            return Failed("unreadable", redact(f"{BUG} kept it from being read: {error!r}")[:300])

    async def _postpone(self, claim: ClaimedTask, result: Done | Failed, given_up: Sequence[Failed]) -> bool:
        """Put the task back in the queue, if a later try in this run may do better."""
        run, task, settings = self._run, claim.task, self._run.settings
        if run.job.replay or not (result.again if isinstance(result, Done) else result.is_transient):
            return False
        if isinstance(result, Failed) and task.retry_later:
            if result.kind == "rate_limited" and task.lane and settings.pause_seconds:
                await self._pause_lane(claim, result)
                return True
            wait = RetryPolicy(settings.search_retry_seconds).wait(claim.attempts + 1)
        elif task.phase == FETCH or (task.phase == LOOK and given_up):
            asked = max((failure.retry_after or 0 for failure in given_up), default=0)
            wait = settings.request_retries.later().wait(claim.attempts + 1, asked)
        else:
            return False
        if wait is not None:
            await run.ledger.write(queue.retry_later, claim, wait, result.warning if isinstance(result, Done) else "")
        return wait is not None

    async def _pause_lane(self, claim: ClaimedTask, limit: Failed) -> None:
        pauses = self._run.settings.pause_seconds
        policy = RetryPolicy(pauses, max(pauses))
        if wait := await self._run.ledger.write(queue.pause_lane, self._scope, claim, limit, policy):
            self._run.progress.say(f"{claim.task.lane} limits its rate, and rests for {wait:.0f} s. The others go on.")
