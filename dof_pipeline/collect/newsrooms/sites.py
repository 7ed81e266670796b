"""The newsroom task: every way into a company's newsrooms, the cheapest first."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from dof_core.collect.evidence import (
    RouteRead,
    evidence_of,
    gap_of,
    is_abandoned,
    is_in_sitemap,
    is_proven,
    newsroom_gaps,
)
from dof_core.collect.newsrooms import Newsroom
from dof_core.collect.ownership import Ownership
from dof_core.collect.tasks import Done, Found, Task
from dof_core.model.hits import Failed, Hit
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, host_of
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_pipeline.collect.newsrooms.discovery import addresses_key, find_newsrooms, guess_feeds
from dof_pipeline.collect.newsrooms.feeds import read_newsroom_feed, read_platform
from dof_pipeline.collect.newsrooms.history import newest_shown
from dof_pipeline.collect.newsrooms.listings import read_newsroom_listing
from dof_pipeline.collect.newsrooms.sitemaps import read_sitemaps
from dof_resources.ledger.collection.sites import save_feed_reads

SOURCE = "newsroom"
NO_ADDRESS = "The account list gives neither a website nor a newsroom."
PASSED_OVER = "It has no date, and does not stand among the listing's recent releases."


@dataclass
class Survey:
    """What all the ways into a company's newsrooms gave."""

    newsrooms: Sequence[Newsroom]
    reads: list[RouteRead] = field(default_factory=list)
    gaps: list[Failed] = field(default_factory=list)
    finds: list[Found] = field(default_factory=list)

    @property
    def hits(self) -> list[Hit]:
        return [hit for read in self.reads for hit in read.hits]


def has_newsroom(subject: Subject) -> bool:
    return subject.is_weekly and bool(subject.website or subject.newsrooms)


def plan_newsrooms(job: Job) -> Iterator[Task]:
    for subject in filter(has_newsroom, job.subjects):
        key, lane = f"{subject.id} {addresses_key(subject)}", host_of(subject.website or subject.newsrooms[0])
        yield Task(kind="newsroom", key=key, source=SOURCE, subject_ids=(subject.id,), lane=lane)


async def handle_newsroom(run: Run, task: Task) -> Done | Failed:
    crawl = SiteCrawl(run, run.job.subject(task.subject_ids[0]))
    survey = await survey_site(crawl)
    await run.record(survey.finds)
    for read in crawl.reads_to_save.values():
        await run.ledger.write_batched(save_feed_reads, read)
    await run.save_evidence(task, [evidence_of(read) for read in survey.reads if read.url])
    reasons = [gap.reason for gap in survey.gaps]
    if crawl.undated_missed:
        reasons.append(f"{crawl.undated_missed} links without a date were not fetched; raise collect.undated_links")
    reason = "; ".join(dict.fromkeys(reasons))
    # What an out-of-date feed or sitemap gave does not make a closed newsroom a partly read one.
    is_closed = any(read.failure for read in survey.reads) or not survey.hits
    if survey.gaps and is_closed and not any((read.hits or read.back_to) and not read.stale for read in survey.reads):
        return replace(survey.gaps[0], reason=reason) if survey.hits else survey.gaps[0]
    return Done(
        partial=reason,
        warning=" ".join(dict.fromkeys(crawl.warnings)),
        again=any(gap.is_transient or gap.kind == "refused" for gap in survey.gaps),
    )


async def survey_site(crawl: SiteCrawl) -> Survey:
    newsrooms, failures, remembered = await find_newsrooms(crawl, afresh=crawl.run.job.refresh)
    survey = await _survey(crawl, newsrooms)
    if remembered and any(map(_has_moved, survey.reads)):
        newsrooms, failures, _ = await find_newsrooms(crawl, afresh=True)
        survey = survey if newsrooms == survey.newsrooms else await _survey(crawl, newsrooms)
    # Where a listing's older pages are gone, a feed that no page names may go further back.
    needs_feed = any(gap.kind == "missing" for gap in survey.gaps) and not any(newsroom.feeds for newsroom in newsrooms)
    if needs_feed and (feeds := await guess_feeds(crawl, [newsroom.listing for newsroom in newsrooms])):
        survey = await _survey(crawl, [replace(newsroom, feeds=feeds) for newsroom in newsrooms])
    survey.gaps[:0] = [failure for failure in failures if failure.is_transient or not newsrooms]
    subject, seen = crawl.subject, [read for read in survey.reads if read.hits or read.back_to]
    ownership = Ownership(subject, survey.reads)
    survey.finds = _finds(subject, survey.reads, ownership)
    is_own = any(ownership.owns(read.final_url) for read in seen) or any(found.official for found in survey.finds)
    if not survey.gaps and not seen:
        where = subject.newsrooms[0] if subject.newsrooms else subject.website
        reason = f"no news was found at {where}; give the newsroom's address in the account list"
        survey.gaps.append(Failed("missing", reason))
    elif survey.hits and not is_own:
        reason = (
            f"the news at {seen[0].final_url or seen[0].url} does not seem to be {subject.name}'s own, so only what "
            "names it counts; give its own newsroom, or that site's name as an alias, in the account list"
        )
        survey.gaps.append(Failed("unreadable", reason))
    return survey


async def _survey(crawl: SiteCrawl, newsrooms: Sequence[Newsroom]) -> Survey:
    urls = list(dict.fromkeys(url for newsroom in newsrooms for url in newsroom.feeds))
    feeds = dict(zip(urls, await asyncio.gather(*(read_newsroom_feed(crawl, url) for url in urls)), strict=True))
    first = crawl.run.job.first
    for newsroom in newsrooms:
        is_fed = any(feeds[url].reaches(first) and not feeds[url].stale for url in newsroom.feeds)
        if newsroom.api and newsroom.api not in feeds and not is_fed:
            feeds[newsroom.api] = await read_platform(crawl, newsroom)
    fed = {canonical_url(hit.url) for feed in feeds.values() if not feed.stale for hit in feed.hits}
    survey, routes = Survey(newsrooms, list(feeds.values())), []
    for newsroom in newsrooms:
        own, listing = [feeds[url] for url in (*newsroom.feeds, newsroom.api) if url in feeds], None
        if newsroom.listing:
            await _compare_with_listing(crawl, newsroom.listing, own)
            live = [feed for feed in own if not feed.stale]
            listing = await read_newsroom_listing(crawl, newsroom.listing, live, fed)
            survey.reads.append(listing)
        routes.append((listing, own))

    needed = [(listing, own) for listing, own in routes if listing or not _is_spare(crawl, own, survey.reads)]
    falls_short = any(newsroom_gaps(listing, own, day) for listing, own in needed for day in (first, crawl.since))
    is_empty = not newsrooms or any(listing and not (listing.hits or own) for listing, own in needed)
    sitemap = await read_sitemaps(crawl, newsrooms, survey.reads, in_full=falls_short or is_empty)
    is_live = sitemap.reaches(crawl.since) and not sitemap.stale
    for listing, own in needed:
        gaps, its_reads = newsroom_gaps(listing, own, crawl.since), [*own, *filter(None, [listing])]
        if gaps and is_live and is_in_sitemap(its_reads, [r for r in survey.reads if r not in its_reads], sitemap):
            gaps = [gap for gap in gaps if gap.is_transient or gap.kind == "blocked"]
        survey.gaps += gaps
    survey.reads.append(sitemap)
    if sitemap.failure:
        survey.gaps.append(sitemap.failure)
    elif not (survey.gaps or is_live or any(is_proven(listing, own, crawl.since) for listing, own in needed)):
        survey.gaps = [gap_of(read, crawl.since) for read in survey.reads if read.hits or read.back_to]
    return survey


async def _compare_with_listing(crawl: SiteCrawl, url: str, feeds: Sequence[RouteRead]) -> None:
    """A feed is out of date once its listing has shown something newer. An empty API is as alive as its feed."""
    if not feeds:
        return
    newest = await newest_shown(crawl, url)
    for feed in feeds:
        if feed.kind == "feed" and newest and feed.newest and (newest - feed.newest).days > 1:
            feed.stale = f"its newest item is of {feed.newest}, and {url} has shown one of {newest}"
    if any(feed.kind == "feed" and not feed.stale and not feed.failure for feed in feeds):
        for api in (feed for feed in feeds if feed.kind == "API"):
            api.stale = ""


def _is_spare(crawl: SiteCrawl, feeds: Sequence[RouteRead], reads: Sequence[RouteRead]) -> bool:
    """Whether feeds that only a home page names add nothing to the newsrooms that were read."""
    others = [read for read in reads if read not in feeds and read.reaches(crawl.since)]
    return bool(others) and all(
        feed.url not in crawl.subject.newsrooms
        and not feed.failure
        and (not feed.hits or is_abandoned(feed, crawl.since) or any(other.covers(feed) for other in others))
        for feed in feeds
    )


def _has_moved(read: RouteRead) -> bool:
    """Whether a remembered address is gone, or now leads to a page without news."""
    if read.hits or read.kind == "sitemap":
        return False
    if read.failure:
        return read.failure.kind == "missing"
    return read.kind == "listing" and canonical_url(read.final_url) != canonical_url(read.url)


def _finds(subject: Subject, reads: Sequence[RouteRead], ownership: Ownership) -> list[Found]:
    """Those that were passed over come first, so that another way in can still want them."""
    passed_over = [
        Found(subject.id, SOURCE, "newsroom", hit, "dropped", PASSED_OVER, ownership.is_official(hit.url, read))
        for read in reads
        for hit in read.passed_over
    ]
    return passed_over + [
        Found(subject.id, SOURCE, "newsroom", hit, official=ownership.is_official(hit.url, read))
        for read in reads
        for hit in read.hits
    ]
