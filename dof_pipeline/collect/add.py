"""A story that DOF missed, handed to it by a user."""

from dataclasses import dataclass, replace
from datetime import date

from dof_core.collect.links import StoredPage, day_of
from dof_core.collect.ownership import Ownership
from dof_core.collect.tasks import Found
from dof_core.model.dates import Stamp
from dof_core.model.errors import BadInput
from dof_core.model.hashing import digest
from dof_core.model.hits import Hit
from dof_core.model.text import encodable, squeeze
from dof_core.model.urls import canonical_url, is_web_url
from dof_pipeline.collect.engine.context import fetch_task, storable_url
from dof_pipeline.collect.engine.fetch import fetch_page
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.engine.run import open_run
from dof_resources.ledger.collection.inventory import links_to
from dof_resources.ledger.collection.pages import save_pages
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.progress import Silent
from dof_resources.web.loop import run_to_end

MAX_PASTED = 500_000


@dataclass(frozen=True, slots=True)
class PastedStory:
    """What a user copied from a page that DOF cannot read."""

    title: str
    text: str
    day: date


def add_link(job: Job, url: str, pasted: PastedStory | None = None) -> StoredPage:
    """Fetch the page, or take the pasted one, and enter it for the job's one subject in the week of its `day`."""
    if not is_web_url(url):
        raise BadInput(f"{url!r} is not a web address. Give one that starts with https://.")
    (subject,) = job.subjects
    # A newsroom may lie on a wire service or a blog host, whose other pages are not the company's.
    is_official = Ownership(replace(subject, newsrooms=()), ()).owns(url) or any(
        f"{canonical_url(url)}/".startswith(f"{canonical_url(room).rstrip('/')}/") for room in subject.newsrooms
    )

    if pasted:
        _store_pasted(job.ledger, storable_url(url), pasted, job.today)

    async def add() -> StoredPage:
        async with open_run(replace(job, refresh=True), Silent()) as run:
            run.web.guard.allow(url)
            page = await fetch_page(run, fetch_task(job, storable_url(url), Hit(url)))
            await run.record([Found(subject.id, "added", "added", Hit(url), official=is_official)])
            return page

    page = run_to_end(add())
    with job.ledger.read() as connection:
        links = [link for link in links_to(connection, url) if link.found.subject_id == subject.id]
    # A search that passed the story over may know the day that its page does not state.
    stamps = [*page.stamps, *(stamp for link in links for stamp in link.stamps)]
    return replace(page, day=day_of(stamps, page.seen_on, job.settings.timezone))


def _store_pasted(ledger: Ledger, url: str, pasted: PastedStory, today: date) -> None:
    """It counts as fetched, so no later run asks the site again or replaces it."""
    title = squeeze(encodable(pasted.title))
    if not title:
        raise BadInput("The title is empty. Give the story's headline with --title.")
    if pasted.day > today:
        raise BadInput(f"{pasted.day} is in the future. Give the day of publication with --date.")
    if len(pasted.text) > MAX_PASTED:
        raise BadInput(f"The text is longer than {MAX_PASTED:,} characters.")
    markdown = "\n\n".join(filter(None, map(squeeze, encodable(pasted.text).splitlines()))) or title
    page = StoredPage(
        url=url,
        status="fetched",
        seen_on=today,
        title=title,
        text_hash=digest(markdown),
        stamps=(Stamp(pasted.day, "user", confidence=1),),
        day=pasted.day,
    )
    with ledger.write("pasted story") as connection:
        save_pages(connection, [(page, markdown)])
