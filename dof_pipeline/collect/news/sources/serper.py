"""Serper: Google's news results, for a credit a page."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from dof_core.collect.news.search import Days, Limits, Results, any_of
from dof_core.collect.statuses import failure_of
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.sources import SerperSettings
from dof_core.model.dates import Stamp
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.text import string_at
from dof_core.model.urls import host_of
from dof_core.reading.dates.datetext import parse_date
from dof_core.reading.dates.ladder import CONFIDENCE
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_pipeline.collect.news.sources.source import json_object
from dof_resources.ledger.spending import Cap
from dof_resources.runtime.keys import Keys

PAGE = 10
FREE_ACCOUNT = Failed("unreadable", "Serper allows a free account no such query")

_AGE = re.compile(r"(\d{1,3}) (sec|min|hour|day|week|month|year)\w* ago")
_SECONDS = {"sec": 1, "min": 60, "hour": 3600, "day": 86_400, "week": 604_800, "month": 2_592_000, "year": 31_536_000}


class Serper(SearchSource):
    name = "serper"
    settings: SerperSettings
    width = 4
    _is_free_account = False

    @property
    def limits(self) -> Limits:
        return Limits(
            query_characters=200,
            results=PAGE * self.settings.pages,
            has_pages=True,
            dollars=self.settings.dollars_per_credit,
        )

    def lacks(self, settings: Settings, keys: Keys) -> str:
        return "" if keys.serper_api_key else "Set SERPER_API_KEY."

    async def query(self, run: Run, phrases: Sequence[str], days: Days, depth: int) -> Results:
        if not self._is_free_account:
            results = await self._pages(run, any_of(phrases) + self._operators(days), days, depth)
            if results.failure is not FREE_ACCOUNT:
                return results
            self._is_free_account = True
        # Without quotes or operators, each phrase is a query of its own.
        hits: list[Hit] = []
        for phrase in phrases:
            results = await self._pages(run, phrase, days, 1)
            hits += results.hits
            if results.failure:
                break
        return Results(hits, results.failure, results.is_full)

    async def _pages(self, run: Run, query: str, days: Days, depth: int) -> Results:
        key, edition, today = run.job.keys.serper_api_key, run.job.settings.sources, run.job.today
        post = partial(
            run.web.post,
            self.settings.url,
            headers={"X-API-KEY": key.get_secret_value() if key else ""},
            exempt_from_robots=True,
            accept=(400, 401, 403),
        )
        asked = {"q": query, "gl": edition.country.lower(), "hl": edition.language, "tbs": self._period(days, today)}
        caps = [Cap(since=today.replace(day=1), providers=(self.name,), calls=self.settings.monthly_credits)]
        hits: list[Hit] = []
        for page in range(1, self.settings.pages * depth + 1):
            reply = await self.paid(run, 1, caps, partial(post, json=asked | {"num": PAGE, "page": page}))
            more = reply if isinstance(reply, Failed) else read_news(reply)
            if isinstance(more, Failed):
                return Results(hits, more)
            hits += more
            if len(more) < PAGE:
                return Results(hits)
        return Results(hits, is_full=True)

    def _operators(self, days: Days) -> str:
        """Google's news tab at times ignores the range in `tbs`, while it heeds these."""
        day = timedelta(days=1)
        return f" after:{days[0] - day} before:{days[1] + day}" if self.settings.fixed_ranges else ""

    def _period(self, days: Days, today: date) -> str:
        if self.settings.fixed_ranges:
            first, last = (f"{day.month}/{day.day}/{day.year}" for day in days)
            return f"cdr:1,cd_min:{first},cd_max:{last}"
        age = (today - days[0]).days
        return "qdr:" + ("d" if age <= 1 else "w" if age < 7 else "m" if age < 30 else "y")


def read_news(reply: Response) -> list[Hit] | Failed:
    answer = json_object(reply)
    message = string_at(answer, "message").lower()
    if "free accounts" in message:
        return FREE_ACCOUNT
    if "credits" in message:
        return Failed("blocked", "the Serper account has no credit left")
    if reply.status in {401, 403}:
        return Failed("blocked", "Serper refuses the key; check SERPER_API_KEY")
    if reply.status >= 400:
        return failure_of(host_of(reply.url), reply.status, reply.headers, reply.fetched_at)
    if not isinstance(answer.get("news"), list):
        return Failed("unreadable", "Serper's answer holds no list of news")
    return [_hit(row, reply.fetched_at) for row in answer["news"]]


def _hit(row: Any, now: datetime) -> Hit:
    stamp = parse_date(string_at(row, "date"), "search")
    if age := _AGE.fullmatch(string_at(row, "date")):
        unit = _SECONDS[age[2]]
        moment = now - timedelta(seconds=int(age[1]) * unit)
        # "1 week ago" is anything from 7 to 13 days, and no date is guessed.
        stamp = Stamp(moment.date(), "search", moment, CONFIDENCE["search"]) if unit <= _SECONDS["day"] else None
    return Hit(string_at(row, "link"), string_at(row, "title"), stamp, string_at(row, "snippet"))
