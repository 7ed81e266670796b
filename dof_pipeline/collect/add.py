"""A story that DOF missed, handed to it by a user."""

from dataclasses import replace
from datetime import UTC, datetime

from dof_core.collect.links import StoredPage, day_of
from dof_core.collect.tasks import Found
from dof_core.model.errors import BadInput
from dof_core.model.hits import Hit
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, is_web_url, site_of
from dof_pipeline.collect.engine.context import fetch_task, storable_url
from dof_pipeline.collect.engine.fetch import fetch_page
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.engine.run import open_run
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import links_to
from dof_resources.runtime.progress import Silent
from dof_resources.web.loop import run_to_end


def add_link(home: Home, subject: Subject, url: str) -> StoredPage:
    """Fetch the page and enter it in the inventory. The next run of the week of its `day` takes it up."""
    if not is_web_url(url):
        raise BadInput(f"{url!r} is not a web address. Give one that starts with https://.")
    job = Job.at(home, [subject], datetime.now(UTC), "add", refresh=True)
    # A newsroom may lie on a wire service or a blog host, whose other pages are not the company's.
    is_official = site_of(url) == site_of(subject.website) or any(
        f"{canonical_url(url)}/".startswith(f"{canonical_url(room).rstrip('/')}/") for room in subject.newsrooms
    )

    async def add() -> StoredPage:
        async with open_run(job, Silent()) as run:
            run.web.guard.allow(url)
            page = await fetch_page(run, fetch_task(job, storable_url(url), Hit(url)))
            await run.record([Found(subject.id, "added", "added", Hit(url), official=is_official)])
            return page

    page = run_to_end(add())
    with home.ledger.read() as connection:
        links = [link for link in links_to(connection, url) if link.found.subject_id == subject.id]
    # A search that passed the story over may know the day that its page does not state.
    stamps = [*page.stamps, *(stamp for link in links for stamp in link.stamps)]
    return replace(page, day=day_of(stamps, page.seen_on, home.settings.timezone))
