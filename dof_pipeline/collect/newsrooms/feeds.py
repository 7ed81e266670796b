"""A newsroom's feeds and platform APIs, which need no Chrome."""

from collections.abc import Callable
from datetime import date
from functools import partial

from dof_core.collect import platforms
from dof_core.collect.evidence import RouteRead, silence_of
from dof_core.collect.newsrooms import Newsroom
from dof_core.collect.reach import has_passed, reach_of
from dof_core.model.hits import Failed, Hit
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_pipeline.collect.newsrooms.history import join_earlier_reads
from dof_pipeline.collect.newsrooms.undated import take_items


async def read_newsroom_feed(crawl: SiteCrawl, url: str) -> RouteRead:
    reply, hits = await crawl.get(url), await crawl.feed(url)
    read = RouteRead("feed", url, "" if isinstance(reply, Failed) else reply.url)
    if isinstance(hits, Failed):
        read.failure = hits
        return read
    read.days = await take_items(crawl, await crawl.identify(hits), read)
    read.back_to, read.stale = reach_of(read.days, is_whole=True), silence_of(read.days, crawl.since)
    await join_earlier_reads(crawl, read)
    return read


async def read_platform(crawl: SiteCrawl, newsroom: Newsroom) -> RouteRead:
    job = crawl.run.job
    if newsroom.platform == "wordpress":
        address = partial(platforms.wordpress_url, newsroom.api, job.first, job.last)
        read = await _read_pages(crawl, newsroom.api, lambda number: address(number + 1), platforms.read_wordpress)
        # It was asked for these days alone, and a site may keep its releases apart from its posts.
        read.stale = "" if read.hits else "it has no post of these days"
        return read
    for category in platforms.q4_categories(newsroom.api):
        read = await _read_pages(
            crawl, newsroom.api, partial(platforms.q4_url, newsroom.api, category), platforms.read_q4
        )
        if read.hits or read.failure:
            return read
    return RouteRead("API", newsroom.api, failure=Failed("missing", "the Q4 API lists no release"))


async def _read_pages(
    crawl: SiteCrawl, api: str, address: Callable[[int], str], parse: Callable[[bytes, str], list[Hit] | Failed]
) -> RouteRead:
    run, read = crawl.run, RouteRead("API", api)
    for number in range(run.settings.listing_pages):
        reply = await run.web.get(address(number))
        hits = reply if isinstance(reply, Failed) else await run.compute(parse, reply.body, reply.url)
        if isinstance(reply, Failed) or isinstance(hits, Failed):
            read.failure = hits if isinstance(hits, Failed) else None
            break
        known = {hit.key for hit in (*read.hits, *read.passed_over)}
        new = [hit for hit in await crawl.identify(hits) if hit.key not in known]
        read.days += (days := await take_items(crawl, new, read))
        read.final_url, read.pages, read.back_to = reply.url, number + 1, reach_of(read.days, is_whole=False)
        total = reply.headers.get("x-wp-totalpages", "")
        if not new or (number + 1 >= int(total) if total.isdecimal() else len(hits) < platforms.SMALLEST_PAGE):
            read.back_to = date.min if new or not hits else read.back_to
            break
        if has_passed(days, run.job.first):
            break
    return read
