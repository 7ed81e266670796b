"""Bing News RSS: about a dozen items, of any age."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from dof_core.collect.news.search import Days, Limits, Results, any_of
from dof_core.inputs.settings.sources import BingNewsSettings
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.news.sources.feed_search import read_result_feed
from dof_pipeline.collect.news.sources.search import SearchSource


class BingNews(SearchSource):
    name = "bing_news"
    settings: BingNewsSettings

    @property
    def limits(self) -> Limits:
        return Limits(query_characters=200, results=12, keeps_dates=False, reach_days=self.settings.reach_days)

    async def query(self, run: Run, phrases: Sequence[str], days: Days, depth: int) -> Results:
        edition = run.job.settings.sources
        params = {"q": any_of(phrases), "format": "rss", "mkt": f"{edition.language}-{edition.country}"}
        gap = self.settings.gap_seconds
        reply = await run.web.get(self.settings.url, params=params, exempt_from_robots=True, gap=gap)
        hits = reply if isinstance(reply, Failed) else read_items(reply)
        if isinstance(hits, Failed):
            return Results(failure=hits)
        return Results(hits, is_full=len(hits) >= self.limits.results)


def read_items(reply: Response) -> list[Hit] | Failed:
    hits = read_result_feed(reply)
    return hits if isinstance(hits, Failed) else [replace(hit, url=_publisher_link(hit.url)) for hit in hits]


def _publisher_link(link: str) -> str:
    parts = urlsplit(link)
    return parse_qs(parts.query).get("url", [link])[0] if parts.path.endswith("apiclick.aspx") else link
