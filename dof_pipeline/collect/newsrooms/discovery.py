"""Finding a company's newsrooms from its home page, and remembering them."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urljoin

from dof_core.collect.rooms import GUESSED_FEEDS, GUESSED_LISTINGS, Doors, Room
from dof_core.collect.statuses import REFUSALS
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_pipeline.collect.newsrooms.visit import Visit
from dof_resources.ledger.collection.sites import read_rooms, save_rooms

FEEDS_PER_ROOM = 3


class Search:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._tried: set[str] = set()
        self.failures: list[Failed] = []

    async def rooms(self) -> list[Room]:
        subject, limit = self._visit.subject, self._visit.run.settings.newsrooms_per_company
        given = [room for url in subject.newsrooms for room in await self._enter(url, "given")]
        doors = await self._home_doors()
        if doors is None:
            return given
        found = await self._enter_all(doors.listings[: limit + 2])
        home = await self._room("", doors, given + found)
        if not (given or found):
            found = await self._enter_all([("guess", urljoin(subject.website, path)) for path in GUESSED_LISTINGS])
        if not (given or found):
            found = await self._enter(subject.website, "home")
        if not (given or found or home.feeds or home.api):
            home = Room(feeds=await guess_feeds(self._visit, []))
        return [*given, *found[:limit], *([home] if home.feeds or home.api else [])]

    async def _home_doors(self) -> Doors | None:
        visit = self._visit
        if not visit.subject.website:
            return None
        reply = await visit.get(visit.subject.website)
        if isinstance(reply, Failed):
            self.failures.append(reply)
            return None
        doors = await visit.doors_in(reply)
        if not (doors.listings or doors.feeds) and (problem := (await visit.listing_in(reply)).problem):
            rendered = await visit.run.browser.render(visit.run.web, reply.url)
            if not isinstance(rendered, Failed):
                doors = await visit.doors_in(rendered)
            if problem.kind in REFUSALS and not doors.listings:
                self.failures.append(Failed("blocked", problem.reason))
        return doors

    async def _enter_all(self, doors: Sequence[tuple[str, str]]) -> list[Room]:
        entered = await asyncio.gather(*(self._enter(url, kind) for kind, url in doors))
        return [room for rooms in entered for room in rooms]

    async def _enter(self, url: str, kind: str) -> list[Room]:
        """The page as a newsroom, if it is one, after any list of releases that it is only the hall to."""
        visit = self._visit
        if canonical_url(url) in self._tried and kind not in {"given", "home"}:
            return []
        self._tried.add(canonical_url(url))
        reply = await visit.get(url)
        if isinstance(reply, Failed):
            if reply.is_transient:
                self.failures.append(reply)
            is_known = kind == "given" or (reply.kind == "blocked" and kind in {"releases", "news"})
            return [Room(listing=url)] if is_known else []
        if canonical_url(reply.url) != canonical_url(url):
            if canonical_url(reply.url) in self._tried and kind != "given":
                return []
            self._tried.add(canonical_url(reply.url))
        if _looks_like_feed(reply.body) and not isinstance(await visit.feed(url), Failed):
            return [Room(feeds=(url,))]
        listing, doors = await visit.listing_in(reply), await visit.doors_in(reply)
        is_dated = len(visit.days_of(list(listing.items))) >= (2 if kind == "home" else 1)
        inner = []
        if kind in {"given", "news", "investors", "other"}:
            kinds = {"releases"} if is_dated else {"releases", "news"}
            inner = await self._enter_all([("inner", to) for its_kind, to in doors.listings if its_kind in kinds][:2])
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
    if known and not afresh and (run.job.today - found_on).days < run.settings.rediscover_days:
        return known, [], True
    search = Search(visit)
    rooms = await search.rooms()
    if any(failure.is_transient for failure in search.failures) or not rooms:
        # A site that is down today has not lost its newsrooms.
        return list(dict.fromkeys([*rooms, *known])), search.failures, False
    await run.ledger.write(save_rooms, key, rooms, run.job.today)
    return rooms, search.failures, False


def _looks_like_feed(body: bytes) -> bool:
    opening = body[:600].lower()
    return b"<html" not in opening and any(mark in opening for mark in (b"<?xml", b"<rss", b"<feed", b"jsonfeed.org"))
