"""Searching an account's site for the pages to watch, and its careers page for a job board."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from urllib.parse import urljoin

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.surfaces import Surface
from dof_core.model.urls import canonical_url
from dof_core.reading.feeds.sitemaps import read_sitemap
from dof_core.watch.boards import boards_in
from dof_core.watch.extract.page import read_content
from dof_core.watch.surfaces import Link, find_surfaces, links_of, openings_link, surface_of
from dof_pipeline.collect.engine.context import Run
from dof_resources.ledger.watch.watched import Watch
from dof_resources.web.client import MAX_URL_LENGTH
from dof_resources.web.once import Once

MAX_SITEMAPS = 3
MISSING_DAYS = 7
"""A site with a page that has gone is searched again sooner."""


def search_key(subject: Subject, settings: WatchSettings) -> str:
    return digest(subject.website, subject.pages, settings.surfaces, size=8)


def is_search_due(
    subject: Subject, watches: Sequence[Watch], last: tuple[str, date] | None, today: date, settings: WatchSettings
) -> bool:
    if last is None or last[0] != search_key(subject, settings):
        return True
    has_missing = any(watch.active and watch.missing for watch in watches)
    days = min(settings.rediscover_days, MISSING_DAYS) if has_missing else settings.rediscover_days
    return (today - last[1]).days >= days


class SiteSearch:
    def __init__(self, run: Run, subject: Subject) -> None:
        self._run = run
        self._subject = subject
        self._wanted = run.job.settings.watch.surfaces
        self._once: Once[Response | Failed] = Once()
        self.replies: dict[str, Response | Failed] = {}
        """What was fetched on the way, so that the look that follows need not ask again."""
        self.is_whole = True
        """False where a passing failure may have hidden pages."""

    async def watches(self, known: Sequence[Watch]) -> list[Watch]:
        """The known pages and the newly found, with those that are to be watched active.

        A page that still answers keeps its place, and so its history.
        """
        listed = {url: surface_of(url) for url in map(_board_or_page, self._subject.pages)}
        found = await self._search(listed) if self._subject.website or listed else {}
        for watch in known:
            if watch.active and watch.found_for == self._subject.website and watch.surface in self._wanted:
                is_replaced = watch.surface in found and (watch.missing or watch.surface == "jobs")
                found[watch.surface] = found[watch.surface] if is_replaced else watch.url
        taken = set(map(canonical_url, listed))
        chosen = {
            url: surface
            for surface, url in found.items()
            if surface not in listed.values() and canonical_url(url) not in taken and len(url) <= MAX_URL_LENGTH
        }
        by_url = {watch.url: replace(watch, active=False) for watch in known}
        for url, surface in (chosen | listed).items():
            watch = by_url.get(url) or Watch(subject_id=self._subject.id, url=url, surface=surface)
            by_url[url] = replace(watch, active=True, found_for=None if url in listed else self._subject.website)
        return list(by_url.values())

    async def _search(self, listed: dict[str, Surface]) -> dict[Surface, str]:
        website = self._subject.website
        found: dict[Surface, str] = {"homepage": website} if website and "homepage" in self._wanted else {}
        home = await self._get(website) if website else None
        if home:
            wanted = {*self._wanted, "about", "careers"}
            links = await self._links(home)
            # The team and the offices are often linked from the about page alone.
            if (about := find_surfaces(home.url, links, wanted).get("about")) and (page := await self._get(about)):
                links += await self._links(page)
            found |= find_surfaces(home.url, links, wanted)
            if set(self._wanted) - {"jobs", *found}:
                links += await self._sitemap_links(home.url)
                found |= await self._run.compute(find_surfaces, home.url, links, wanted)
        careers = next((url for url, surface in listed.items() if surface == "careers"), found.get("careers"))
        if "jobs" in self._wanted and (board := await self._board(careers, home)):
            found["jobs"] = board
        return {surface: url for surface, url in found.items() if surface in self._wanted}

    async def _board(self, careers: str | None, home: Response | None) -> str:
        page = await self._get(careers) if careers else None
        if page and not _board_of(page) and (onward := openings_link(page.url, await self._links(page))):
            page = await self._get(onward)
        if page and not _board_of(page) and await self._is_shell(page):
            shown = await self._run.browser.render(self._run.web, page.url)
            page = page if isinstance(shown, Failed) else shown
        return _board_of(page) or _board_of(home)

    async def _is_shell(self, page: Response) -> bool:
        content = await self._run.compute(read_content, page.body, page.url, "careers", page.content_type)
        return content.kind == "unreadable" if isinstance(content, Failed) else content.loading

    async def _links(self, page: Response) -> list[Link]:
        return await self._run.compute(links_of, page.body, page.url, page.content_type)

    async def _sitemap_links(self, home_url: str) -> list[Link]:
        rules = await self._run.web.robots(home_url)
        stated = [] if isinstance(rules, Failed) else list(rules.sitemaps)
        ahead, links = stated or ["/sitemap.xml"], list[Link]()
        for _ in range(MAX_SITEMAPS):
            # Of an index's many parts, the one of standing pages is wanted.
            ahead.sort(key=lambda url: "page" not in url.lower())
            if not ahead or not (reply := await self._get(urljoin(home_url, ahead.pop(0)))):
                continue
            sitemap = await self._run.compute(read_sitemap, reply.body, reply.url)
            if not isinstance(sitemap, Failed):
                links += [(entry.url, "") for entry in sitemap.entries]
                ahead += [child.url for child in sitemap.children]
        return links

    async def _get(self, url: str) -> Response | None:
        reply = self.replies[url] = await self._once.get(url, lambda: self._run.web.get(url))
        if isinstance(reply, Failed):
            self.is_whole &= not (reply.is_transient or url == self._subject.website)
            return None
        return reply


def _board_or_page(url: str) -> str:
    return next((address for _, address in boards_in(url)), url)


def _board_of(page: Response | None) -> str:
    boards = boards_in(f"{page.url} {page.body.decode('latin-1')}") if page else []
    return boards[0][1] if boards else ""
