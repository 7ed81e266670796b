"""What a news source is, and what all of them do with their hits."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from dof_core.collect.news.search import CANDIDATE, OUT_OF_RANGE, Days, reason_to_drop
from dof_core.collect.tasks import Done, Found, Task
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.sources import Service, SourceSettings
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.names.matcher import NameMatcher
from dof_pipeline.collect.engine.context import Run, storable_url
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_resources.ledger.collection.news import kept_links
from dof_resources.runtime.keys import Keys

KIND = "source"
"""The kind of every source's tasks."""


class Source(ABC):
    """One instance serves one run, so it may remember what that run has learnt."""

    name: str
    """Also that of its block in the settings."""

    def __init__(self, sources: SourceSettings) -> None:
        self.settings: Service = getattr(sources, self.name)

    @abstractmethod
    def plan(self, job: Job) -> Iterable[Task]:
        """Its tasks, each made by `task`."""

    @abstractmethod
    async def look(self, run: Run, task: Task) -> Done | Failed:
        """Do one of them, and record what it finds."""

    def lacks(self, settings: Settings, keys: Keys) -> str:
        """What the user must supply before it can run."""
        return ""

    def task(self, key: str, subjects: Sequence[Subject], *, width: int, **payload: Any) -> Task:
        return Task(
            kind=KIND,
            key=f"{self.name} {key} {names_key(subjects)} {digest(self.settings.addresses(), size=4)}",
            source=self.name,
            subject_ids=tuple(subject.id for subject in subjects),
            payload={"source": self.name, **payload},
            lane=self.name,
            width=width,
            retry_later=True,
        )


def names_key(subjects: Sequence[Subject]) -> str:
    """It changes with anything that changes what a search or a match would find."""
    return digest(
        *sorted((s.id, s.kind, s.name, s.aliases, s.queries, s.ticker, s.website, *s.excluded_names) for s in subjects)
    )


def weekly_subjects(job: Job) -> list[Subject]:
    """All but those that are followed monthly, on GDELT alone."""
    return [subject for subject in job.subjects if subject.is_weekly]


def subjects_of(run: Run, task: Task) -> tuple[Subject, ...]:
    return tuple(map(run.job.subject, task.subject_ids) if task.subject_ids else run.job.subjects)


def for_everybody(task: Task, job: Job) -> Task:
    """The same task, without a list that names all of the job's subjects."""
    return replace(task, subject_ids=()) if len(task.subject_ids) == len(job.subjects) else task


@lru_cache(maxsize=4)
def matcher_for(subjects: tuple[Subject, ...]) -> NameMatcher:
    return NameMatcher(subjects)


async def record_hits(run: Run, finds: Sequence[Found], days: Days, matcher: NameMatcher | None = None) -> None:
    """Screen one source's hits by their headlines. Those that pass wait as `surplus` for the week's choice."""
    if not finds:
        return
    urls = [storable_url(found.hit.url) for found in finds]
    known = await run.ledger.read(kept_links, finds[0].source, urls)
    rows = []
    for url, found in zip(urls, finds, strict=True):
        if (found.subject_id, url) not in known:
            reason = await _reason_to_drop(run.job, found, matcher)
            reason = reason or ("" if _is_within(run.day_of(found.hit), days) else OUT_OF_RANGE)
            rows.append(replace(found, state="dropped" if reason else "surplus", reason=reason or CANDIDATE))
    await run.record(rows)


def json_object(reply: Response) -> dict[str, Any]:
    """Empty where the body is something else, such as an error page served with status 200."""
    try:
        value = json.loads(reply.body.decode("utf-8-sig", "replace"), strict=False)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


async def _reason_to_drop(job: Job, found: Found, matcher: NameMatcher | None) -> str:
    subject = job.subject(found.subject_id)
    if subject.kind != "theme":
        return reason_to_drop(subject, found.hit, matcher)
    if await asyncio.to_thread(is_about_theme, job.settings.topics, job.embed, subject, found.hit.title):
        return reason_to_drop(subject, found.hit, None)
    return f"Off-theme: the headline has neither a phrase of {subject.name} nor its meaning."


def _is_within(day: date | None, days: Days) -> bool:
    # Services draw their days in other time zones.
    return day is None or days[0] - timedelta(days=1) <= day <= days[1] + timedelta(days=1)
