"""The search for a second source of the week's important lone stories. Its failure is no gap in coverage."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from math import ceil

from dof_core.collect.news.search import SECOND_SOURCE
from dof_core.collect.tasks import CHOOSE, Done, Found, Task
from dof_core.model.hashing import digest
from dof_core.names.forms import search_names
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.choice import lone_stories_key
from dof_pipeline.collect.news.sources.registry import sources_of
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_pipeline.collect.news.sources.source import Source, matcher_for, record_hits
from dof_resources.ledger.collection.news import read_notes, save_notes

FAILURES = 2
"""In a row, after which a source is left for the next run."""

Lone = tuple[str, date]
"""A subject's id, and the day of its story."""


def plan_second_sources(job: Job, sources: Iterable[Source]) -> Iterator[Task]:
    settings = job.settings.sources.second_source
    if settings.searches and (names := [source.name for source in _searchers(sources)]):
        yield Task(kind="second_source", key=digest(names, settings.model_dump_json()), phase=CHOOSE + 1)


async def handle_second_sources(run: Run, task: Task) -> Done:
    settings = run.job.settings.sources.second_source
    keys = {lone_stories_key(run.job, subject.id): subject.id for subject in run.job.subjects}
    notes = await run.ledger.read(read_notes, list(keys))
    ranked = sorted((-weight, url, keys[key], day) for key, stories in notes.items() for weight, day, url in stories)
    important = [
        (subject_id, date.fromisoformat(day)) for weight, _, subject_id, day in ranked if -weight >= settings.importance
    ]
    important.sort(key=lambda story: run.job.subject(story[0]).kind != "account")
    stories = list(dict.fromkeys(important))[: settings.searches]
    with suppress(TimeoutError):
        async with asyncio.timeout(settings.seconds):
            searches = (_search(run, source, stories) for source in _searchers(sources_of(run).values()))
            return Done(again=not all(await asyncio.gather(*searches)))
    return Done(again=True)


def _searchers(sources: Iterable[Source]) -> list[SearchSource]:
    return [source for source in sources if isinstance(source, SearchSource) and source.finds_second_sources]


async def _search(run: Run, source: SearchSource, stories: Sequence[Lone]) -> bool:
    """Whether every search that the source can make is now made. The merge decides what tells the same story."""
    job, failures, is_complete = run.job, 0, True
    around = timedelta(days=ceil(job.settings.sources.second_source.hours / 24))
    for subject_id, day in stories:
        subject, key = job.subject(subject_id), f"seconded {source.name} {subject_id} {day}"
        days = source.reachable(job, (day - around, day + around))
        if not days or subject.is_monthly or key in await run.ledger.read(read_notes, [key]):
            continue
        results = await source.search(run, search_names(subject), days)
        finds = [Found(subject_id, source.name + SECOND_SOURCE, "news", hit) for hit in results.hits]
        await record_hits(run, finds, days, matcher_for(job.listed))
        if results.failure and results.failure.kind != "unreadable":
            is_complete, failures = False, failures + 1
            if failures >= FAILURES:
                break
        else:
            failures = 0
            await run.ledger.write_batched(save_notes, (key, True))
    return is_complete
