"""A pass over every account's pages. It writes to the ledger alone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from dof_core.alerts import page_matches
from dof_core.inputs.settings import Settings
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.engine.run import drain_tasks, plan_tasks
from dof_pipeline.collect.jobs import daily_job
from dof_pipeline.handoff.alerts import raise_alerts
from dof_pipeline.watch.questions import ask_about_changes
from dof_pipeline.watch.tasks import HANDLERS, plan_pages
from dof_pipeline.watch.weekly import page_events_between, watched_among
from dof_resources.browser.pool import BrowserPool
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import reported_weeks
from dof_resources.ledger.watch.snapshots import prune_bodies
from dof_resources.ledger.watch.watched import looked_at_since
from dof_resources.llm.connect import connect
from dof_resources.runtime.progress import Progress

WATCH_LOCK = "watch"
WAITING = "Another pass over the company pages is at work. Waiting for it."


def watch_pages(
    home: Home, subjects: Sequence[Subject], now: datetime, progress: Progress, browsers: BrowserPool | None = None
) -> None:
    job = daily_job(home, watched_among(home.settings, subjects), now, "pages")
    job = replace(job, subjects=_due(job))
    if not job.subjects:
        return
    with home.locks.named(WATCH_LOCK, progress, WAITING):
        plan_tasks(job, [plan_pages])
        drain_tasks(job, HANDLERS, progress, browsers)
        if days := home.settings.collect.keep_bytes_days:
            with home.ledger.write() as connection:
                prune_bodies(connection, job.today - timedelta(days))
        try:
            llm = (
                connect(home.settings.llm, home.keys, home.ledger, progress)
                if home.settings.watch.llm_daily_budget
                else None
            )
            if llm and (problems := ask_about_changes(home.ledger, home.settings.watch, llm, job.today)):
                progress.say(f"{len(problems)} page changes keep their rule events alone for now. {problems[0]}")
        finally:
            _alert(job)


def is_pass_overdue(ledger: Ledger, settings: Settings, week: Week, subjects: Sequence[Subject], now: datetime) -> bool:
    """Whether the week's first run should make a pass, because no daily job has since the week's last day."""
    if week != Week.last_complete(now, week.timezone):
        return False
    with ledger.read() as connection:
        if week.monday in reported_weeks(connection):
            return False
        seen = looked_at_since(connection, week.sunday)
    return len(seen) < len(watched_among(settings, subjects)) / 2


def _due(job: Job) -> list[Subject]:
    """A weekly account is looked at once from each Sunday on, so that its changes make Monday's report."""
    with job.ledger.read() as connection:
        seen = looked_at_since(connection, job.today - timedelta(days=job.today.isoweekday() % 7))
    return [subject for subject in job.subjects if subject.is_daily or subject.id not in seen]


def _alert(job: Job) -> None:
    """Yesterday's events are offered again, in case its pass was stopped. None alerts twice."""
    if rules := job.settings.alerts.rules:
        events = page_events_between(job.ledger, job.settings.watch, job.today - timedelta(1), job.today, job.subjects)
        raise_alerts(job.ledger, job.keys, job.settings.alerts, page_matches(rules, events, job.subjects))
