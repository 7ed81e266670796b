"""One visit to a company's site: each address is asked for once, and what goes wrong is noted."""

import asyncio
from dataclasses import dataclass, field
from datetime import date

from dof_core.collect.links import StoredPage
from dof_core.collect.rooms import Doors, find_doors
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_core.reading.feeds.syndication import read_feed
from dof_core.reading.listings.listing import Listing, read_listing
from dof_pipeline.collect.engine.context import Run, fetch_task, storable_url
from dof_pipeline.collect.engine.fetch import fetch_page
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.web.once import Once


@dataclass
class Haul:
    """What one way into a newsroom gave."""

    hits: list[Hit] = field(default_factory=list)
    reached: bool = False
    """It went back past the first day of the span."""
    ended: bool = False
    """It showed all that it has."""
    failure: Failed | None = None
    shortfall: str = ""
    """Why it stopped short of the week, where that is no failure."""
    passed_over: list[Hit] = field(default_factory=list)
    """Undated links that come after older ones."""


class Visit:
    def __init__(self, run: Run, subject: Subject, *, is_trial: bool = False) -> None:
        self.is_trial = is_trial
        """Its links will not be recorded, so it does not count as a read of the feeds."""
        self.run = run
        self.subject = subject
        self.sites = subject.sites
        """The domains on which the company itself publishes."""
        self.warnings: list[str] = []
        self.undated_left = run.settings.undated_links
        self.undated_missed = 0
        self._replies: Once[Response | Failed] = Once()
        self._listings: Once[Listing] = Once()
        self._feeds: Once[list[Hit] | Failed] = Once()

    async def get(self, url: str) -> Response | Failed:
        return await self._replies.get(canonical_url(url), lambda: self.run.web.get(url, conditional=True))

    async def listing_in(self, reply: Response) -> Listing:
        key = f"{canonical_url(reply.url)} {len(reply.body)}"
        return await self._listings.get(key, lambda: self.run.readers.read(read_listing, reply))

    async def doors_in(self, reply: Response) -> Doors:
        return await self.run.readers.read(find_doors, reply)

    async def feed(self, url: str) -> list[Hit] | Failed:
        async def read() -> list[Hit] | Failed:
            reply = await self.get(url)
            return reply if isinstance(reply, Failed) else await self.run.compute(read_feed, reply.body, reply.url)

        return await self._feeds.get(canonical_url(url), read)

    async def pages_of(self, hits: list[Hit]) -> list[StoredPage | None]:
        """The pages of links that state no date, which have to be fetched to learn it; None past the limit."""
        urls = [storable_url(hit.url) for hit in hits]
        known = await self.run.ledger.read(read_pages, urls)

        async def page(url: str, hit: Hit) -> StoredPage | None:
            if url not in known:
                if not self.undated_left:
                    self.undated_missed += 1
                    return None
                self.undated_left -= 1
            return await fetch_page(self.run, fetch_task(self.run.job, url, hit))

        return await asyncio.gather(*map(page, urls, hits))

    def days_of(self, hits: list[Hit]) -> list[date]:
        return [day for hit in hits if (day := self.run.day_of(hit))]
