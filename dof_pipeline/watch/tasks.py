"""A pass over the watched pages, as tasks of the collection queue: one for each site, and one for each job board."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator

from dof_core.collect.tasks import Done, Task
from dof_core.model.hits import Failed
from dof_core.model.urls import host_of
from dof_core.watch.boards import boards_in
from dof_pipeline.collect.engine.context import Handler, Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.watch.boards import endpoint_of
from dof_pipeline.watch.discovery import SiteSearch, is_search_due, search_key
from dof_pipeline.watch.look import look_at
from dof_resources.ledger.watch.watched import Watch, read_watches, save_site_searches, save_watches, site_searches


def plan_pages(job: Job) -> Iterator[Task]:
    watches: dict[str, list[Watch]] = defaultdict(list)
    with job.ledger.read() as connection:
        searches = site_searches(connection)
        for watch in read_watches(connection, job.by_id):
            watches[watch.subject_id].append(watch)
    for subject in job.subjects:
        own = watches[subject.id]
        is_due = is_search_due(subject, own, searches.get(subject.id), job.today, job.settings.watch)
        yield Task(kind="search_pages" if is_due else "pages", key=subject.id, subject_ids=(subject.id,))
        if not is_due:
            yield from _board_tasks(job, own)


async def handle_search(run: Run, task: Task) -> Done | Failed:
    subject = run.job.subject(task.key)
    search = SiteSearch(run, subject)
    watches = await search.watches(await _watches_of(run, subject.id))
    await run.ledger.write(save_watches, watches)
    await run.add(_board_tasks(run.job, watches))
    observed = await asyncio.gather(*(look_at(run, w, search.replies.get(w.url)) for w in _pages(watches)))
    if search.is_whole:
        searched = subject.id, search_key(subject, run.job.settings.watch), run.job.today
        await run.ledger.write_batched(save_site_searches, searched)
    return _result(observed)


async def handle_pages(run: Run, task: Task) -> Done | Failed:
    watches = _pages(await _watches_of(run, task.key))
    return _result(await asyncio.gather(*(look_at(run, watch) for watch in watches)))


async def handle_board(run: Run, task: Task) -> Done | Failed:
    watches = await _watches_of(run, task.subject_ids[0])
    return _result([await look_at(run, watch) for watch in watches if watch.url == task.payload["url"]])


async def _watches_of(run: Run, subject_id: str) -> list[Watch]:
    return [w for w in await run.ledger.read_batched(read_watches, subject_id) if w.subject_id == subject_id]


def _pages(watches: list[Watch]) -> list[Watch]:
    return [watch for watch in watches if watch.active and not boards_in(watch.url)]


def _board_tasks(job: Job, watches: list[Watch]) -> list[Task]:
    """Many accounts share a board's host, so each board has a lane in which it keeps no site waiting."""
    return [
        Task(
            kind="board",
            key=f"{watch.subject_id} {watch.url}",
            subject_ids=(watch.subject_id,),
            payload={"url": watch.url},
            lane=host_of(endpoint_of(board, job.settings.watch.boards)),
            width=2,
        )
        for watch in watches
        for board, _ in boards_in(watch.url)[:1]
        if watch.active
    ]


def _result(observed: list[bool]) -> Done | Failed:
    """Each page's own reason is in the ledger. This only lets the queue tell that the network is down."""
    return Done() if any(observed) or not observed else Failed("unreadable", "no page could be observed")


HANDLERS: dict[str, Handler] = {"search_pages": handle_search, "pages": handle_pages, "board": handle_board}
