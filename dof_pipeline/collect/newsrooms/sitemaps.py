"""Sitemaps: the news kind always, and the ordinary kind where feeds and listings do not reach the window."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import urljoin

from dof_core.collect.links import StoredPage
from dof_core.collect.reach import ArticleShape, is_news_sitemap, may_lie_in, sitemaps_to_read
from dof_core.collect.rooms import Room
from dof_core.model.hits import Failed, Hit
from dof_core.model.urls import canonical_url
from dof_core.reading.feeds.sitemaps import SitemapEntry, read_sitemap
from dof_pipeline.collect.newsrooms.visit import Haul, Visit
from dof_resources.ledger.database import chunks

MAX_SITEMAPS = 12
PAGES_AT_ONCE = 16


async def read_sitemaps(visit: Visit, rooms: Sequence[Room], hits: Sequence[Hit], *, in_full: bool) -> Haul:
    """Links that are not among the `hits`. It has `reached` if the site's sitemap names its articles."""
    job, haul = visit.run.job, Haul()
    listings = [room.listing for room in rooms if room.listing]
    entries = await _entries(visit, [*listings, visit.subject.website], haul, in_full=in_full)
    haul.hits = [Hit(entry.url, entry.title, entry.stamp) for entry in entries if entry.stamp]
    if not in_full:
        return haul
    shape = ArticleShape(listings, (hit.url for hit in hits))
    articles = {canonical_url(entry.url): entry for entry in entries if shape.fits(entry.url)}
    haul.reached = any(not entry.stamp for entry in articles.values()) and not (haul.failure or haul.shortfall)
    known = {canonical_url(hit.url) for hit in (*hits, *haul.hits)}
    unknown = [e for url, e in articles.items() if url not in known and may_lie_in(e, job.first, job.last)]
    # The nearer its last edit is to the window, the likelier a page was published in it.
    unknown.sort(key=lambda entry: entry.modified or date.max)
    for some in chunks(unknown, PAGES_AT_ONCE):
        for entry, page in zip(some, await visit.pages_of([Hit(entry.url) for entry in some]), strict=True):
            if page and _may_belong(visit, entry, page):
                haul.hits.append(Hit(entry.url, page.title))
    return haul


def _may_belong(visit: Visit, entry: SitemapEntry, page: StoredPage) -> bool:
    """A sitemap names all of a site's past, so only pages that may be of these days become links."""
    if page.status == "failed" or (page.status == "fetched" and not (page.day or entry.modified)):
        return False
    return visit.run.job.span.calls_for(visit.subject.id, page.day or entry.modified)


async def _entries(visit: Visit, pages: Sequence[str], haul: Haul, *, in_full: bool) -> list[SitemapEntry]:
    run, ahead = visit.run, list[str]()
    for origin in dict.fromkeys(urljoin(page, "/") for page in pages if page):
        rules = await run.web.robots(origin)
        if not isinstance(rules, Failed):
            ahead += [urljoin(origin, url) for url in rules.sitemaps] or [urljoin(origin, "/sitemap.xml")]
    entries, read = list[SitemapEntry](), set[str]()
    while ahead and len(read) < MAX_SITEMAPS:
        url = ahead.pop(0)
        if canonical_url(url) in read or not (in_full or is_news_sitemap(url)):
            continue
        read.add(canonical_url(url))
        reply = await run.web.get(url, conditional=True)
        sitemap = reply if isinstance(reply, Failed) else await run.compute(read_sitemap, reply.body, reply.url)
        if isinstance(sitemap, Failed):
            haul.failure = sitemap if sitemap.is_transient else haul.failure
        else:
            entries += sitemap.entries
            ahead += sitemaps_to_read(sitemap.children, run.job.first)
    if in_full and any(canonical_url(url) not in read for url in ahead):
        haul.shortfall = f"the site has more than {MAX_SITEMAPS} sitemaps"
    return entries
