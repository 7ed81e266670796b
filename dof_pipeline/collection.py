"""The collection jobs, and who plans and who does each kind of task in them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from dof_core.collect.tasks import Task
from dof_core.model.subjects import Subject
from dof_pipeline.collect.engine import exports, fetch
from dof_pipeline.collect.engine.context import Handler, Planner
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.engine.run import drain_tasks, plan_tasks
from dof_pipeline.collect.jobs import daily_job
from dof_pipeline.collect.news import choice, second_source
from dof_pipeline.collect.news import tasks as news
from dof_pipeline.collect.news.sources.registry import sources_on
from dof_pipeline.collect.news.sources.wires import Wires
from dof_pipeline.collect.newsrooms import sites
from dof_pipeline.topics import deeper
from dof_pipeline.topics.volumes import week_volumes
from dof_resources.browser.pool import BrowserPool
from dof_resources.home import Home
from dof_resources.ledger.collection.outcomes import problems_in
from dof_resources.runtime.progress import Progress

PLANNERS: list[Planner] = [
    # First, as one host that every account shares, such as the SEC's, takes longer than all the newsrooms.
    news.plan_news,
    sites.plan_newsrooms,
    deeper.plan_deeper_searches,
]

HANDLERS: dict[str, Handler] = {
    "fetch": fetch.handle_fetch,
    "newsroom": sites.handle_newsroom,
    "source": news.handle_source,
    "second_source": second_source.handle_second_sources,
    "recorded": exports.handle_recorded,
}


def plan(job: Job, planners: Sequence[Planner] = PLANNERS) -> None:
    plan_tasks(job, planners)


def drain(home: Home, job: Job, progress: Progress, browsers: BrowserPool | None = None) -> None:
    """Two kinds of task need more than their job holds, and are given that here."""
    bound: dict[str, Handler] = {
        "choose": partial(choice.handle_choice, home.taxonomy),
        "deeper": partial(deeper.handle_deeper_searches, partial(week_volumes, home)),
    }
    drain_tasks(job, HANDLERS | bound, progress, browsers)


def collect_daily(
    home: Home, subjects: Sequence[Subject], now: datetime, progress: Progress, *, browsers: BrowserPool | None = None
) -> None:
    """Read the short feeds of the subjects that are collected daily."""
    job = daily_job(home, [subject for subject in subjects if subject.is_daily], now, "daily")
    job = replace(job, bystanders=[subject for subject in subjects if not subject.is_daily])
    plan(job)
    drain(home, job, progress, browsers)


def collect_now(
    home: Home, subjects: Sequence[Subject], now: datetime, progress: Progress, name: str, planner: Planner
) -> Job:
    """Do one planner's tasks, whether or not they were done earlier today."""
    job = daily_job(home, subjects, now, name)
    plan(job, [planner])
    drain(home, job, progress)
    return job


def poll_wires(home: Home, subjects: Sequence[Subject], now: datetime, progress: Progress) -> dict[str, str]:
    """Read each wire feed once, and keep the items that name a subject. Gives each feed, with why it failed if so."""

    def plan_polls(job: Job) -> list[Task]:
        return [task for source in sources_on(job) if isinstance(source, Wires) for task in source.plan(job)]

    job = collect_now(home, subjects, now, progress, Wires.name, plan_polls)
    with home.ledger.read() as connection:
        return {payload["feed"]: problem for payload, problem in problems_in(connection, job.scope)}
