"""What the search services share: queries by name, windows of days, refusals and the caps on spending."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from dof_core.collect.news.search import Days, Limits, Results, each_day, queries_for
from dof_core.collect.tasks import Done, Found, Task
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.urls import is_web_url
from dof_core.model.week import Week, monday_of
from dof_core.names.forms import search_names
from dof_core.topics.queries import searched_together
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.group_search import search_group
from dof_pipeline.collect.news.sources.source import Source, matcher_for, record_hits, subjects_of, weekly_subjects
from dof_resources.ledger import spending
from dof_resources.ledger.collection.news import extend_notes, read_notes

DAILY_SHARE = 0.8
"""Daily jobs stop at this share of a cap, so that they never leave the weekly run without credit."""


class SearchSource(Source):
    width = 1
    """Searches at a time."""
    finds_second_sources = False
    _refusal: Failed | None = None

    @property
    @abstractmethod
    def limits(self) -> Limits: ...

    @abstractmethod
    async def query(self, run: Run, phrases: Sequence[str], days: Days, depth: int) -> Results:
        """Articles with any of these exact phrases, which fit one query. `depth` multiplies any pages."""

    async def resolve(self, run: Run, hit: Hit) -> Hit | Failed:
        """The hit with its publisher's address, for a service whose links hide that."""
        return hit

    async def search(self, run: Run, phrases: Sequence[str], days: Days, depth: int = 1) -> Results:
        """Any number of phrases, in as many queries as the limits make necessary."""
        found = Results()
        waiting = [(some, days) for some in queries_for(phrases, self.limits)]
        while waiting and not found.failure:
            some, (first, last) = waiting.pop(0)
            refused = self._refusal and Results(failure=self._refusal)
            results = refused or await self.query(run, some, (first, last), depth)
            found.hits += [hit for hit in results.hits if is_web_url(hit.url)]
            found.failure = self.noted(results.failure)
            if results.is_full and self.limits.exhaustive and first < last:
                middle = first + timedelta(days=(last - first).days // 2)
                waiting += [(some, (first, middle)), (some, (middle + timedelta(days=1), last))]
            else:
                found.is_full |= results.is_full
        return found

    def noted(self, failure: Failed | None) -> Failed | None:
        """A bad key, spent credit or a bot check will not pass, so this run asks no more."""
        if failure and failure.kind == "blocked":
            self._refusal = failure
        return failure

    def reachable(self, job: Job, days: Days) -> Days | None:
        first, last = max(days[0], job.today - timedelta(days=self.limits.reach_days)), min(days[1], job.today)
        return (first, last) if first <= last else None

    def plan(self, job: Job) -> Iterator[Task]:
        if self._windows(job):
            for members in searched_together(weekly_subjects(job), self.limits):
                yield self.task("name", members, width=self.width)

    async def look(self, run: Run, task: Task) -> Done | Failed:
        job, subject, is_cut = run.job, run.job.subject(task.subject_ids[0]), False
        for days in self._windows(job):
            if subject.kind == "account":
                results = await self.search(run, search_names(subject), days)
                finds = [Found(subject.id, self.name, "news", hit) for hit in results.hits]
                await record_hits(run, finds, (job.first, job.last), matcher_for(job.listed))
            else:
                results = await search_group(run, self, subjects_of(run, task), days)
            if results.failure:
                return results.failure
            is_cut |= results.is_full and self.limits.exhaustive
            if not job.week:
                key = self._days_key(subject.id, Week.containing(days[0]))
                await run.ledger.write(extend_notes, {key: [days[0].isoformat()]})
        if is_cut:
            return Done(partial=f"one day had more than the {self.limits.results} results that a search gives")
        return Done(partial=await self._unseen(run, subject.id, job.week) if job.week else "")

    async def paid(
        self, run: Run, credits: int, caps: Sequence[spending.Cap], request: Callable[[], Awaitable[Response | Failed]]
    ) -> Response | Failed:
        """A request that is booked before it is made, and given back if the service turns it down."""
        if run.job.replay:
            return await request()
        if not run.job.week:
            caps = [replace(cap, calls=int((cap.calls or 0) * DAILY_SHARE)) for cap in caps]
        charge = spending.Charge(
            provider=self.name,
            purpose="search",
            day=run.job.today,
            week=monday_of(run.job.last),
            calls=credits,
            dollars=self.limits.dollars,
        )
        if not await asyncio.to_thread(spending.reserve, run.job.ledger, charge, caps):
            return Failed("blocked", f"its cap on credits is reached; raise it under sources.{self.name}")
        reply = await request()
        was_turned_down = reply.kind != "network" if isinstance(reply, Failed) else reply.status >= 400
        if was_turned_down:
            await run.ledger.write(spending.settle, charge, calls=0, dollars=0)
        return reply

    def _windows(self, job: Job) -> list[Days]:
        """A service that gives only its best results is asked for the week apart, lest older news crowd it out."""
        if not job.week:
            windows = [(job.today - timedelta(days=1), job.today)]
        elif not self.reachable(job, (job.week.monday, job.last)):
            windows = []
        elif self.limits.exhaustive or not self.limits.keeps_dates:
            windows = [(job.first, job.last)]
        else:
            windows = [(job.week.monday, job.last), (job.first, job.week.monday - timedelta(days=1))]
        return [days for window in windows if (days := self.reachable(job, window))]

    async def _unseen(self, run: Run, subject_id: str, week: Week) -> str:
        """Days that are out of reach now, and that no daily search covered while they were not."""
        reach = self.limits.reach_days
        beyond = {day.isoformat() for day in each_day((week.monday, run.job.today - timedelta(days=reach + 1)))}
        if beyond:
            key = self._days_key(subject_id, week)
            beyond -= set((await run.ledger.read_batched(read_notes, key)).get(key, ()))
        return f"it reaches back {reach} days, and no daily search covered the start of the week" if beyond else ""

    def _days_key(self, subject_id: str, week: Week) -> str:
        return f"searched {self.name} {week.key} {subject_id}"
