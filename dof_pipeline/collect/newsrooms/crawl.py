"""One crawl of a company's site: each address is asked for once, and what goes wrong is noted."""

import asyncio
from datetime import date

from dof_core.collect.links import StoredPage
from dof_core.collect.newsrooms import NewsLinks, find_news_links, read_links_and_listing
from dof_core.collect.releases import ReleaseIndex, address_of
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_core.model.week import monday_of
from dof_core.reading.feeds.syndication import read_items
from dof_core.reading.listings.listing import Listing, read_listing
from dof_pipeline.collect.engine.context import Run, fetch_task, storable_url
from dof_pipeline.collect.engine.fetch import fetch_page
from dof_resources.ledger.collection.inventory import releases_at, releases_titled
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.ledger.collection.sites import FeedRead
from dof_resources.web.once import Once


class SiteCrawl:
    def __init__(self, run: Run, subject: Subject) -> None:
        self.run = run
        self.subject = subject
        self.since = run.job.week.monday if run.job.week else monday_of(run.job.today)
        """The day past which a list has to reach, for the week to count as read."""
        self.releases = ReleaseIndex()
        self.days: dict[str, date] = {}
        """By key, the days that any list or page has given."""
        self.reads_to_save: dict[str, FeedRead] = {}
        """They count only once their links are in the inventory."""
        self.first_fetched: set[str] = set()
        """The undated links whose pages no earlier crawl had asked for."""
        self.warnings: list[str] = []
        self.undated_left = run.settings.undated_links
        self.undated_missed = 0
        self._asked: set[str] = set()
        self._replies: Once[Response | Failed] = Once()
        self._listings: dict[str, Listing] = {}
        self._feeds: Once[list[Hit] | Failed] = Once()

    async def get(self, url: str) -> Response | Failed:
        return await self._replies.get(canonical_url(url), lambda: self.run.web.get(url, conditional=True))

    async def listing_in(self, reply: Response) -> Listing:
        if (key := _page_key(reply)) not in self._listings:
            self._listings[key] = await self.run.read(read_listing, reply)
        return self._listings[key]

    async def links_and_listing_in(self, reply: Response) -> tuple[NewsLinks, Listing]:
        links, listing = await self.run.read(read_links_and_listing, reply)
        return links, self._listings.setdefault(_page_key(reply), listing)

    async def news_links_in(self, reply: Response) -> NewsLinks:
        return await self.run.read(find_news_links, reply)

    async def feed(self, url: str) -> list[Hit] | Failed:
        async def read() -> list[Hit] | Failed:
            reply = await self.get(url)
            return reply if isinstance(reply, Failed) else await self.run.compute(read_items, reply.body, reply.url)

        return await self._feeds.get(canonical_url(url), read)

    async def identify(self, hits: list[Hit]) -> list[Hit]:
        """One list's items, each with the key of the release that it is."""
        ledger, subject_id = self.run.ledger, self.subject.id
        days, addresses = list(map(self.run.day_of, hits)), [address_of(hit.url) for hit in hits]
        if unasked := set(addresses) - self._asked:
            self.releases.remember(known := await ledger.read(releases_at, subject_id, unasked))
            new = unasked - {release.address for release in known}
            if titles := {h.title for h, address in zip(hits, addresses, strict=True) if h.stamp and address in new}:
                self.releases.remember(await ledger.read(releases_titled, subject_id, titles))
            self._asked |= unasked
        return self.releases.identify(hits, days, [storable_url(hit.url) for hit in hits])

    async def pages_of(self, hits: list[Hit]) -> list[StoredPage | None]:
        """The pages of links that state no date, which have to be fetched to learn it; None past the limit."""
        urls = [hit.key for hit in hits]
        known = await self.run.ledger.read(read_pages, urls)

        async def page(url: str, hit: Hit) -> StoredPage | None:
            if url not in known:
                self.first_fetched.add(url)
                if not self.undated_left:
                    self.undated_missed += 1
                    return None
                self.undated_left -= 1
            return await fetch_page(self.run, fetch_task(self.run.job, url, hit))

        return await asyncio.gather(*map(page, urls, hits))

    def days_of(self, hits: list[Hit]) -> list[date]:
        return [day for hit in hits if (day := self.run.day_of(hit))]


def _page_key(reply: Response) -> str:
    """Chrome's copy of a page has the same address as the plain one."""
    return f"{canonical_url(reply.url)} {len(reply.body)}"
