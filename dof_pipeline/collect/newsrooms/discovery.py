"""Finding a company's newsrooms from its home page, and remembering them."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urljoin, urlsplit

from dof_core.collect import platforms
from dof_core.collect.reach import sitemaps_to_read
from dof_core.collect.rooms import (
    GUESSED_FEEDS,
    GUESSED_LISTINGS,
    MAIN_KINDS,
    Doors,
    Room,
    newsrooms_among,
    usual_hosts,
)
from dof_core.collect.statuses import REFUSALS
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, site_of
from dof_core.reading.feeds.sitemaps import read_sitemap
from dof_pipeline.collect.newsrooms.visit import Visit
from dof_resources.ledger.collection.news import read_notes, save_notes
from dof_resources.ledger.collection.sites import read_rooms, save_rooms

FEEDS_PER_ROOM = 3
SITEMAPS_SEARCHED = 4

Lead = tuple[str, str]
"""An address that may be a newsroom, after its kind: what the link to it said, or how it was guessed."""


class NewsroomSearch:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._home = visit.subject.website
        self._tried: set[str] = set()
        self._contents: set[tuple[str, ...]] = set()
        self._has_main = False
        self.failures: list[Failed] = []
        self.unanswered: list[Lead] = []
        """The leads behind passing failures, which a later run can follow without searching again."""

    async def rooms(self) -> list[Room]:
        subject, limit = self._visit.subject, self._visit.run.settings.newsrooms_per_company
        doors = await self._home_doors() if subject.website else Doors()
        given = [room for url in subject.newsrooms for room in await self._enter(url, "given")]
        if not subject.website or (doors is None and given):
            return given
        if doors is None:
            return await self._without_home()
        found = await self.follow(doors.listings[: limit + 2])
        home = await self._room("", doors, given + found)
        if not (given or self._has_main):
            found += await self._through(doors.about)
        if not (given or found):
            found = await self.follow([("guess", urljoin(self._home, path)) for path in GUESSED_LISTINGS])
        if not (given or self._has_main):
            found += await self._on_usual_hosts()
        if not (given or found):
            found = await self._in_sitemaps() or await self._enter(self._home, "home")
        if not (given or found or home.feeds or home.api):
            home = Room(feeds=await guess_feeds(self._visit, []))
        return [*given, *found[:limit], *([home] if home.feeds or home.api else [])]

    async def follow(self, leads: Sequence[Lead]) -> list[Room]:
        entered = await asyncio.gather(*(self._enter(url, kind) for kind, url in leads))
        for (kind, url), rooms in zip(leads, entered, strict=True):
            self._has_main |= bool(rooms) and (kind in MAIN_KINDS or (kind == "guess" and "blog" not in url))
        return [room for rooms in entered for room in rooms]

    async def _home_doors(self) -> Doors | None:
        visit = self._visit
        reply = await visit.get(self._home)
        if isinstance(reply, Failed):
            self.failures.append(reply)
            return None
        if canonical_url(reply.url) == canonical_url(self._home):
            self._home = reply.url  # With the `www.` and the scheme that work.
        doors, listing = await visit.doors_in(reply), await visit.listing_in(reply)
        self._contents.add(_paths_of(listing.items))
        if not (doors.listings or doors.feeds) and (problem := listing.problem):
            rendered = await visit.run.browser.render(visit.run.web, reply.url)
            if not isinstance(rendered, Failed):
                doors = await visit.doors_in(rendered)
            if problem.kind in REFUSALS and not doors.listings:
                self.failures.append(Failed("blocked", problem.reason))
        return doors

    async def _without_home(self) -> list[Room]:
        """A shop that refuses robots may have an open investor site. The refusal stays on record as a gap."""
        refusal = self.failures[0]
        if refusal.is_transient or not (found := await self._on_usual_hosts()):
            return []
        return [*found, Room(listing=self._home)] if refusal.kind == "blocked" else found

    async def _through(self, pages: Sequence[str]) -> list[Room]:
        """The newsrooms that the first useful one of these pages links to."""
        for url in pages:
            reply = await self._visit.get(url)
            if isinstance(reply, Response):
                leads = [lead for lead in (await self._visit.doors_in(reply)).listings if lead[0] in MAIN_KINDS]
                if found := await self.follow(leads[:3]):
                    return found
            elif reply.is_transient:
                self.failures.append(reply)
        return []

    async def _on_usual_hosts(self) -> list[Room]:
        hosts = usual_hosts(self._home)
        exist = await asyncio.gather(*map(self._visit.run.web.transport.can_resolve, hosts))
        hosts = [url for url, does_exist in zip(hosts, exist, strict=True) if does_exist]
        await asyncio.gather(*map(self._visit.get, hosts))
        # In order, so that of two names for one site the same is always kept.
        return [room for url in hosts for room in await self._enter(url, "host")]

    async def _in_sitemaps(self) -> list[Room]:
        run, addresses = self._visit.run, list[str]()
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

    async def _refused(self, url: str, kind: str, refusal: Failed) -> list[Room]:
        """A platform's public API is asked once, under its robots.txt, even where its pages refuse."""
        self.failures.append(refusal)
        listing = url if kind in {"given", "releases", "news"} else ""
        q4, wordpress = (urljoin(url, path) for path in (platforms.Q4_PATH, platforms.WORDPRESS_PATH))
        web, job = self._visit.run.web, self._visit.run.job
        if kind not in {"given", "host", "inner", *MAIN_KINDS} or q4 in self._tried:
            return [Room(listing=listing)] if listing else []
        self._tried.add(q4)
        reply = await web.get(platforms.q4_url(q4, platforms.Q4_CATEGORIES[0], 0))
        if isinstance(reply, Response) and not isinstance(platforms.read_q4(reply.body, reply.url), Failed):
            return [Room(platform="q4", api=q4)]  # Its pages show nothing but this list.
        if listing and site_of(url) in self._visit.subject.sites:
            reply = await web.get(platforms.wordpress_url(wordpress, job.first, job.last, 1))
            if isinstance(reply, Response) and not isinstance(platforms.read_wordpress(reply.body, reply.url), Failed):
                return [Room(listing=listing, platform="wordpress", api=wordpress)]
        return [Room(listing=listing)] if listing else []

    async def _enter(self, url: str, kind: str) -> list[Room]:
        """The page as a newsroom, if it is one, after any list of releases that it only links to."""
        visit = self._visit
        if canonical_url(url) in self._tried and kind not in {"given", "home"}:
            return []
        self._tried.add(canonical_url(url))
        reply = await visit.get(url)
        if isinstance(reply, Failed):
            if reply.kind == "blocked" and kind != "guess":
                return await self._refused(url, kind, reply)
            # A proxy answers for a host that does not exist as it does for one that is down.
            if reply.is_transient and kind != "host":
                self.failures.append(reply)
                self.unanswered.append((kind, url))
            return [Room(listing=url)] if kind == "given" else []
        if canonical_url(reply.url) != canonical_url(url):
            if canonical_url(reply.url) in self._tried and kind != "given":
                return []
            self._tried.add(canonical_url(reply.url))
        if _looks_like_feed(reply.body) and not isinstance(await visit.feed(url), Failed):
            return [Room(feeds=(url,))]
        listing, doors = await visit.listing_in(reply), await visit.doors_in(reply)
        if listing.problem and listing.problem.kind == "bot_check" and kind != "guess":
            rooms = await self._refused(url, kind, Failed("blocked", listing.problem.reason))
            if any(room.api for room in rooms):
                return rooms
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
        is_dated = len(visit.days_of(list(listing.items))) >= (2 if kind == "home" else 1)
        inner = []
        if kind in {"given", "news", "investors", "other", "host"}:
            kinds = {"releases"} if is_dated else {"releases", "news"}
            articles = {hit.url for hit in listing.items}
            leads = [("inner", to) for its_kind, to in doors.listings if its_kind in kinds and to not in articles]
            inner = await self.follow(leads[:2])
        is_named = kind in {"given", "releases", "news", "blog", "inner"}
        is_missing = listing.problem and listing.problem.kind == "soft_404"
        is_room = is_dated or (is_named and not is_missing and not inner) or (kind == "given" and listing.items)
        room = await self._room(url if is_room else "", doors, inner)
        return [*inner, *([room] if room.listing or (kind != "guess" and (room.feeds or room.api)) else [])]

    async def _room(self, listing: str, doors: Doors, others: list[Room]) -> Room:
        taken = set() if listing else {way for room in others for way in (*room.feeds, room.api)}
        feeds = await self._working([url for url in doors.feeds if url not in taken][:FEEDS_PER_ROOM])
        if doors.api in taken:
            return Room(listing=listing, feeds=feeds)
        return Room(listing=listing, feeds=feeds, platform=doors.platform, api=doors.api)

    async def _working(self, feeds: list[str]) -> tuple[str, ...]:
        """Those that hold a feed, less any that only repeats another in a second format."""
        working: dict[frozenset[str], str] = {}
        for url, hits in zip(feeds, await asyncio.gather(*map(self._visit.feed, feeds)), strict=True):
            if not isinstance(hits, Failed):
                working.setdefault(frozenset(canonical_url(hit.url) for hit in hits), url)
            elif hits.is_transient:
                self.failures.append(hits)
        return tuple(working.values())


async def guess_feeds(visit: Visit, listings: Sequence[str]) -> tuple[str, ...]:
    """The first feed at a usual address under each listing, and under the home page."""
    found = []
    for page in filter(None, [*listings, visit.subject.website]):
        for url in (urljoin(f"{page.rstrip('/')}/", name) for name in GUESSED_FEEDS):
            if not isinstance(hits := await visit.feed(url), Failed) and hits:
                found.append(url)
                break
    return tuple(dict.fromkeys(found))


def addresses_key(subject: Subject) -> str:
    return digest(subject.website, subject.newsrooms)


async def find_rooms(visit: Visit, *, afresh: bool = False) -> tuple[list[Room], list[Failed], bool]:
    """The company's newsrooms, what hindered the search for them, and whether they come from memory."""
    run = visit.run
    key = digest(addresses_key(visit.subject), run.job.archive_id)
    remembered = await run.ledger.read(read_rooms, key)
    known, found_on = remembered or ([], run.job.today)
    search, note = NewsroomSearch(visit), f"unanswered {key}"
    is_remembered = bool(known) and not afresh and (run.job.today - found_on).days < run.settings.rediscover_days
    if is_remembered:
        if not (leads := (await run.ledger.read_batched(read_notes, note)).get(note)):
            return known, [], True
        followed = await search.follow([(kind, url) for kind, url in leads])
        replaced = {url for _, url in leads} - {url for _, url in search.unanswered}
        rooms = [room for room in known if room.listing not in replaced] + followed
    else:
        rooms, found_on = await search.rooms(), run.job.today
        if not rooms:
            return known, search.failures, False
    passing = sum(failure.is_transient for failure in search.failures)
    # A site that is down today has not lost its newsrooms.
    rooms = list(dict.fromkeys([*rooms, *(known if passing else ())]))
    if passing == len(search.unanswered):
        await run.ledger.write(save_rooms, key, rooms, found_on)
        await run.ledger.write_batched(save_notes, (note, search.unanswered))
    return rooms, search.failures, is_remembered


def _paths_of(hits: Sequence[Hit]) -> tuple[str, ...]:
    return tuple(urlsplit(hit.url).path for hit in hits)


def _looks_like_feed(body: bytes) -> bool:
    opening = body[:600].lower()
    return b"<html" not in opening and any(mark in opening for mark in (b"<?xml", b"<rss", b"<feed", b"jsonfeed.org"))
