"""The wire services' feeds. They cannot look back, so a week is only as covered as it was polled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from sqlalchemy import Connection

from dof_core.collect.news.polls import Polls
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
from dof_resources.ledger.collection.news import extend_notes, read_notes, save_notes
from dof_resources.ledger.database import Ledger

REQUEST_SECONDS = 10
TRIES_IF_MISSING = 3
"""PR Newswire redirects about one request in three to a page that does not exist."""
OVERFLOWED = "overflowed"
UNPOLLED = "Its feeds cannot look back, and were not polled that week. Keep `dof ui` running."


class Wires(Source):
    name = "wires"
    settings: WireSettings

    def why_unread(self, ledger: Ledger, monday: date) -> str:
        """Why no feed was read in the week, or nothing."""
        with ledger.read() as connection:
            polls = [_polls(connection, feed, monday) for feed in self.settings.addresses()]
        if any(one.days_read for one in polls):
            return ""
        return " ".join(one.warning for one in polls if one.failures) or UNPOLLED

    def plan(self, job: Job) -> Iterator[Task]:
        # One late read says nothing about a week, so an unpolled week gets no coverage from it, good or bad.
        counts = not job.week or not self.why_unread(job.ledger, job.week.monday)
        if subjects := weekly_subjects(job):
            for feed in self.settings.addresses():
                task = self.task(f"{digest(feed, size=6)} {counts}", subjects, width=8, feed=feed)
                yield replace(for_everybody(task, job), retry_later=False, source=self.name if counts else "")

    async def look(self, run: Run, task: Task) -> Done | Failed:
        feed, job = task.payload["feed"], run.job
        hits = await _read(run, feed)
        if not isinstance(hits, Failed):
            await record_hits(run, self._named(run, task, hits), (job.first, job.today))
        if job.week:
            polls = await run.ledger.read(_polls, feed, job.week.monday)
            again = isinstance(hits, Failed) and hits.is_transient
            return Done(partial=polls.shortfall, warning=polls.warning, again=again)
        today, monday = job.today.isoformat(), monday_of(job.today)
        if isinstance(hits, Failed):
            await run.ledger.write(_note_failure, _key("failed", feed, monday), today, hits.reason)
            return hits
        warning = await run.feed_gap(feed, hits)
        await run.ledger.write(
            extend_notes, {_key("polled", feed, monday): [today, *([OVERFLOWED] if warning else [])]}
        )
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


async def _read(run: Run, feed: str) -> list[Hit] | Failed:
    get = partial(run.web.get, feed, conditional=True, seconds=REQUEST_SECONDS, retry=bool(run.job.week))
    reply = await get()
    for _ in range(TRIES_IF_MISSING - 1):
        if isinstance(reply, Failed) and reply.kind == "missing":
            reply = await get()
    return reply if isinstance(reply, Failed) else read_feed(reply.body, reply.url)


def _key(outcome: str, feed: str, monday: date) -> str:
    return f"{outcome} {monday} {digest(feed)}"


def _note_failure(connection: Connection, key: str, day: str, reason: str) -> None:
    save_notes(connection, [(key, read_notes(connection, [key]).get(key, {}) | {day: reason})])


def _polls(connection: Connection, feed: str, monday: date) -> Polls:
    notes = read_notes(connection, keys := [_key("polled", feed, monday), _key("failed", feed, monday)])
    read = set(notes.get(keys[0], ()))
    return Polls(host_of(feed), read - {OVERFLOWED}, notes.get(keys[1], {}), OVERFLOWED in read)
