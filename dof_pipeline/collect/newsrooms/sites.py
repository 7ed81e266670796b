"""The newsroom task: every way into a company's newsrooms, the cheapest first."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from dof_core.collect.rooms import Room
from dof_core.collect.tasks import Done, Found, LinkState, Task
from dof_core.model.hits import Failed, Hit
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, host_of, site_of
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.newsrooms.discovery import addresses_key, find_rooms, guess_feeds
from dof_pipeline.collect.newsrooms.feeds import read_platform, read_room_feed
from dof_pipeline.collect.newsrooms.listings import read_room_listing
from dof_pipeline.collect.newsrooms.sitemaps import read_sitemaps
from dof_pipeline.collect.newsrooms.visit import Haul, Visit

SOURCE = "newsroom"
WIRES = {"businesswire.com", "prnewswire.com", "globenewswire.com", "newswire.ca", "accesswire.com", "prweb.com"}
NO_ADDRESS = "The account list gives neither a website nor a newsroom."
PASSED_OVER = "It has no date, and is listed after releases that are older than the days collected."


@dataclass
class Survey:
    """What all the ways into a company's newsrooms gave."""

    rooms: Sequence[Room]
    hauls: list[Haul] = field(default_factory=list)
    gaps: list[Failed] = field(default_factory=list)

    @property
    def hits(self) -> list[Hit]:
        return [hit for haul in self.hauls for hit in haul.hits]


def has_newsroom(subject: Subject) -> bool:
    return subject.is_weekly and bool(subject.website or subject.newsrooms)


def plan_newsrooms(job: Job) -> Iterator[Task]:
    for subject in filter(has_newsroom, job.subjects):
        key, lane = f"{subject.id} {addresses_key(subject)}", host_of(subject.website or subject.newsrooms[0])
        yield Task(kind="newsroom", key=key, source=SOURCE, subject_ids=(subject.id,), lane=lane)


async def handle_newsroom(run: Run, task: Task) -> Done | Failed:
    visit = Visit(run, run.job.subject(task.subject_ids[0]))
    survey = await survey_site(visit)
    passed_over = [hit for haul in survey.hauls for hit in haul.passed_over]
    await run.record(
        [_found(visit, hit, PASSED_OVER) for hit in passed_over] + [_found(visit, hit) for hit in survey.hits]
    )
    if survey.gaps and not any(haul.hits or haul.reached for haul in survey.hauls):
        return survey.gaps[0]
    reasons = [gap.reason for gap in survey.gaps]
    if visit.undated_missed:
        reasons.append(f"{visit.undated_missed} links without a date were not fetched; raise collect.undated_links")
    return Done(
        partial="; ".join(dict.fromkeys(reasons)),
        warning=" ".join(dict.fromkeys(visit.warnings)),
        again=any(gap.is_transient or gap.kind == "refused" for gap in survey.gaps),
    )


async def survey_site(visit: Visit) -> Survey:
    rooms, failures, remembered = await find_rooms(visit, afresh=visit.run.job.refresh)
    survey = await _survey(visit, rooms)
    if remembered and any(haul.failure and haul.failure.kind == "missing" and not haul.hits for haul in survey.hauls):
        rooms, failures, _ = await find_rooms(visit, afresh=True)
        survey = survey if rooms == survey.rooms else await _survey(visit, rooms)
    # Where a listing's older pages are gone, a feed that no page names may go further back.
    needs_feed = any(gap.kind == "missing" for gap in survey.gaps) and not any(room.feeds for room in rooms)
    if needs_feed and (feeds := await guess_feeds(visit, [room.listing for room in rooms])):
        survey = await _survey(visit, [replace(room, feeds=feeds) for room in rooms])
    survey.gaps[:0] = [failure for failure in failures if failure.is_transient or not rooms]
    if not survey.gaps and not any(haul.hits or haul.reached for haul in survey.hauls):
        where = visit.subject.newsrooms[0] if visit.subject.newsrooms else visit.subject.website
        reason = f"no news was found at {where}; give the newsroom's address in the account list"
        survey.gaps.append(Failed("missing", reason))
    return survey


async def _survey(visit: Visit, rooms: Sequence[Room]) -> Survey:
    visit.sites.update(site_of(url) for room in rooms for url in (room.listing, *room.feeds) if url)
    feeds = list(dict.fromkeys(url for room in rooms for url in room.feeds))
    ways = dict(zip(feeds, await asyncio.gather(*(read_room_feed(visit, url) for url in feeds)), strict=True))
    for room in rooms:
        if room.api and room.api not in ways and not any(ways[url].reached for url in room.feeds):
            ways[room.api] = await read_platform(visit, room)
    fed = {canonical_url(hit.url): hit for haul in ways.values() for hit in haul.hits}
    survey, falls_short = Survey(rooms, list(ways.values())), not rooms
    for room in rooms:
        own = [ways[way] for way in (*room.feeds, room.api) if way in ways]
        if room.listing:
            survey.hauls.append(await read_room_listing(visit, room.listing, own, fed))
        deciding = survey.hauls[-1:] if room.listing else own
        if not any(haul.reached for haul in deciding):
            falls_short = True
            survey.gaps += _gaps(deciding, own)
    sitemaps = await read_sitemaps(visit, rooms, survey.hits, in_full=falls_short)
    survey.hauls.append(sitemaps)
    if sitemaps.reached:
        survey.gaps = [gap for gap in survey.gaps if gap.is_transient or gap.kind == "blocked"]
    elif sitemaps.failure:
        survey.gaps.append(sitemaps.failure)
    return survey


def _gaps(deciding: Sequence[Haul], feeds: Sequence[Haul]) -> list[Failed]:
    """Why a room was not seen back to the window. One that simply has no older posts has no gap."""
    if any(haul.ended and haul.hits for haul in deciding):
        return []
    failures = [haul.failure for haul in deciding if haul.failure]
    if any(haul.ended and haul.hits for haul in feeds):
        return [failure for failure in failures if failure.is_transient]
    return failures + [Failed("unreadable", haul.shortfall) for haul in (*deciding, *feeds) if haul.shortfall]


def _found(visit: Visit, hit: Hit, reason_to_drop: str = "") -> Found:
    """A newsroom also links to what others wrote, which is no official release."""
    is_official = site_of(hit.url) in visit.sites | WIRES or urlsplit(hit.url).path.lower().endswith(".pdf")
    state: LinkState = "dropped" if reason_to_drop else "wanted"
    return Found(visit.subject.id, SOURCE, "newsroom", hit, state, reason_to_drop, is_official)
