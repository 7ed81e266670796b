"""A story that DOF missed, handed to it by a user."""

from datetime import UTC, datetime

from dof_core.collect.links import StoredPage
from dof_core.collect.tasks import Found
from dof_core.errors import BadInput
from dof_core.hits import Hit
from dof_core.subjects import Subject
from dof_core.urls import is_web_url, site_of
from dof_resources.collect.context import fetch_task, storable_url
from dof_resources.collect.fetch import fetch_page
from dof_resources.collect.job import Job
from dof_resources.collect.run import open_run
from dof_resources.home import Home
from dof_resources.progress import Silent
from dof_resources.web.loop import run_to_end


def add_link(home: Home, subject: Subject, url: str) -> StoredPage:
    """Fetch the page and enter it in the inventory. The next run of the week of its `day` takes it up."""
    if not is_web_url(url):
        raise BadInput(f"{url!r} is not a web address. Give one that starts with https://.")
    job = Job.at(home, [subject], datetime.now(UTC), "add", refresh=True)
    is_official = site_of(url) in {site_of(own) for own in (subject.website, *subject.newsrooms)}

    async def add() -> StoredPage:
        async with open_run(job, Silent()) as run:
            run.web.guard.allow(url)
            page = await fetch_page(run, fetch_task(job, storable_url(url), Hit(url)))
            await run.record([Found(subject.id, "added", "added", Hit(url), official=is_official)])
            return page

    return run_to_end(add())
