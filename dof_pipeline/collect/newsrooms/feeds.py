"""A newsroom's feeds and platform APIs, which need no Chrome."""

from collections.abc import Callable
from functools import partial

from dof_core.collect import platforms
from dof_core.collect.reach import reaches
from dof_core.collect.rooms import Room
from dof_core.model.hits import Failed, Hit
from dof_core.model.urls import canonical_url
from dof_pipeline.collect.engine.context import FULL_FEED
from dof_pipeline.collect.newsrooms.visit import Haul, Visit
from dof_resources.ledger.collection.sites import read_feed_reads


async def read_room_feed(visit: Visit, url: str) -> Haul:
    run, hits = visit.run, await visit.feed(url)
    if isinstance(hits, Failed):
        return Haul(failure=hits)
    days = sorted(visit.days_of(hits), reverse=True)
    haul = Haul(hits, reached=reaches(days, run.job.first), ended=len(hits) < FULL_FEED)
    if visit.is_trial:
        return haul
    warning = await run.feed_gap(url, hits)
    if haul.reached or haul.ended:
        return haul
    visit.warnings += [warning] if warning else []
    key = canonical_url(url)
    read = (await run.ledger.read_batched(read_feed_reads, key)).get(key)
    if run.job.week and read and read.unbroken_since and read.unbroken_since >= run.job.week.monday:
        haul.shortfall = f"the feed {url} reaches back only to {read.unbroken_since}"
    return haul


async def read_platform(visit: Visit, room: Room) -> Haul:
    job = visit.run.job
    if room.platform == "wordpress":
        haul = await _read_pages(
            visit, lambda n: platforms.wordpress_url(room.api, job.first, job.last, n + 1), platforms.read_wordpress
        )
        # It was asked for exactly these days.
        haul.reached = haul.reached or haul.ended
        return haul
    for category in platforms.q4_categories(room.api):
        haul = await _read_pages(visit, partial(platforms.q4_url, room.api, category), platforms.read_q4)
        if haul.hits or haul.failure:
            haul.reached = haul.reached or haul.ended
            return haul
    return Haul(failure=Failed("missing", "the Q4 API lists no release"))


async def _read_pages(
    visit: Visit, address: Callable[[int], str], read: Callable[[bytes, str], list[Hit] | Failed]
) -> Haul:
    run, haul = visit.run, Haul()
    for number in range(run.settings.listing_pages):
        reply = await run.web.get(address(number))
        if isinstance(reply, Failed):
            haul.failure = reply
            break
        hits = await run.compute(read, reply.body, reply.url)
        if isinstance(hits, Failed):
            haul.failure = hits
            break
        known = {hit.url for hit in haul.hits}
        haul.hits += hits
        total = reply.headers.get("x-wp-totalpages", "")
        is_short = len(hits) < platforms.SMALLEST_PAGE
        haul.ended = known.issuperset(hit.url for hit in hits) or (
            number + 1 >= int(total) if total.isdecimal() else is_short
        )
        haul.reached = reaches(visit.days_of(hits), run.job.first)
        if haul.ended or haul.reached:
            break
    return haul
