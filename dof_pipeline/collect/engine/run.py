"""Collection from start to end: plan the tasks, then drain them."""

import math
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from dof_core.collect.links import is_due
from dof_core.collect.tasks import Task
from dof_core.inputs.settings.collect import CollectSettings
from dof_core.model.week import Week
from dof_pipeline.collect.engine import exports
from dof_pipeline.collect.engine.context import Handler, Planner, Run, current_readers, fetch_task, needs_fetch
from dof_pipeline.collect.engine.drain import Drain
from dof_pipeline.collect.engine.job import Job
from dof_resources.browser.pool import BrowserPool
from dof_resources.ledger.collection import inventory, queue
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.ledger.collection.responses import prune_bases, prune_responses
from dof_resources.runtime.parallel import Isolated, usable_processes
from dof_resources.runtime.progress import Progress
from dof_resources.runtime.shards import ShardDied, run_shards
from dof_resources.web.client import open_web
from dof_resources.web.loop import run_to_end

TASKS_PER_SHARD = 40
"""Fewer would not repay a process's start."""
MOST_SHARDS = 8
"""They share one write lock, which each holds for about an eighth of its time."""


def plan_tasks(job: Job, planners: Sequence[Planner]) -> None:
    """Queue the job's tasks: earlier pending pages, and discovery that is new, failed or out of date."""
    stale_before = math.inf
    if job.week and not job.refresh:
        # Discovery that ran before the week had ended has not seen all of it.
        stale_before = 0 if job.replay else job.week.end.timestamp()
    fetches = _known_fetches(job, job.week) if job.week else []
    looks = exports.recorded_tasks(job) or [task for planner in planners for task in planner(job) if job.discover]
    with job.ledger.write(queue.QUEUE_LOCK) as connection:
        queue.add(connection, job.scope, fetches)
        if job.discover:
            queue.plan(connection, job.scope, looks, stale_before=stale_before, archive=job.archive_id)
        if days := job.settings.collect.keep_bytes_days:
            prune_responses(connection, datetime.now(UTC) - timedelta(days=days))
        if job.week:
            prune_bases(connection)


def drain_tasks(
    job: Job, handlers: Mapping[str, Handler], progress: Progress, browsers: BrowserPool | None = None
) -> None:
    """Work until no task of the job is left, beside any other worker that does the same."""
    settings = browsers.settings if browsers else job.settings.collect
    with job.ledger.read() as connection:
        waiting = queue.standing(connection, job.scope, fetch_only=not job.discover).unfinished
    count = min(usable_processes(settings.readers), settings.readers or MOST_SHARDS, waiting // TASKS_PER_SHARD)
    if count < 2:
        _drain(job, handlers, progress, browsers)
        return
    try:
        # A copy, without the archive that it may have loaded.
        run_shards(partial(_drain_share, replace(job), handlers, settings, count), count, progress)
    except ShardDied:
        progress.say("A collecting process died, perhaps of one page. The rest are read one at a time, more slowly.")
        with closing(Isolated()) as isolated:
            _drain(job, handlers, progress, browsers, isolated)


@asynccontextmanager
async def open_run(
    job: Job, progress: Progress, browsers: BrowserPool | None = None, isolated: Isolated | None = None
) -> AsyncIterator[Run]:
    async with AsyncExitStack() as stack:
        web = await stack.enter_async_context(open_web(job.settings, job.keys, job.ledger, job.subjects, job.archive))
        browsers = browsers or stack.enter_context(BrowserPool(job.settings.collect))
        yield Run(job, web, browsers, progress, isolated)


def _drain_share(
    job: Job, handlers: Mapping[str, Handler], settings: CollectSettings, shards: int, progress: Progress
) -> None:
    with BrowserPool(settings, shards) as browsers:
        _drain(job, handlers, progress, browsers)


def _drain(
    job: Job,
    handlers: Mapping[str, Handler],
    progress: Progress,
    browsers: BrowserPool | None,
    isolated: Isolated | None = None,
) -> None:
    async def work() -> None:
        async with open_run(job, progress, browsers, isolated) as run:
            await Drain(run, handlers).until_empty()

    run_to_end(work())


def _known_fetches(job: Job, week: Week) -> list[Task]:
    with job.ledger.read() as connection:
        keys = inventory.keys_of_week(connection, week.monday, job.span)
        held = inventory.links_at(connection, inventory.unread_among(connection, keys, current_readers()))
        pages = read_pages(connection, (url for _, url in held))
    return [
        fetch_task(job, url, next(link.found.hit for link in links if link.found.state == "wanted"))
        for (subject_id, url), links in sorted(held.items())
        if subject_id in job.by_id
        and needs_fetch(job, pages.get(url))
        and is_due(links, pages.get(url), week, job.span)
    ]
