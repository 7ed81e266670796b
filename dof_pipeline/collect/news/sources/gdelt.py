"""GDELT's bulk files. Each is streamed once; its headlines are kept, so that other names can be matched later."""

import pickle
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from dof_core.collect.news.bulk import BulkMatcher, Mention, read_headlines
from dof_core.collect.news.search import each_day, monthly_start
from dof_core.collect.tasks import Done, Found, Task
from dof_core.inputs.settings.sources import GdeltSettings, SourceSettings
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.subjects import Subject
from dof_core.model.versions import code_version
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.source import (
    Source,
    for_everybody,
    matcher_for,
    names_key,
    record_hits,
    subjects_of,
    weekly_subjects,
)
from dof_resources.ledger.collection import news
from dof_resources.web.once import Once

SLOT = "%Y%m%d%H%M%S"
FILE_BYTES = 100_000_000
FILE_SECONDS = 300
SETTLED = timedelta(days=2)
"""A file that is still missing after this long will not come."""

_NEWEST = re.compile(rb"^(\d{1,12}) \w+ \S+/(\d{14})\.gkg\.csv\.zip", re.MULTILINE)
_MISSING = b""


class Gdelt(Source):
    name = "gdelt"
    settings: GdeltSettings

    def __init__(self, sources: SourceSettings) -> None:
        super().__init__(sources)
        self._newest: Once[str | Failed] = Once(keep=lambda slot: isinstance(slot, str))

    def plan(self, job: Job) -> Iterator[Task]:
        for day, subjects in self._days(job):
            yield for_everybody(self.task(str(day), subjects, width=4, day=str(day)), job)

    async def look(self, run: Run, task: Task) -> Done | Failed:
        newest = await self._newest.get("", lambda: self._begin(run))
        if isinstance(newest, Failed):
            return newest
        day, subjects = date.fromisoformat(task.payload["day"]), subjects_of(run, task)
        slots, names = self._slots(run.job, day), _match_key(run.job, subjects)
        matched = await run.ledger.read(news.matched_slots, names, slots)
        settled = f"{datetime.strptime(newest, SLOT) - SETTLED:{SLOT}}"
        lacking, pickled = [], pickle.dumps(run.job.listed)
        wanted = {subject.id for subject in subjects}
        for slot in (slot for slot in slots if slot not in matched):
            headlines = await self._headlines(run, slot, is_settled=slot < settled) if slot <= newest else _MISSING
            if isinstance(headlines, Failed) and headlines.kind != "unreadable":
                return headlines
            if isinstance(headlines, Failed) or headlines == _MISSING:
                lacking.append(slot)
                continue
            mentions = await run.compute(mentions_in, headlines, pickled)
            finds = [Found(subject_id, self.name, "news", hit) for subject_id, hit in mentions if subject_id in wanted]
            await record_hits(run, finds, (day - timedelta(days=run.settings.discovery_days), day))
            await run.ledger.write_batched(news.mark_matched, (names, slot))
        is_gap = len(lacking) > self.settings.missing_share * len(slots) and day in (run.job.week or ())
        partial = f"{len(lacking)} of the {len(slots)} files of {day} are missing or damaged" if is_gap else ""
        return Done(partial=partial, again=is_gap or any(slot >= settled for slot in lacking))

    def _days(self, job: Job) -> Iterator[tuple[date, Sequence[Subject]]]:
        """A monthly subject's earlier weeks count only where they have a report for its news to be late for."""
        month = monthly_start(job.week) if job.week else None
        monthly = [subject for subject in job.subjects if subject.is_monthly] if month else []
        weekly = weekly_subjects(job)
        for day in each_day((min(job.first, month or job.first), min(job.last, job.today))):
            due = [subject for subject in monthly if job.span.calls_for(subject.id, day)]
            if subjects := [*weekly, *due] if day >= job.first else due:
                yield day, subjects

    def _slots(self, job: Job, day: date) -> list[str]:
        """A file is named for the end of the minutes that it covers."""
        zone, step = ZoneInfo(job.settings.timezone), self.settings.file_minutes * 60
        start, end = (datetime.combine(day + timedelta(days=n), time.min, zone).timestamp() for n in (0, 1))
        moments = range(int(start // step + 1) * step, int(min(end, job.now.timestamp())) + 1, step)
        return [f"{datetime.fromtimestamp(moment, UTC):{SLOT}}" for moment in moments]

    async def _begin(self, run: Run) -> str | Failed:
        """Find the newest file, and say how much there is to download."""
        reply = await run.web.get(f"{self.settings.url}/lastupdate.txt")
        if isinstance(reply, Failed):
            return reply
        if not (newest := _NEWEST.search(reply.body)):
            return Failed("unreadable", "GDELT's lastupdate.txt names no file")
        size, newest_slot, count = int(newest[1]), newest[2].decode(), 0
        await run.ledger.write(news.prune_bulk_files, run.job.today - timedelta(days=self.settings.keep_days))
        for day, subjects in self._days(run.job):
            if slots := [slot for slot in self._slots(run.job, day) if slot <= newest_slot]:
                matched = await run.ledger.read(news.matched_slots, _match_key(run.job, subjects), slots)
                count += len(set(slots) - matched - await run.ledger.read(news.stored_slots, slots[0], slots[-1]))
        if count:
            run.progress.say(f"GDELT: {count:,} files to download, {_size(count * size)} if all are like the newest.")
        return newest_slot

    async def _headlines(self, run: Run, slot: str, *, is_settled: bool) -> bytes | Failed:
        stored = await run.ledger.read(news.read_bulk_file, slot)
        if stored or (stored == _MISSING and not run.job.refresh):
            return stored
        url = f"{self.settings.url}/{slot}.gkg.csv.zip"
        reply = await run.web.get(url, gap=0, max_bytes=FILE_BYTES, seconds=FILE_SECONDS, accept=(404,))
        if isinstance(reply, Failed):
            return reply
        headlines = _MISSING if reply.status == 404 else await run.compute(read_headlines, reply.body)
        if isinstance(headlines, bytes) and (headlines or (is_settled and not run.job.replay)):
            await run.ledger.write_batched(news.save_bulk_files, (slot, run.job.today, headlines))
        return headlines


def _match_key(job: Job, subjects: Sequence[Subject]) -> str:
    """Whose name a headline holds depends on the whole list, and on the matcher."""
    backgrounds = sorted((subject.id, subject.vertical, subject.country) for subject in job.listed)
    matcher = code_version("dof_core.names", "dof_core.language")
    return digest(names_key(subjects), names_key(job.listed), backgrounds, matcher)


def mentions_in(headlines: bytes, pickled_subjects: bytes) -> list[Mention]:
    """Thousands of subjects would cost more to send and compare, for each file, than its headlines cost to match."""
    return _matcher(pickled_subjects).mentions(headlines)


@lru_cache(maxsize=4)
def _matcher(pickled_subjects: bytes) -> BulkMatcher:
    subjects = pickle.loads(pickled_subjects)
    return BulkMatcher(subjects, matcher_for(subjects))


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 0.1):,.1f} MB"
