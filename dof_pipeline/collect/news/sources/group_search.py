"""Searching for a group's members with few queries, and giving each result to every topic that it names."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from typing import Protocol

from dof_core.collect.news.search import Days, Limits, Results, each_day
from dof_core.collect.tasks import Found
from dof_core.model.hits import Hit
from dof_core.model.subjects import Subject
from dof_core.model.week import monday_of
from dof_core.topics.queries import Members, depth_of, packed, phrases_of, shares, split
from dof_core.topics.themes import ThemeWords
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.source import matcher_for, names_key, record_hits, weekly_subjects
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_resources.ledger.collection.news import extend_notes, read_notes, save_notes

_ENDED_EVERYWHERE = timedelta(hours=12)
"""Services draw their days in other time zones, and take a while to find an article."""
_MEMORY = 0.85
"""What a day leaves of the weight of a topic's earlier results."""


class Searcher(Protocol):
    name: str

    @property
    def limits(self) -> Limits: ...

    async def search(self, run: Run, phrases: Sequence[str], days: Days, depth: int = 1) -> Results: ...


async def search_group(run: Run, source: Searcher, members: Members, days: Days) -> Results:
    """Each day is paid for once: a daily job leaves today to the next, and the week's run asks for what is left."""
    job = run.job
    if job.replay or not source.limits.keeps_dates:
        return await search_members(run, source, members, days, source.name)
    over = job.settings.day_at(job.now - _ENDED_EVERYWHERE) - timedelta(days=1)
    days = days if job.week else (over, over)
    keys = {
        (member, day): f"covered {source.name} {monday_of(day)} {names_key([member])}"
        for member in members
        for day in each_day(days)
    }
    covered = {} if job.refresh else await run.ledger.read(read_notes, sorted(set(keys.values())))
    waiting: dict[Days, list[Subject]] = defaultdict(list)
    for member in members:
        if left := [day for day in each_day(days) if str(day) not in covered.get(keys[member, day], ())]:
            waiting[left[0], left[-1]].append(member)

    outcome = Results()
    for window, some in waiting.items():
        results = await search_members(run, source, tuple(some), window, source.name)
        if results.failure:
            return results
        outcome.is_full |= results.is_full
        ended = defaultdict(list)
        for day in each_day((window[0], min(window[1], over))):
            for member in some:
                ended[keys[member, day]].append(str(day))
        await run.ledger.write(extend_notes, ended)
    return outcome


async def search_members(run: Run, source: Searcher, members: Members, days: Days, label: str) -> Results:
    """Each member gets at least what a query of its own would give. The hits are recorded under `label`."""
    length, keys = (days[1] - days[0]).days + 1, {member.id: f"per day {label} {member.id}" for member in members}
    rates = await run.ledger.read(read_notes, list(keys.values()))
    expected = {subject_id: rates.get(key, 0) * length for subject_id, key in keys.items()}
    waiting, outcome = packed(members, expected, source.limits), Results()
    while waiting and not outcome.failure:
        some = waiting.pop(0)
        results = await source.search(run, phrases_of(some), days, depth_of(some, source.limits))
        brought = shares(some, await _deliver(run, some, results.hits, label))
        outcome.failure = results.failure
        if results.is_full and len(some) > 1:
            waiting += split(some, brought)
        elif not results.failure:
            outcome.is_full |= results.is_full
            for subject_id, count in brought.items():
                rate, key = count / length, keys[subject_id]
                # A week's search outweighs a day's.
                kept = 0 if results.is_full else _MEMORY**length
                rates[key] = kept * rates.get(key, rate) + (1 - kept) * rate
    await run.ledger.write(save_notes, list(rates.items()))
    return outcome


async def _deliver(run: Run, asked_for: Members, hits: Sequence[Hit], label: str) -> list[set[str]]:
    """Returns the topics that each hit may have been found for. One that names none is dropped under the first."""
    job, matcher = run.job, matcher_for(run.job.listed)
    named = await asyncio.to_thread(_topics_named, job, asked_for, hits)
    finds = [
        Found(subject_id, label, "news", hit)
        for hit, topics in zip(hits, named, strict=True)
        for subject_id in sorted(topics) or [asked_for[0].id]
    ]
    await record_hits(run, finds, (job.first, job.last), matcher)
    return [topics | matcher.named_in(hit.snippet) for hit, topics in zip(hits, named, strict=True)]


def _topics_named(job: Job, asked_for: Members, hits: Sequence[Hit]) -> list[set[str]]:
    topics = {subject.id for subject in (*weekly_subjects(job), *asked_for) if subject.kind != "account"}
    matcher, words = matcher_for(job.listed), _words_of(tuple(job.subjects))
    themes = {member.id for member in asked_for if member.kind == "theme"}

    def named_in(title: str) -> set[str]:
        maybe = (themes | words.near(title)) & topics
        meant = {theme for theme in maybe if is_about_theme(job.settings.topics, job.embed, job.subject(theme), title)}
        return matcher.named_in(title) & topics | meant

    return [named_in(hit.title) for hit in hits]


_words_of = lru_cache(maxsize=4)(ThemeWords)
