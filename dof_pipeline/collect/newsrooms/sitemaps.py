"""Sitemaps: the news kind always, and the ordinary kind where feeds and listings do not reach the window."""

from collections.abc import Sequence
from datetime import date, timedelta
from urllib.parse import urljoin

from dof_core.collect.evidence import RouteRead, silence_of
from dof_core.collect.links import StoredPage
from dof_core.collect.newsrooms import Newsroom
from dof_core.collect.reach import ArticleShape, is_news_sitemap, may_lie_in, sitemaps_in_doubt, sitemaps_to_read
from dof_core.model.hits import Failed, Hit
from dof_core.model.urls import canonical_url
from dof_core.reading.feeds.sitemaps import SitemapEntry, read_sitemap
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_pipeline.collect.newsrooms.reused import newer_releases
from dof_resources.ledger.database import chunks

MAX_SITEMAPS = 12
PAGES_AT_ONCE = 16
LINKS_COMPARED = 3
REBUILT_WITHIN = timedelta(days=1)


async def read_sitemaps(
    crawl: SiteCrawl, newsrooms: Sequence[Newsroom], others: Sequence[RouteRead], *, in_full: bool
) -> RouteRead:
    """The links that the other ways in did not give."""
    job, read = crawl.run.job, RouteRead("sitemap", "")
    listings = [newsroom.listing for newsroom in newsrooms if newsroom.listing]
    hits = [hit for other in others for hit in other.hits]
    entries = await _entries(crawl, [*listings, crawl.subject.website], read, in_full=in_full)
    read.hits = await crawl.identify([Hit(entry.url, entry.title, entry.stamp) for entry in entries if entry.stamp])
    read.days = crawl.days_of(read.hits)
    if not in_full:
        return read
    shape = ArticleShape(listings, (hit.url for hit in hits))
    articles = {canonical_url(entry.url): entry for entry in entries if shape.fits(entry.url)}
    days = {url: entry.modified for url, entry in articles.items()}
    days |= {url: crawl.days.get(hit.key) for hit in hits if not days.get(url := canonical_url(hit.url), True)}
    known = {canonical_url(hit.url) for hit in (*hits, *read.hits)}
    unknown = [e for url, e in articles.items() if url not in known and may_lie_in(e, job.first, job.last)]
    # The nearer its last edit is to the window, the likelier a page was published in it.
    unknown.sort(key=lambda entry: entry.modified or date.max)
    missed, tried = crawl.undated_missed, list[tuple[SitemapEntry, str, StoredPage]]()
    for some in chunks(unknown, PAGES_AT_ONCE):
        links = await crawl.identify([Hit(entry.url) for entry in some])
        pages = zip(some, links, await crawl.pages_of(links), strict=True)
        tried += [(entry, link.key, page) for entry, link, page in pages if page]
    days |= {canonical_url(entry.url): page.day for entry, _, page in tried}
    # What has appeared since the last crawl is recent, even if nothing dates it.
    new = crawl.first_fetched if any(key not in crawl.first_fetched for _, key, _ in tried) else set()
    read.hits += [
        Hit(entry.url, page.title, key=key)
        for entry, key, page in tried
        if _may_belong(crawl, entry, page) or (key in new and not (page.day or entry.modified))
    ]
    stored = [(entry.url, page) for entry, _, page in tried if not entry.modified or entry.modified >= page.seen_on]
    newer = (await newer_releases(crawl, stored)).values()
    read.hits += (replaced := [hit for hit in newer if isinstance(hit, Hit)])
    read.shortfall = next((failure.reason for failure in newer if isinstance(failure, Failed)), read.shortfall)
    read.days += [*filter(None, days.values()), *crawl.days_of(replaced)]
    read.articles = frozenset(articles)
    # A news sitemap holds two days, so only an ordinary one says anything about the rest of the week.
    is_whole = not (read.failure or read.shortfall) and missed == crawl.undated_missed
    if is_whole and any(not entry.stamp for entry in articles.values()):
        read.back_to = min(read.days, default=None)
        read.stale = _staleness(crawl, read, others, shape, set(articles))
    return read


def _staleness(
    crawl: SiteCrawl, read: RouteRead, others: Sequence[RouteRead], shape: ArticleShape, held: set[str]
) -> str:
    """A sitemap is up to date if it has a listing's newest link. Without one, its own pace has to tell."""
    latest = crawl.run.job.today - REBUILT_WITHIN
    shown = [
        (day, other.kind == "listing", canonical_url(hit.url))
        for other in others
        for hit in other.hits
        if (day := crawl.days.get(hit.key)) and day < latest and shape.fits(hit.url) and not hit.shares_page
    ]
    if newest := sorted(set(shown), reverse=True)[:LINKS_COMPARED]:
        (day, is_listed, url), lacking = newest[0], [url for _, _, url in newest if url not in held]
        if 2 * len(lacking) > len(newest) or (url in lacking and day > max(read.days, default=date.min)):
            return f"it lacks {lacking[0]}"
        if url in held and is_listed:
            return ""
    return silence_of(read.days, crawl.since)


def _may_belong(crawl: SiteCrawl, entry: SitemapEntry, page: StoredPage) -> bool:
    """A sitemap names all of a site's past, so only pages that may be of these days become links."""
    day = page.day or entry.modified
    if page.status == "failed" and not (day and day >= crawl.since):
        return False
    return bool(day or page.status != "fetched") and crawl.run.job.span.calls_for(crawl.subject.id, day)


async def _entries(crawl: SiteCrawl, pages: Sequence[str], read: RouteRead, *, in_full: bool) -> list[SitemapEntry]:
    run, ahead, in_doubt = crawl.run, list[str](), list[str]()
    for origin in dict.fromkeys(urljoin(page, "/") for page in pages if page):
        rules = await run.web.robots(origin)
        if not isinstance(rules, Failed):
            ahead += [urljoin(origin, url) for url in rules.sitemaps] or [urljoin(origin, "/sitemap.xml")]
    entries, asked, children = list[SitemapEntry](), set[str](), set[str]()
    while (ahead or in_doubt) and len(asked) < MAX_SITEMAPS:
        url = (ahead or in_doubt).pop(0)
        if canonical_url(url) in asked or not (in_full or is_news_sitemap(url)):
            continue
        asked.add(canonical_url(url))
        reply = await run.web.get(url, conditional=True)
        sitemap = reply if isinstance(reply, Failed) else await run.compute(read_sitemap, reply.body, reply.url)
        if isinstance(sitemap, Failed):
            if sitemap.is_transient:
                read.url, read.failure = read.url or url, sitemap
            elif url in children and sitemap.kind != "missing":
                read.shortfall = f"its part {url} could not be read"
            continue
        read.url, read.final_url = read.url or url, read.final_url or ("" if isinstance(reply, Failed) else reply.url)
        entries += sitemap.entries
        children.update(parts := sitemaps_to_read(sitemap.children, run.job.first))
        ahead += parts
        in_doubt += sitemaps_in_doubt(sitemap.children, run.job.first) if in_full else ()
    if in_full and any(canonical_url(url) not in asked for url in ahead):
        read.shortfall = f"the site has more than {MAX_SITEMAPS} sitemaps"
    return entries
