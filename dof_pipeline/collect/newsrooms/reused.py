"""Addresses that a site may reuse, where its list gives no headline or date to tell by."""

from collections.abc import Sequence
from datetime import date

from dof_core.collect.links import StoredPage
from dof_core.model.hits import Failed, Hit
from dof_core.reading.dates.ladder import choose_date
from dof_core.reading.page import read_page
from dof_core.reading.titles import is_same_headline, share_told
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl

READ_AGAIN = 3


async def newer_releases(crawl: SiteCrawl, stored: Sequence[tuple[str, StoredPage]]) -> dict[str, Hit | Failed]:
    """Read the newest of these pages again. By address, the release that now stands in a page's place."""
    run, found = crawl.run, dict[str, Hit | Failed]()
    # An address that spells its page's headline is not one that gets reused.
    doubtful = [
        (url, page)
        for url, page in stored
        if page.status == "fetched" and page.seen_on < run.job.today and share_told(page.title, url) < 0.5
    ]
    for url, known in sorted(doubtful, key=lambda pair: pair[1].day or date.max, reverse=True)[:READ_AGAIN]:
        if isinstance(reply := await crawl.get(url), Failed):
            found[url] = Failed(reply.kind, f"{url} could not be read again: {reply.reason}")
            continue
        page = await run.read(read_page, reply)
        hit = Hit(url, page.title, choose_date(page.stamps, seen_on=run.job.today))
        is_later = (day := run.day_of(hit)) and known.day and day > known.day
        if page.markdown and (is_later or not is_same_headline(page.title, known.title)):
            (found[url],) = await crawl.identify([hit])
    return found
