"""What `dof doctor` asks of collection."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date

from dof_core.inputs.settings import Settings
from dof_core.model.hits import Failed
from dof_core.model.subjects import Subject
from dof_core.model.text import sentence
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.engine.run import open_run
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_pipeline.collect.newsrooms.sites import NO_ADDRESS, has_newsroom, survey_site
from dof_resources.browser.chrome import Chrome, find_programs
from dof_resources.runtime.progress import Progress
from dof_resources.web.loop import run_to_end


@dataclass(frozen=True, slots=True)
class NewsroomCheck:
    subject: Subject
    addresses: tuple[str, ...] = ()
    """The listings, feeds and APIs that DOF reads."""
    links: int = 0
    newest: date | None = None
    problem: str = ""


def check_chrome(settings: Settings) -> str | Failed:
    """Start Chrome, and give its path."""
    programs = find_programs(settings.collect.browser)
    if isinstance(programs, Failed):
        return programs
    chrome = Chrome(programs, settings.collect)
    try:
        return chrome.start("") or programs[0]
    finally:
        chrome.close()


def check_newsrooms(job: Job, progress: Progress) -> list[NewsroomCheck]:
    """Look at each account's newsrooms afresh. No link enters the inventory."""
    accounts = [subject for subject in job.subjects if subject.kind == "account" or has_newsroom(subject)]
    slots, done = asyncio.Semaphore(job.settings.collect.tasks_at_once), 0

    async def check(run: Run, subject: Subject) -> NewsroomCheck:
        nonlocal done
        async with slots:
            checked = await _check(run, subject)
        done += 1
        progress.update("Checking newsrooms", done, len(accounts))
        return checked

    async def check_all() -> list[NewsroomCheck]:
        async with open_run(replace(job, refresh=True), progress) as run:
            return await asyncio.gather(*(check(run, subject) for subject in accounts))

    return run_to_end(check_all())


async def _check(run: Run, subject: Subject) -> NewsroomCheck:
    if not (subject.website or subject.newsrooms):
        return NewsroomCheck(subject, problem=NO_ADDRESS)
    crawl = SiteCrawl(run, subject)
    survey = await survey_site(crawl)
    addresses = dict.fromkeys(
        url for newsroom in survey.newsrooms for url in (newsroom.listing, *newsroom.feeds, newsroom.api) if url
    )
    problem = " ".join(dict.fromkeys(sentence(gap.reason) for gap in survey.gaps))
    newest = max(crawl.days_of(survey.hits), default=None)
    return NewsroomCheck(subject, tuple(addresses), len({hit.url for hit in survey.hits}), newest, problem)
