"""The news tasks: every source looks, the best stories are chosen, and lone ones get a search for a second source."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from dof_core.collect.tasks import Done, Task
from dof_core.hits import Failed
from dof_core.subjects import Subject
from dof_resources.collect.context import Run
from dof_resources.collect.job import Job
from dof_resources.collect.news_choice import plan_choices
from dof_resources.collect.news_second import plan_second_sources
from dof_resources.home import Home
from dof_resources.progress import Progress
from dof_resources.sources.registry import sources_of, sources_on
from dof_resources.sources.wires import Wires
from dof_resources.topics.deeper import plan_deeper_searches


def plan_news(job: Job) -> Iterator[Task]:
    sources = sources_on(job)
    for source in sources:
        yield from source.plan(job)
    # Only a whole week shows which stories are its best, so daily jobs and polls choose none.
    if sources and job.week:
        yield from plan_choices(job, job.week)
        yield from plan_second_sources(job, sources)
        yield from plan_deeper_searches(job)


async def handle_source(run: Run, task: Task) -> Done | Failed:
    if source := sources_of(run).get(task.payload["source"]):
        return await source.look(run, task)
    return Failed("refused", "the source is off on the machine that took the task; give every worker the same keys")


def poll_wires(home: Home, subjects: Sequence[Subject], now: datetime, progress: Progress) -> None:
    """Read each wire feed once, and keep the items that name a subject. No article is fetched."""
    from dof_resources.collect.run import collect_now  # That module imports this one, through the table of kinds.

    def plan(job: Job) -> list[Task]:
        return [task for source in sources_on(job) if isinstance(source, Wires) for task in source.plan(job)]

    collect_now(home, subjects, now, progress, Wires.name, plan)
