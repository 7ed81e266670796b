"""Half-price batches. Each is in the ledger before it is sent, so that no restart pays for it twice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any
from uuid import uuid4

from dof_resources.ledger.answers import Batch, close_batch, confirm_batch, open_batch, open_batches, store_attempts
from dof_resources.ledger.database import chunks
from dof_resources.ledger.spending import Charge, book
from dof_resources.llm.account import Account, free_to_ask
from dof_resources.llm.inquiry import Inquiry
from dof_resources.llm.prices import BATCH_FACTOR, ceiling_of, cost_of
from dof_resources.llm.provider import BatchProvider, CallFailed, Completion, Request, Usage, any_reply

# At the longest text that the settings allow, this stays under the provider's 256 MB.
BATCH_SIZE = 500
GRACE = timedelta(minutes=2)
"""Allowed for clocks that differ, and for a new batch to appear in the provider's list."""

Results = Mapping[str, Completion | None]


class Batches:
    def __init__(self, account: Account, client: BatchProvider, daily_cap: float | None) -> None:
        self._account, self._client, self._daily_cap = account, client, daily_cap
        self._settings, self._ledger = account.settings, account.ledger
        self._failures_in_a_row = 0
        self.sent: set[str] = set()
        """What comes back from a batch unanswered is asked directly."""

    def send(self, inquiries: Sequence[Inquiry[Any]]) -> None:
        """Send those never asked before, from the first on, as far as the budget reaches."""
        new = [inquiry for inquiry in inquiries if not inquiry.attempts and inquiry.key not in self.sent]
        for _, alike in groupby(new, lambda inquiry: (inquiry.purpose, inquiry.model, inquiry.prompt_version)):
            for some in chunks(list(alike), BATCH_SIZE):
                if self._account.halted or not self._send(some):
                    return

    def collect(self) -> None:
        """Store the answers of every batch that has ended, whichever run sent it."""
        with self._ledger.read() as connection:
            waiting = open_batches(connection, self._account.provider)
        for batch in waiting:
            try:
                with any_reply():
                    results = self._client.results(batch.remote_id) if batch.remote_id else self._search(batch)
            except CallFailed as failure:
                if failure.status == 404:
                    # Its results have expired, or belong to another account. It may have been billed.
                    self._close(batch, None)
                    continue
                self._failures_in_a_row += 1
                if failure.scope == "account" or self._failures_in_a_row >= self._settings.max_failures:
                    self._account.halted = f"{self._account.describe(failure)} The next run collects the batch."
                return
            self._failures_in_a_row = 0
            if results is not None:
                self._close(batch, results)

    def _send(self, inquiries: Sequence[Inquiry[Any]]) -> bool:
        account, first = self._account, inquiries[0]
        prepared = {inquiry.key: inquiry.request(self._settings.max_output_tokens) for inquiry in inquiries}
        requests: dict[str, Request] = {}
        charge, problem = account.charge(first.purpose, 0, calls=0), ""
        with self._ledger.write("spending") as connection:
            for inquiry in free_to_ask(connection, inquiries):
                most = ceiling_of(prepared[inquiry.key], account.prices[first.model]) * BATCH_FACTOR
                larger = replace(charge, calls=charge.calls + 1, dollars=charge.dollars + most)
                if problem := account.over_budget(connection, larger, self._daily_cap):
                    break
                charge, requests[inquiry.key] = larger, prepared[inquiry.key]
            if not requests:
                return not problem
            batch = Batch(
                id=uuid4().hex[:16],
                provider=account.provider,
                model=first.model,
                purpose=first.purpose,
                prompt_version=first.prompt_version,
                week=account.week,
                size=len(requests),
                reserved=charge.dollars,
                sent_at=datetime.now(UTC),
            )
            book(connection, _reserve_of(batch))
            open_batch(connection, batch, list(requests))
        self.sent.update(requests)
        return self._submit(batch, requests) and not problem

    def _submit(self, batch: Batch, requests: Mapping[str, Request]) -> bool:
        try:
            with any_reply():
                remote_id = self._client.submit({f"{batch.id}_{key}": request for key, request in requests.items()})
        except CallFailed as failure:
            # Where the provider may have taken it all the same, the batch stays open for `_search`.
            if not failure.maybe_billed and failure.status < 500:
                self._close(batch, {})
            return False
        with self._ledger.write() as connection:
            confirm_batch(connection, batch, remote_id)
        return True

    def _search(self, batch: Batch) -> Results | None:
        """Find a batch whose receipt was lost, by the ids of its requests. Empty where it never arrived."""
        may_arrive = datetime.now(UTC) < batch.sent_at + timedelta(seconds=self._settings.timeout_seconds) + GRACE
        for remote_id in self._client.batches_since(batch.sent_at - GRACE, batch.size):
            results = self._client.results(remote_id)
            if results is None:
                may_arrive = True
            elif any(name.startswith(batch.id) for name in results):
                return results
        return None if may_arrive else {}

    def _close(self, batch: Batch, results: Results | None) -> None:
        """With no results to be had, the reserve stays booked."""
        account, price = self._account, self._account.prices.get(batch.model)
        attempts = []
        for name, completion in (results or {}).items():
            if completion:
                # The batch's model may since have left the settings, and its price with it.
                cost = cost_of(completion.usage or Usage(), batch.model, price) * BATCH_FACTOR if price else None
                paid = batch.reserved / batch.size if cost is None else cost
                attempts.append(account.attempt(name.removeprefix(f"{batch.id}_"), batch, completion, paid))
        with self._ledger.write("spending") as connection:
            if close_batch(connection, batch) and results is not None:
                store_attempts(connection, attempts)
                dollars = sum(attempt.cost for attempt in attempts)
                account.settle(connection, _reserve_of(batch), calls=len(attempts), dollars=dollars)


def _reserve_of(batch: Batch) -> Charge:
    return Charge(
        provider=batch.provider,
        purpose=batch.purpose,
        day=batch.sent_at.date(),
        week=batch.week,
        calls=batch.size,
        dollars=batch.reserved,
    )
