"""The wire services' feeds. They cannot look back, so a week is only as covered as it was polled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from dof_core.collect.tasks import Done, Found, Task
from dof_core.inputs.settings.sources import WireSettings
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, Hit
from dof_core.model.urls import host_of
from dof_core.model.week import monday_of
from dof_core.reading.feeds.syndication import read_feed
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.source import (
    Source,
    for_everybody,
    matcher_for,
    record_hits,
    subjects_of,
    weekly_subjects,
)
from dof_resources.ledger.collection.news import extend_notes, read_notes

REQUEST_SECONDS = 10
OVERFLOWED = "overflowed"


class Wires(Source):
    name = "wires"

    @property
    def settings(self) -> WireSettings:
        return self.home.settings.sources.wires

    def was_polled(self, monday: date) -> bool:
        with self.home.ledger.read() as connection:
            return bool(read_notes(connection, [_polls_key(feed, monday) for feed in self.settings.feeds]))

    def plan(self, job: Job) -> Iterator[Task]:
        # One late read says nothing about a week, so an unpolled week gets no coverage from it, good or bad.
        counts = not job.week or self.was_polled(job.week.monday)
        if subjects := weekly_subjects(job):
            for feed in self.settings.feeds:
                task = self.task(f"{digest(feed, size=6)} {counts}", subjects, width=8, feed=feed)
                yield replace(for_everybody(task, job), retry_later=False, source=self.name if counts else "")

    async def look(self, run: Run, task: Task) -> Done | Failed:
        feed, job = task.payload["feed"], run.job
        reply = await run.web.get(feed, conditional=True, seconds=REQUEST_SECONDS, retry=bool(job.week))
        hits = reply if isinstance(reply, Failed) else read_feed(reply.body, reply.url)
        if not isinstance(hits, Failed):
            await record_hits(run, self._named(run, task, hits), (job.first, job.today))
        if job.week:
            key = _polls_key(feed, job.week.monday)
            polls = (await run.ledger.read_batched(read_notes, key)).get(key, [])
            return Done(partial=_shortfall(host_of(feed), polls), again=isinstance(hits, Failed) and hits.is_transient)
        if isinstance(hits, Failed):
            return hits
        warning = await run.feed_gap(feed, hits)
        polled = [job.today.isoformat(), *([OVERFLOWED] if warning else [])]
        await run.ledger.write(extend_notes, {_polls_key(feed, monday_of(job.today)): polled})
        return Done(warning=warning)

    def _named(self, run: Run, task: Task, hits: Sequence[Hit]) -> list[Found]:
        matcher, finds = matcher_for(run.job.listed), []
        wanted = {subject.id for subject in subjects_of(run, task)}
        for hit in hits:
            # As the subject of a sentence, even a name that is a common word reads as a company's.
            issuers = matcher.named_in(f"{hit.issuer} announces") if hit.issuer else set()
            for subject_id in sorted((issuers | matcher.named_in(hit.title)) & wanted):
                finds.append(Found(subject_id, self.name, "wire", hit, official=subject_id in issuers))
        return finds


def _polls_key(feed: str, monday: date) -> str:
    return f"polled {monday} {digest(feed)}"


def _shortfall(host: str, polls: Sequence[str]) -> str:
    if (days := len(set(polls) - {OVERFLOWED})) < 7:
        return f"{host} was polled on {days} of the week's 7 days"
    return f"{host} published more between two polls than its feed holds" if OVERFLOWED in polls else ""
