"""The deeper search that a spike starts. It is part of collection, so its finds are in the same week's report."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from dof_core.collect.news.search import DEEPER, Days, each_day
from dof_core.collect.tasks import CHOOSE, Done, Task
from dof_core.model.hashing import digest
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.topics.queries import Members, searched_together
from dof_core.topics.rows import GROUP, TopicVolume
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.choice import spiked_key
from dof_pipeline.collect.news.sources.gdelt_doc import GdeltDoc
from dof_pipeline.collect.news.sources.group_search import search_members
from dof_pipeline.collect.news.sources.registry import sources_of, sources_on
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_resources.ledger.collection.news import read_notes, save_notes

_AROUND = timedelta(days=1)


def plan_deeper_searches(job: Job) -> Iterator[Task]:
    settings = job.settings.topics.spikes
    has_topics = any(subject.kind != "account" for subject in job.subjects)
    if job.week and settings.searches and has_topics and sources_on(job):
        yield Task(kind="deeper", key=digest(settings.model_dump_json()), phase=CHOOSE + 1)


async def handle_deeper_searches(
    volumes_of: Callable[[Week, Sequence[Subject]], list[TopicVolume]], run: Run, task: Task
) -> Done:
    """Its failure is no gap in coverage; the week's next run tries again."""
    job, settings = run.job, run.job.settings
    week = Week.containing(job.last, settings.timezone)
    volumes = await asyncio.to_thread(volumes_of, week, job.subjects)
    spikes = sorted((row for row in volumes if row.new_spike), key=lambda row: (-(row.z or 0), row.subject_id))
    spikes = spikes[: settings.topics.spikes.searches]
    notes = [(spiked_key(job, member.id), True) for spike in spikes for member in _members(job, spike)]
    await run.ledger.write(save_notes, notes)
    sources = [source for source in sources_of(run).values() if isinstance(source, SearchSource)]
    with suppress(TimeoutError):
        async with asyncio.timeout(settings.topics.spikes.seconds):
            return Done(again=not all(await asyncio.gather(*(_search(run, source, spikes) for source in sources))))
    return Done(again=True)


def _members(job: Job, spike: TopicVolume) -> Members:
    if spike.kind != GROUP:
        return (job.subject(spike.subject_id),)
    return tuple(s for s in job.subjects if s.kind != "account" and s.group == spike.topic_group)


async def _search(run: Run, source: SearchSource, spikes: list[TopicVolume]) -> bool:
    """Whether every spike has now had its one search of this source."""
    for spike in spikes:
        key = f"deepened {source.name} {spike.subject_id} {spike.day}"
        members = [member for member in _members(run.job, spike) if member.is_weekly or isinstance(source, GdeltDoc)]
        if await run.ledger.read(read_notes, [key]):
            continue
        for some in searched_together(members, source.limits):
            for days in _windows(run.job, source, spike):
                failure = (await search_members(run, source, some, days, source.name + DEEPER)).failure
                if failure and failure.kind != "unreadable":
                    return False
        await run.ledger.write(save_notes, [(key, True)])
    return True


def _windows(job: Job, source: SearchSource, spike: TopicVolume) -> list[Days]:
    """A service that gives only its best results is asked for each day apart."""
    if not (days := source.reachable(job, (spike.day - _AROUND, spike.day + _AROUND))):
        return []
    is_by_day = source.limits.keeps_dates and not source.limits.exhaustive
    return [(day, day) for day in each_day(days)] if is_by_day else [days]
