"""Concurrent calls in order of importance. Threads only talk to the provider; the caller's does all the booking."""

import heapq
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from threading import Thread
from typing import Any
from uuid import uuid4

from dof_core.model.retry import RetryPolicy
from dof_resources.ledger.answers import claim, release, store_attempts
from dof_resources.ledger.collection.queue import rest_lane, rest_left
from dof_resources.ledger.spending import Charge, book
from dof_resources.llm.account import Account, free_to_ask
from dof_resources.llm.inquiry import Inquiry
from dof_resources.llm.prices import ceiling_of, cost_of
from dof_resources.llm.provider import (
    TOO_LONG,
    CallFailed,
    Completion,
    Provider,
    Request,
    Usage,
    any_reply,
    without_thinking,
)
from dof_resources.runtime.processes import own_mark

LEASE = timedelta(seconds=30)
TRIES_PER_QUESTION = 3
PARTING_SECONDS = 4
"""How long an interrupted run waits for the answers that it is paying for."""


@dataclass(frozen=True, slots=True)
class _Call:
    place: int
    inquiry: Inquiry[Any]
    reserved: Charge
    started: float


class Calls:
    def __init__(self, account: Account, client: Provider, daily_cap: float | None, on_done: Callable[[], None]):
        self._account, self._client, self._daily_cap, self._on_done = account, client, daily_cap, on_done
        self._settings, self._ledger = account.settings, account.ledger
        settings = self._settings
        self._retries = RetryPolicy.doubling(settings.retry_seconds, settings.max_failures, settings.max_pause_seconds)
        self._holder, self._lane = f"{own_mark()} {uuid4().hex}", f"llm {account.provider}"
        self._waiting: list[tuple[int, Inquiry[Any]]] = []
        self._flying: dict[Future[Completion], _Call] = {}
        # One call goes ahead alone: it fills the prompt cache for the rest, and a bad key is tried only once.
        self._width = 1
        self._failures_in_a_row = 0
        self._failures: Counter[str] = Counter()
        self._failed_at = self._resume_at = self._renewed_at = float("-inf")

    def run(self, inquiries: Sequence[Inquiry[Any]]) -> None:
        """Bring each to an answer or a problem, except those that another run takes first."""
        self._waiting = list(enumerate(inquiries))
        try:
            while self._flying or (self._waiting and not self._account.halted):
                if not self._flying:
                    time.sleep(max(0, self._resume_at - time.monotonic()))
                self._launch()
                self._land(LEASE.total_seconds() / 3)
        finally:
            deadline = time.monotonic() + PARTING_SECONDS
            while self._flying and (left := deadline - time.monotonic()) > 0:
                self._land(left)

    def _launch(self) -> None:
        account = self._account
        while self._waiting and len(self._flying) < self._width:
            if account.halted or time.monotonic() < self._resume_at:
                return
            place, inquiry = self._waiting[0]
            request = inquiry.request(self._settings.max_output_tokens)
            charge = account.charge(inquiry.purpose, ceiling_of(request, account.prices[inquiry.model]))
            with self._ledger.write("spending") as connection:
                if rest := rest_left(connection, self._lane):
                    self._resume_at = time.monotonic() + rest
                    return
                if not free_to_ask(connection, [inquiry]):
                    heapq.heappop(self._waiting)
                    continue
                if problem := account.over_budget(connection, charge, self._daily_cap):
                    # Calls under way give most of their reserve back, so only with none is the budget spent.
                    while self._waiting and not self._flying:
                        self._waiting.pop()[1].problem = problem
                    return
                book(connection, charge)
                claim(connection, [inquiry.key], self._holder, datetime.now(UTC) + LEASE)
            heapq.heappop(self._waiting)
            call = _Call(place, inquiry, charge, time.monotonic())
            self._flying[reply := Future[Completion]()] = call
            # A pool's threads would keep an interrupted process alive until the slowest call had ended.
            Thread(target=self._fulfil, args=(reply, request), daemon=True).start()

    def _fulfil(self, reply: Future[Completion], request: Request) -> None:
        try:
            reply.set_result(self._complete(request))
        except BaseException as error:
            reply.set_exception(error)

    def _complete(self, request: Request) -> Completion:
        try:
            with any_reply():
                completion = self._client.complete(request)
                return replace(completion, text=without_thinking(completion.text))
        except CallFailed as failure:
            if failure.scope == "length":
                return Completion(stop=TOO_LONG, usage=Usage())
            raise

    def _land(self, seconds: float) -> None:
        renew_every = LEASE.total_seconds() / 3
        limit = self._settings.timeout_seconds
        seconds = min([seconds, *(call.started + limit - time.monotonic() for call in self._flying.values())])
        done = wait(self._flying, max(seconds, 0), FIRST_COMPLETED).done
        for future in [f for f, call in self._flying.items() if f in done or call.started + limit <= time.monotonic()]:
            call = self._flying.pop(future)
            try:
                if not future.done():
                    raise CallFailed(problem=f"did not answer within {limit:g} s", scope="moment", maybe_billed=True)
                self._store(call, future.result())
            except CallFailed as failure:
                self._fail(call, failure)
            if call.inquiry.is_open:
                heapq.heappush(self._waiting, (call.place, call.inquiry))
            else:
                self._on_done()
        if self._flying and time.monotonic() > self._renewed_at + renew_every:
            self._renewed_at = time.monotonic()
            with self._ledger.write("spending") as connection:
                keys = [call.inquiry.key for call in self._flying.values()]
                claim(connection, keys, self._holder, datetime.now(UTC) + LEASE)

    def _store(self, call: _Call, completion: Completion) -> None:
        inquiry, account, used = call.inquiry, self._account, completion.usage
        cost = cost_of(used, inquiry.model, account.prices[inquiry.model]) if used else call.reserved.dollars
        attempt = account.attempt(inquiry.key, inquiry, completion, cost)
        with self._ledger.write("spending") as connection:
            store_attempts(connection, [attempt])
            account.settle(connection, call.reserved, calls=1, dollars=cost)
            release(connection, inquiry.key, self._holder)
        self._width, self._failures_in_a_row = account.concurrency, 0
        inquiry.take([*inquiry.attempts, attempt])

    def _fail(self, call: _Call, failure: CallFailed) -> None:
        account, settings, billed = self._account, self._settings, failure.maybe_billed
        with self._ledger.write("spending") as connection:
            account.settle(connection, call.reserved, calls=int(billed), dollars=call.reserved.dollars * billed)
            release(connection, call.inquiry.key, self._holder)
        problem = account.describe(failure)
        # Calls that were under way together fail together, and count as one failure.
        if call.started >= self._failed_at:
            self._failures_in_a_row += 1
            self._failed_at = time.monotonic()
        pause = self._retries.wait(self._failures_in_a_row, failure.retry_after)
        if failure.scope == "moment" and pause is not None:
            self._resume_at = max(self._resume_at, time.monotonic() + pause)
        if 0 < failure.retry_after <= settings.max_pause_seconds:
            with self._ledger.write("spending") as connection:
                rest_lane(connection, self._lane, failure.retry_after)
        # A rate limit says nothing against the question that met it.
        self._failures[call.inquiry.key] += failure.status != 429
        if failure.retry_after > settings.max_pause_seconds:
            account.halted = f"{problem} It asks for a wait of {failure.retry_after:.0f} s; run again after that."
        elif failure.scope == "account" or pause is None:
            account.halted = f"{problem} Calls were stopped; the next run goes on from here."
        elif failure.scope == "request" or self._failures[call.inquiry.key] >= TRIES_PER_QUESTION:
            call.inquiry.problem = problem
