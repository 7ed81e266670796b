"""What a task's handler works with."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import date
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import Connection

from dof_core.collect.links import Link, StoredPage, day_of
from dof_core.collect.tasks import FETCH, Done, Found, Task
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.urls import canonical_url, host_of
from dof_core.model.versions import code_version
from dof_core.model.week import monday_of
from dof_core.reading.pdf import is_pdf
from dof_pipeline.collect.engine.job import Job
from dof_resources.browser.pool import BrowserPool
from dof_resources.ledger.collection import inventory, outcomes, queue, sites
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.runtime.parallel import Isolated
from dof_resources.runtime.progress import Progress
from dof_resources.web.client import MAX_URL_LENGTH, Web
from dof_resources.web.once import Once

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

CALLS_AHEAD = 2
QUICK_BYTES = 1_000_000
"""A smaller page is read on the event loop, since the way to a thread and back would add a fifth to its time."""
FULL_FEED = 10
"""A feed with this many items has probably pushed older ones out."""
READER = code_version("dof_core.reading", "dof_core.language")
"""A page that another version read is read again from its stored bytes."""


class Run:
    def __init__(self, job: Job, web: Web, browser: BrowserPool, progress: Progress, isolated: Isolated | None) -> None:
        self.job = job
        self.web = web
        self.ledger = web.ledger
        self.browser = browser
        self.progress = progress
        self.settings = job.settings.collect
        self.timezone = job.settings.timezone
        self.pages: Once[StoredPage] = Once(keep=lambda page: page.status != "fetched")
        self.trust: dict[str, sites.Trust | None] = {}
        self.trials: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """Held while a host's first article is compared with Chrome's."""
        self._isolated = isolated
        # Few, so that a call to the ledger never waits behind many.
        self._calls_ahead = asyncio.Semaphore(CALLS_AHEAD)

    async def compute(self, function: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """Work off the event loop, in one thread: the PDF library allows no more. Calls must pickle."""
        if self._isolated:
            return await self._isolated.compute(function, *args)
        async with self._calls_ahead:
            return await asyncio.get_running_loop().run_in_executor(self.ledger.thread, function, *args)

    async def read(self, reader: Callable[[bytes, str, str], Result], reply: Response) -> Result:
        """Call a reader with the reply's body, address and content type."""
        if self._isolated or len(reply.body) > QUICK_BYTES or is_pdf(reply.body):
            return await self.compute(reader, reply.body, reply.url, reply.content_type)
        await self.ledger.until_idle()
        return reader(reply.body, reply.url, reply.content_type)

    async def add(self, tasks: Sequence[Task]) -> None:
        await self.ledger.write(queue.add, self.job.scope, tasks, archive=self.job.archive_id)

    async def record(self, finds: Iterable[Found]) -> None:
        """Put hits in the inventory, and queue the fetch of those that are wanted and may lie in the span."""
        today, links = self.job.today, []
        week = self.job.week.monday if self.job.week else monday_of(today)
        for found in finds:
            stamps = (found.hit.stamp,) if found.hit.stamp else ()
            links.append(
                Link(found.hit.key or storable_url(found.hit.url), found, stamps, self.day_of(found.hit), today, week)
            )
        await self.record_links(links)

    async def record_links(self, links: Iterable[Link]) -> None:
        if links := list(links):
            await self.ledger.write_batched(self._record, links)

    async def save_evidence(self, task: Task, lines: Sequence[str]) -> None:
        await self.ledger.write_batched(outcomes.save_evidence, (self.job.scope, task, lines))

    def day_of(self, hit: Hit) -> date | None:
        return day_of([hit.stamp] if hit.stamp else [], self.job.today, self.timezone)

    async def feed_gap(self, url: str, hits: Sequence[Hit]) -> str:
        """Remember this read of a feed, and warn if it is full and shares nothing with the last."""
        key, items = canonical_url(url), [digest(canonical_url(hit.url), size=5) for hit in hits]
        last = (await self.ledger.read_batched(sites.read_feed_reads, key)).get(key)
        oldest = min(filter(None, map(self.day_of, hits)), default=None)
        is_gap = bool(last and last.items and len(hits) >= FULL_FEED and set(items).isdisjoint(last.items))
        since = min(filter(None, (oldest, last.unbroken_since if last and not is_gap else None)), default=None)
        if items and (read := sites.FeedRead(key, items, since)) != last:
            await self.ledger.write_batched(sites.save_feed_reads, read)
        return f"The feed {url} shares nothing with its last read, so items may have been missed." if is_gap else ""

    def _record(self, connection: Connection, batches: Sequence[Sequence[Link]]) -> None:
        job, seen = self.job, [link for batch in batches for link in batch]
        inventory.add_links(connection, seen, job.week.monday if job.week else None, self.timezone)
        fetches: dict[str, Task] = {}
        for link in seen:
            # A release that only its list holds costs no request, and may have left the list by its week's run.
            is_at_hand = link.found.hit.shares_page and link.found.hit.html
            if link.found.state == "wanted" and (is_at_hand or job.span.calls_for(link.found.subject_id, link.day)):
                fetches.setdefault(link.url, fetch_task(job, link.url, link.found.hit))
        known = read_pages(connection, fetches)
        needed = [task for url, task in fetches.items() if needs_fetch(job, known.get(url))]
        queue.add(connection, job.scope, needed, found_by=self.web.worker.id)


Planner = Callable[[Job], Iterable[Task]]
Handler = Callable[[Run, Task], Awaitable[Done | Failed]]


def storable_url(address: str) -> str:
    """The canonical URL, shortened where it is too long for a database's index."""
    url = canonical_url(address)
    return url if len(url) <= MAX_URL_LENGTH else f"{url[:500]}#{digest(url)}"


def fetch_task(job: Job, url: str, hit: Hit) -> Task:
    in_feed = bool(hit.html or (hit.stamp and hit.stamp.rung == "feed"))
    payload: dict[str, Any] = {
        "link": hit.url,
        "html": hit.html,
        "snippet": hit.snippet if in_feed else "",
        "in_feed": in_feed,
    }
    if hit.key:
        day = hit.stamp and hit.stamp.day.isoformat()
        payload["item"] = {"headline": hit.title, "day": day, "shares_page": hit.shares_page}
    # More tasks than connections, so that the host stays busy while pages are being read.
    width = job.settings.collect.host_requests * 2
    return Task(kind="fetch", key=url, payload=payload, phase=FETCH, lane=host_of(url), width=width)


def current_readers() -> tuple[str, str]:
    """Today's, and none: a page without stored bytes cannot be read again."""
    return READER, ""


def needs_fetch(job: Job, page: StoredPage | None) -> bool:
    if page is None or page.status == "pending":
        return True
    if page.status == "fetched":
        return page.reader not in current_readers()
    # Refusals and missing pages are often passing, so a weekly run on a later day asks again.
    is_stale = bool(job.week) and not job.replay and page.seen_on < job.today
    return is_stale or job.refresh or page.archive != job.archive_id
