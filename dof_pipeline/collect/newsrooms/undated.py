"""The days of a list's items. Those that state none are fetched in order, until they are too old."""

from collections.abc import Sequence
from datetime import date

from dof_core.collect.evidence import RouteRead
from dof_core.collect.links import StoredPage
from dof_core.collect.reach import places_among_old
from dof_core.model.hits import Hit
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_pipeline.collect.newsrooms.reused import newer_releases

AT_ONCE = 4
LEAST_FETCHED = 8
"""The first few may be pinned."""


async def take_items(crawl: SiteCrawl, hits: Sequence[Hit], read: RouteRead, *, is_box: bool = False) -> list[date]:
    """Add them to the read, and give their days in the list's order."""
    days, first, stored = crawl.days, crawl.run.job.first, crawl.releases.stored
    days |= {hit.key: day for hit in hits if (day := crawl.run.day_of(hit))}
    # Wherever a link appears among known ones, it is new since the last crawl.
    new = {hit.key for hit in hits} - stored if any(hit.key in stored for hit in hits) else set()
    waiting, learnt = [hit for hit in hits if hit.key not in days], list[date]()
    unread, dateless, pages = set[str](), set[str](), list[tuple[str, StoredPage]]()
    while some := (waiting if not _is_past(learnt, first) else [hit for hit in waiting if hit.key in new])[:AT_ONCE]:
        waiting = [hit for hit in waiting if hit not in some]
        for hit, page in zip(some, await crawl.pages_of(some), strict=True):
            if page is None:
                unread.add(hit.key)
            elif page.day:
                days[hit.key] = page.day
                learnt.append(page.day)
                pages.append((hit.url, page))
            elif page.status == "fetched":
                dateless.add(hit.key)
    newer = {} if is_box else await newer_releases(crawl, pages)
    hits = [now if isinstance(now := newer.get(hit.url), Hit) else hit for hit in hits]
    days |= {now.key: day for now in newer.values() if isinstance(now, Hit) and (day := crawl.run.day_of(now))}

    among_old = places_among_old([days.get(hit.key) for hit in hits], first)
    left = {hit.key for hit in waiting}
    for at, hit in enumerate(hits):
        is_old = at in among_old or (is_box and hit.key in dateless)
        if hit.key in left or (is_old and hit.key not in days and hit.key not in new):
            read.passed_over.append(hit)
        elif hit.key not in unread:
            read.hits.append(hit)
    return [days[hit.key] for hit in hits if hit.key in days]


def _is_past(learnt: Sequence[date], first: date) -> bool:
    last = list(learnt[-AT_ONCE:])
    return len(learnt) >= LEAST_FETCHED and last[0] < first and last == sorted(last, reverse=True)
