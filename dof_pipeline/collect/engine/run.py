"""Collection from start to end: plan the tasks, then drain them."""

import math
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta

from dof_core.collect.links import is_due
from dof_core.collect.tasks import Task
from dof_core.model.week import Week
from dof_pipeline.collect.engine import exports
from dof_pipeline.collect.engine.context import Handler, Planner, Run, fetch_task, needs_fetch
from dof_pipeline.collect.engine.drain import Drain
from dof_pipeline.collect.engine.job import Job
from dof_resources.browser.pool import BrowserPool
from dof_resources.ledger.collection import inventory, queue
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.ledger.collection.responses import prune_responses
from dof_resources.runtime.parallel import ProcessPool
from dof_resources.runtime.progress import Progress
from dof_resources.web.client import open_web
from dof_resources.web.loop import run_to_end


def plan_tasks(job: Job, planners: Sequence[Planner]) -> None:
    """Queue the job's tasks: earlier pending pages first, then discovery that is new, failed or out of date."""
    stale_before = math.inf
    if job.week and not job.refresh:
        # Discovery that ran before the week had ended has not seen all of it.
        stale_before = 0 if job.replay else job.week.end.timestamp()
    fetches = _known_fetches(job, job.week) if job.week else []
    looks = exports.recorded_tasks(job) or [task for planner in planners for task in planner(job) if job.discover]
    with job.home.ledger.write(queue.QUEUE_LOCK) as connection:
        queue.add(connection, job.scope, fetches)
        if job.discover:
            queue.plan(connection, job.scope, looks, stale_before=stale_before, archive=job.archive_id)
        if days := job.home.settings.collect.keep_bytes_days:
            prune_responses(connection, datetime.now(UTC) - timedelta(days=days))


def drain_tasks(
    job: Job, handlers: Mapping[str, Handler], progress: Progress, browsers: BrowserPool | None = None
) -> None:
    """Work until no task of the job is left, beside any other worker that does the same."""

    async def work() -> None:
        async with open_run(job, progress, browsers) as run:
            await Drain(run, handlers).until_empty()

    run_to_end(work())


@asynccontextmanager
async def open_run(job: Job, progress: Progress, browsers: BrowserPool | None = None) -> AsyncIterator[Run]:
    async with AsyncExitStack() as closing:
        web = await closing.enter_async_context(open_web(job.home, job.subjects, job.replay))
        browsers = browsers or closing.enter_context(BrowserPool(job.home.settings.collect))
        readers = ProcessPool(job.home.settings.collect.readers)
        closing.callback(readers.close)
        yield Run(job, web, browsers, readers, progress)


def _known_fetches(job: Job, week: Week) -> list[Task]:
    with job.home.ledger.read() as connection:
        held = inventory.links_of_week(connection, week.monday, job.span)
        pages = read_pages(connection, (url for _, url in held))
    return [
        fetch_task(job, url, next(link.found.hit for link in links if link.found.state == "wanted"))
        for (subject_id, url), links in sorted(held.items())
        if subject_id in job.by_id
        and needs_fetch(job, pages.get(url))
        and is_due(links, pages.get(url), week, job.span)
    ]
