"""Earlier reads of a feed or listing. A short list that is read often enough still misses nothing."""

from datetime import date

from dof_core.collect.evidence import RouteRead
from dof_core.model.hashing import digest
from dof_core.model.urls import canonical_url
from dof_pipeline.collect.engine.context import FULL_FEED
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_resources.ledger.collection.sites import FeedRead, read_feed_reads

ITEMS_KEPT = 300


async def join_earlier_reads(crawl: SiteCrawl, read: RouteRead) -> None:
    """Where its oldest item was there the last time, it reaches as far back as that read did."""
    key = canonical_url(read.url)
    if not read.back_to:
        return
    last = await _last_read(crawl, key)
    items = {digest(hit.key, size=5): crawl.days.get(hit.key) for hit in read.hits}
    if last and last.unbroken_since and any(items.get(item) == read.back_to for item in last.items):
        read.back_to = min(read.back_to, last.unbroken_since)
    is_gap = last and last.items and len(items) >= FULL_FEED and items.keys().isdisjoint(last.items)
    if is_gap and not read.reaches(crawl.run.job.first):
        crawl.warnings.append(
            f"The {read.kind} {read.url} shares nothing with its last read, so items may have been missed."
        )
    if (now := FeedRead(key, list(items)[:ITEMS_KEPT], read.back_to, read.newest)) != last:
        crawl.reads_to_save[key] = now


async def newest_shown(crawl: SiteCrawl, url: str) -> date | None:
    """The day of the newest item that a listing had when it could last be read."""
    last = await _last_read(crawl, canonical_url(url))
    return last.newest if last else None


async def _last_read(crawl: SiteCrawl, key: str) -> FeedRead | None:
    return (await crawl.run.ledger.read_batched(read_feed_reads, key)).get(key)
