"""The news tasks: every source looks, the best stories are chosen, and lone ones get a search for a second source."""

from collections.abc import Iterator

from dof_core.collect.tasks import Done, Task
from dof_core.model.hits import Failed
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.choice import plan_choices
from dof_pipeline.collect.news.second_source import plan_second_sources
from dof_pipeline.collect.news.sources.registry import sources_of, sources_on


def plan_news(job: Job) -> Iterator[Task]:
    sources = sources_on(job)
    for source in sources:
        yield from source.plan(job)
    # Only a whole week shows which stories are its best, so daily jobs and polls choose none.
    if sources and job.week:
        yield from plan_choices(job, job.week)
        yield from plan_second_sources(job, sources)


async def handle_source(run: Run, task: Task) -> Done | Failed:
    if source := sources_of(run).get(task.payload["source"]):
        return await source.look(run, task)
    return Failed("refused", "the source is off on the machine that took the task; give every worker the same keys")
