"""GDELT's search. It reports errors as plain text with status 200, and mostly refuses."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dof_core.collect.news.search import Days, Limits, Results, any_of
from dof_core.collect.tasks import Task
from dof_core.inputs.settings.sources import GdeltDocSettings
from dof_core.model.hits import Failed, Hit
from dof_core.model.text import squeeze, string_at
from dof_core.reading.dates.datetext import parse_date
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.search import SearchSource

RESULTS = 250
SHORTEST_PHRASE = 5
REQUEST_SECONDS = 15

_STRAY_BACKSLASH = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')
_SPACED = re.compile(r"(?<=\d) ?([.,]) (?=\d)| ([.,:;?!%)])|([$€£(]) | (-) ")


class GdeltDoc(SearchSource):
    name = "gdelt_doc"
    settings: GdeltDocSettings
    finds_second_sources = True
    _failures = 0

    @property
    def limits(self) -> Limits:
        return Limits(query_characters=200, results=RESULTS, exhaustive=True, reach_days=self.settings.reach_days)

    def plan(self, job: Job) -> Iterator[Task]:
        return super().plan(job) if self.settings.by_name else iter(())

    async def query(self, run: Run, phrases: Sequence[str], days: Days, depth: int) -> Results:
        if not (phrases := [phrase for phrase in phrases if len(phrase) >= SHORTEST_PHRASE]):
            return Results(failure=Failed("unreadable", "the name is too short for GDELT's search; add a longer alias"))
        start, end = (datetime.combine(day, time.min, ZoneInfo(run.timezone)) for day in days)
        params: dict[str, str | int] = {
            "query": f"({any_of(phrases)})" if len(phrases) > 1 else any_of(phrases),
            "mode": "artlist",
            "format": "json",
            "maxrecords": RESULTS,
            "startdatetime": f"{start.astimezone(UTC):%Y%m%d%H%M%S}",
            "enddatetime": f"{min(end + timedelta(days=1), run.job.now).astimezone(UTC):%Y%m%d%H%M%S}",
        }
        gap = self.settings.gap_seconds
        reply = await run.web.get(self.settings.url, params=params, gap=gap, retry=False, seconds=REQUEST_SECONDS)
        hits = reply if isinstance(reply, Failed) else read_articles(reply.body)
        self._failures = self._failures + 1 if isinstance(hits, Failed) and hits.is_transient else 0
        if not isinstance(hits, Failed):
            return Results(hits, is_full=len(hits) >= RESULTS)
        if self._failures >= self.settings.refusals:
            hits = Failed("blocked", f"{hits.reason}, {self._failures} times in a row")
        return Results(failure=hits)


def read_articles(body: bytes) -> list[Hit] | Failed:
    text = body.decode("utf-8-sig", "replace").strip()
    if "limit requests" in text[:200]:
        return Failed("rate_limited", "GDELT's search says that it is asked too often")
    try:
        articles = json.loads(_STRAY_BACKSLASH.sub(r"\1", text), strict=False).get("articles", [])
    except (ValueError, AttributeError, RecursionError):
        articles = None
    if not isinstance(articles, list):
        return Failed("unreadable", f"GDELT's search answered: {squeeze(text[:120]) or 'nothing'}")
    return [
        Hit(
            string_at(article, "url"),
            _SPACED.sub(r"\1\2\3\4", squeeze(string_at(article, "title"))),
            parse_date(string_at(article, "seendate"), "search"),
        )
        for article in articles
    ]
