"""NewsData.io: the last 48 hours, or the archive on a paid plan."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from dof_core.collect.news.search import Days, Limits, Results, any_of
from dof_core.collect.statuses import failure_of
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.sources import NewsDataSettings
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.text import string_at
from dof_core.model.urls import host_of
from dof_core.reading.dates.datetext import parse_date
from dof_core.reading.text import without_markup
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_pipeline.collect.news.sources.source import json_object
from dof_resources.ledger.spending import Cap
from dof_resources.runtime.keys import Keys

PAGE = 10
LATEST_DAYS = 2
SNIPPET_CHARACTERS = 500


class NewsData(SearchSource):
    name = "newsdata"
    settings: NewsDataSettings
    finds_second_sources = True

    @property
    def limits(self) -> Limits:
        settings = self.settings
        return Limits(
            query_characters=settings.query_characters,
            results=PAGE * settings.pages,
            has_pages=True,
            keeps_dates=settings.archive,
            reach_days=settings.archive_days if settings.archive else LATEST_DAYS,
            dollars=settings.dollars_per_credit * self._credits,
        )

    @property
    def _credits(self) -> int:
        return self.settings.archive_credits if self.settings.archive else 1

    def lacks(self, settings: Settings, keys: Keys) -> str:
        return "" if keys.newsdata_api_key else "Set NEWSDATA_API_KEY."

    async def query(self, run: Run, phrases: Sequence[str], days: Days, depth: int) -> Results:
        key, settings, today = run.job.keys.newsdata_api_key, self.settings, run.job.today
        params = {"apikey": key.get_secret_value() if key else "", "q": any_of(phrases)}
        params["language"] = run.job.settings.sources.language
        if settings.archive:
            params |= {"from_date": str(days[0]), "to_date": str(min(days[1] + timedelta(days=1), today))}
        caps = [
            Cap(since=today, providers=(self.name,), calls=settings.daily_credits),
            Cap(since=today.replace(day=1), providers=(self.name,), calls=settings.monthly_credits),
        ]
        url = f"{settings.url}/{'archive' if settings.archive else 'latest'}"
        get = partial(run.web.get, url, exempt_from_robots=True, accept=(401, 403, 422, 429))
        hits: list[Hit] = []
        for _ in range(settings.pages * depth):
            reply = await self.paid(run, self._credits, caps, partial(get, params=params))
            page = reply if isinstance(reply, Failed) else read_results(reply)
            if isinstance(page, Failed):
                return Results(hits, page)
            hits += page[0]
            if not page[1]:
                return Results(hits)
            params["page"] = page[1]
        return Results(hits, is_full=True)


def read_results(reply: Response) -> tuple[list[Hit], str] | Failed:
    """The hits, and the name of the next page."""
    answer = json_object(reply)
    results = answer.get("results")
    if reply.status == 429 or (code := string_at(results, "code")) == "RateLimitExceeded":
        return failure_of(host_of(reply.url), 429, reply.headers, reply.fetched_at)
    if reply.status in {401, 403}:
        return Failed("blocked", "NewsData refuses the key or the plan; check NEWSDATA_API_KEY and sources.newsdata")
    if answer.get("status") != "success" or not isinstance(results, list):
        return Failed("unreadable", f"NewsData answered with an error: {code[:60] or 'no list of results'}")
    return list(map(_hit, results)), str(answer.get("nextPage") or "")


def _hit(row: Any) -> Hit:
    title, summary = (
        "" if (text := string_at(row, name)).startswith("ONLY AVAILABLE IN") else without_markup(text)
        for name in ("title", "description")
    )
    stamp = parse_date(f"{string_at(row, 'pubDate').replace(' ', 'T')}Z", "search")
    return Hit(string_at(row, "link"), title, stamp, summary[:SNIPPET_CHARACTERS])
