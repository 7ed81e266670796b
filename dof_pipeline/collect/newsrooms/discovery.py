"""Finding a company's newsrooms from its home page, and remembering them."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urljoin, urlsplit

from dof_core.collect import platforms
from dof_core.collect.newsrooms import (
    GUESSED_FEEDS,
    GUESSED_LISTINGS,
    MAIN_KINDS,
    NewsLinks,
    Newsroom,
    newsrooms_among,
    usual_hosts,
)
from dof_core.collect.reach import sitemaps_to_read
from dof_core.collect.statuses import REFUSALS
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, site_of
from dof_core.reading.feeds.sitemaps import read_sitemap
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_resources.ledger.collection.news import read_notes, save_notes
from dof_resources.ledger.collection.sites import read_newsrooms, save_newsrooms

FEEDS_PER_NEWSROOM = 3
SITEMAPS_SEARCHED = 4

Lead = tuple[str, str]
"""An address that may be a newsroom, after its kind: what the link to it said, or how it was guessed."""


class NewsroomSearch:
    def __init__(self, crawl: SiteCrawl) -> None:
        self._crawl = crawl
        self._home = crawl.subject.website
        self._tried: set[str] = set()
        self._contents: set[tuple[str, ...]] = set()
        self._has_main = False
        self.failures: list[Failed] = []
        self.unanswered: list[Lead] = []
        """The leads behind passing failures, which a later run can follow without searching again."""

    async def newsrooms(self) -> list[Newsroom]:
        subject, limit = self._crawl.subject, self._crawl.run.settings.newsrooms_per_company
        links = await self._home_links() if subject.website else NewsLinks()
        given = [newsroom for url in subject.newsrooms for newsroom in await self._enter(url, "given")]
        if not subject.website or (links is None and given):
            return given
        if links is None:
            return await self._without_home()
        found = await self.follow(links.listings[: limit + 2])
        home = await self._newsroom("", links, given + found)
        if not (given or self._has_main):
            found += await self._through(links.about)
        if not (given or found):
            found = await self.follow([("guess", urljoin(self._home, path)) for path in GUESSED_LISTINGS])
        if not (given or self._has_main):
            found += await self._on_usual_hosts()
        if not (given or found):
            found = await self._in_sitemaps() or await self._enter(self._home, "home")
        if not (given or found or home.feeds or home.api):
            home = Newsroom(feeds=await guess_feeds(self._crawl, []))
        return [*given, *found[:limit], *([home] if home.feeds or home.api else [])]

    async def follow(self, leads: Sequence[Lead]) -> list[Newsroom]:
        entered = await asyncio.gather(*(self._enter(url, kind) for kind, url in leads))
        for (kind, url), newsrooms in zip(leads, entered, strict=True):
            self._has_main |= bool(newsrooms) and (kind in MAIN_KINDS or (kind == "guess" and "blog" not in url))
        return [newsroom for newsrooms in entered for newsroom in newsrooms]

    async def _home_links(self) -> NewsLinks | None:
        crawl = self._crawl
        reply = await crawl.get(self._home)
        if isinstance(reply, Failed):
            self.failures.append(reply)
            return None
        if canonical_url(reply.url) == canonical_url(self._home):
            self._home = reply.url  # With the `www.` and the scheme that work.
        links, listing = await crawl.links_and_listing_in(reply)
        self._contents.add(_paths_of(listing.items))
        if not (links.listings or links.feeds) and (problem := listing.problem):
            rendered = await crawl.run.browser.render(crawl.run.web, reply.url)
            if not isinstance(rendered, Failed):
                links = await crawl.news_links_in(rendered)
            if problem.kind in REFUSALS and not links.listings:
                self.failures.append(Failed("blocked", problem.reason))
        return links

    async def _without_home(self) -> list[Newsroom]:
        """A shop that refuses robots may have an open investor site. The refusal stays on record as a gap."""
        refusal = self.failures[0]
        if refusal.is_transient or not (found := await self._on_usual_hosts()):
            return []
        return [*found, Newsroom(listing=self._home)] if refusal.kind == "blocked" else found

    async def _through(self, pages: Sequence[str]) -> list[Newsroom]:
        """The newsrooms that the first useful one of these pages links to."""
        for url in pages:
            reply = await self._crawl.get(url)
            if isinstance(reply, Response):
                leads = [lead for lead in (await self._crawl.news_links_in(reply)).listings if lead[0] in MAIN_KINDS]
                if found := await self.follow(leads[:3]):
                    return found
            elif reply.is_transient:
                self.failures.append(reply)
        return []

    async def _on_usual_hosts(self) -> list[Newsroom]:
        hosts = usual_hosts(self._home)
        exist = await asyncio.gather(*map(self._crawl.run.web.transport.can_resolve, hosts))
        hosts = [url for url, does_exist in zip(hosts, exist, strict=True) if does_exist]
        await asyncio.gather(*map(self._crawl.get, hosts))
        # In order, so that of two names for one site the same is always kept.
        return [newsroom for url in hosts for newsroom in await self._enter(url, "host")]

    async def _in_sitemaps(self) -> list[Newsroom]:
        run, addresses = self._crawl.run, list[str]()
        rules = await run.web.robots(self._home)
        if isinstance(rules, Failed) or not usual_hosts(self._home):
            return []
        ahead = [urljoin(self._home, url) for url in list(rules.sitemaps) or ["/sitemap.xml"]]
        for _ in range(SITEMAPS_SEARCHED):
            if ahead and isinstance(reply := await run.web.get(ahead.pop(0), conditional=True), Response):
                sitemap = await run.compute(read_sitemap, reply.body, reply.url)
                if not isinstance(sitemap, Failed):
                    addresses += [entry.url for entry in sitemap.entries]
                    ahead += sitemaps_to_read(sitemap.children, run.job.first)
        leads = await run.compute(newsrooms_among, addresses, self._home)
        return await self.follow([("guess", url) for _, url in leads[:3]])

    async def _refused(self, url: str, kind: str, refusal: Failed) -> list[Newsroom]:
        """A platform's public API is asked once, under its robots.txt, even where its pages refuse."""
        self.failures.append(refusal)
        listing = url if kind in {"given", "releases", "news"} else ""
        q4, wordpress = (urljoin(url, path) for path in (platforms.Q4_PATH, platforms.WORDPRESS_PATH))
        web, job = self._crawl.run.web, self._crawl.run.job
        if kind not in {"given", "host", "inner", *MAIN_KINDS} or q4 in self._tried:
            return [Newsroom(listing=listing)] if listing else []
        self._tried.add(q4)
        reply = await web.get(platforms.q4_url(q4, platforms.Q4_CATEGORIES[0], 0))
        if isinstance(reply, Response) and not isinstance(platforms.read_q4(reply.body, reply.url), Failed):
            return [Newsroom(platform="q4", api=q4)]  # Its pages show nothing but this list.
        if listing and site_of(url) in self._crawl.subject.sites:
            reply = await web.get(platforms.wordpress_url(wordpress, job.first, job.last, 1))
            if isinstance(reply, Response) and not isinstance(platforms.read_wordpress(reply.body, reply.url), Failed):
                return [Newsroom(listing=listing, platform="wordpress", api=wordpress)]
        return [Newsroom(listing=listing)] if listing else []

    async def _enter(self, url: str, kind: str) -> list[Newsroom]:
        """The page as a newsroom, if it is one, after any list of releases that it only links to."""
        crawl = self._crawl
        if canonical_url(url) in self._tried and kind not in {"given", "home"}:
            return []
        self._tried.add(canonical_url(url))
        reply = await crawl.get(url)
        if isinstance(reply, Failed):
            if reply.kind == "blocked" and kind != "guess":
                return await self._refused(url, kind, reply)
            # A proxy answers for a host that does not exist as it does for one that is down.
            if reply.is_transient and kind != "host":
                self.failures.append(reply)
                self.unanswered.append((kind, url))
            return [Newsroom(listing=url)] if kind == "given" else []
        if canonical_url(reply.url) != canonical_url(url):
            if canonical_url(reply.url) in self._tried and kind != "given":
                return []
            self._tried.add(canonical_url(reply.url))
        if _looks_like_feed(reply.body) and not isinstance(await crawl.feed(url), Failed):
            return [Newsroom(feeds=(url,))]
        links, listing = await crawl.links_and_listing_in(reply)
        if listing.problem and listing.problem.kind == "bot_check" and kind != "guess":
            newsrooms = await self._refused(url, kind, Failed("blocked", listing.problem.reason))
            if any(newsroom.api for newsroom in newsrooms):
                return newsrooms
        if kind == "host":
            # A wildcard name serves the home page again, and a parked one leads to a stranger.
            content = _paths_of(listing.items)
            is_elsewhere = site_of(reply.url) != site_of(url) and site_of(url).partition(".")[0] not in reply.url
            if (
                is_elsewhere
                or canonical_url(reply.url) == canonical_url(self._home)
                or (content and content in self._contents)
            ):
                return []
            self._contents.add(content)
        is_dated = len(crawl.days_of(list(listing.items))) >= (2 if kind == "home" else 1)
        inner = []
        if kind in {"given", "news", "investors", "other", "host"}:
            kinds = {"releases"} if is_dated else {"releases", "news"}
            articles = {hit.url for hit in listing.items}
            leads = [("inner", to) for its_kind, to in links.listings if its_kind in kinds and to not in articles]
            inner = await self.follow(leads[:2])
        is_named = kind in {"given", "releases", "news", "blog", "inner"}
        is_missing = listing.problem and listing.problem.kind == "soft_404"
        is_newsroom = is_dated or (is_named and not is_missing and not inner) or (kind == "given" and listing.items)
        newsroom = await self._newsroom(url if is_newsroom else "", links, inner)
        return [
            *inner,
            *([newsroom] if newsroom.listing or (kind != "guess" and (newsroom.feeds or newsroom.api)) else []),
        ]

    async def _newsroom(self, listing: str, links: NewsLinks, others: list[Newsroom]) -> Newsroom:
        taken = set() if listing else {way for newsroom in others for way in (*newsroom.feeds, newsroom.api)}
        feeds = await self._working([url for url in links.feeds if url not in taken][:FEEDS_PER_NEWSROOM])
        if links.api in taken:
            return Newsroom(listing=listing, feeds=feeds)
        return Newsroom(listing=listing, feeds=feeds, platform=links.platform, api=links.api)

    async def _working(self, feeds: list[str]) -> tuple[str, ...]:
        """Those that hold a feed, less any that only repeats another in a second format."""
        working: dict[frozenset[str], str] = {}
        for url, hits in zip(feeds, await asyncio.gather(*map(self._crawl.feed, feeds)), strict=True):
            if not isinstance(hits, Failed):
                working.setdefault(frozenset(canonical_url(hit.url) for hit in hits), url)
            elif hits.is_transient:
                self.failures.append(hits)
        return tuple(working.values())


async def guess_feeds(crawl: SiteCrawl, listings: Sequence[str]) -> tuple[str, ...]:
    """The first feed at a usual address under each listing, and under the home page."""
    found = []
    for page in filter(None, [*listings, crawl.subject.website]):
        for url in (urljoin(f"{page.rstrip('/')}/", name) for name in GUESSED_FEEDS):
            if not isinstance(hits := await crawl.feed(url), Failed) and hits:
                found.append(url)
                break
    return tuple(dict.fromkeys(found))


def addresses_key(subject: Subject) -> str:
    return digest(subject.website, subject.newsrooms)


async def find_newsrooms(crawl: SiteCrawl, *, afresh: bool = False) -> tuple[list[Newsroom], list[Failed], bool]:
    """The company's newsrooms, what hindered the search for them, and whether they come from memory."""
    run = crawl.run
    key = digest(addresses_key(crawl.subject), run.job.archive_id)
    remembered = await run.ledger.read(read_newsrooms, key)
    known, found_on = remembered or ([], run.job.today)
    search, note = NewsroomSearch(crawl), f"unanswered {key}"
    is_remembered = bool(known) and not afresh and (run.job.today - found_on).days < run.settings.rediscover_days
    if is_remembered:
        if not (leads := (await run.ledger.read_batched(read_notes, note)).get(note)):
            return known, [], True
        followed = await search.follow([(kind, url) for kind, url in leads])
        replaced = {url for _, url in leads} - {url for _, url in search.unanswered}
        newsrooms = [newsroom for newsroom in known if newsroom.listing not in replaced] + followed
    else:
        newsrooms, found_on = await search.newsrooms(), run.job.today
        if not newsrooms:
            return known, search.failures, False
    passing = sum(failure.is_transient for failure in search.failures)
    # A site that is down today has not lost its newsrooms.
    newsrooms = list(dict.fromkeys([*newsrooms, *(known if passing else ())]))
    if passing == len(search.unanswered):
        await run.ledger.write(save_newsrooms, key, newsrooms, found_on)
        await run.ledger.write_batched(save_notes, (note, search.unanswered))
    return newsrooms, search.failures, is_remembered


def _paths_of(hits: Sequence[Hit]) -> tuple[str, ...]:
    return tuple(urlsplit(hit.url).path for hit in hits)


def _looks_like_feed(body: bytes) -> bool:
    opening = body[:600].lower()
    return b"<html" not in opening and any(mark in opening for mark in (b"<?xml", b"<rss", b"<feed", b"jsonfeed.org"))
