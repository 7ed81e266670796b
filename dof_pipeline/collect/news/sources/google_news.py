"""Google News RSS. Its links hide the publisher's address, and decoding one costs two requests."""

import asyncio
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlsplit

from dof_core.collect.news.search import Days, Limits, Results, any_of
from dof_core.inputs.settings.sources import GoogleNewsSettings, SourceSettings
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.urls import is_web_url
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.news.sources.feed_search import read_result_feed
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_resources.ledger.collection.news import read_notes, save_notes

NEARLY_FULL = 95
DECODER = "/_/DotsSplashUi/data/batchexecute"

_ARTICLE = re.compile(r"/rss/articles/([\w-]+)")
_SIGNATURE, _TIMESTAMP = re.compile(rb'data-n-a-sg="([\w=+/-]+)"'), re.compile(rb'data-n-a-ts="(\d{1,20})"')
# Filler that the decoder reads by position.
_CONTEXT = json.loads(
    '[["X","X",["X","X"],null,null,1,1,"US:en",null,1,null,null,null,null,null,0,1],"X","X",1,[1,1,1],1,1,null,0,0,null,0]'
)
_UNDECODED = Failed("unreadable", "Google News did not say where the link leads")


class GoogleNews(SearchSource):
    name = "google_news"
    settings: GoogleNewsSettings
    limits = Limits(query_characters=200, results=100, exhaustive=True)

    def __init__(self, sources: SourceSettings) -> None:
        super().__init__(sources)
        self._decoding = asyncio.Lock()
        self._decoder_refusal: Failed | None = None

    async def query(self, run: Run, phrases: Sequence[str], days: Days, depth: int) -> Results:
        language, country = run.job.settings.sources.language, run.job.settings.sources.country
        # Its days are probably Pacific ones, so the window overlaps its neighbours.
        window = f"after:{days[0] - timedelta(days=1)} before:{days[1] + timedelta(days=1)}"
        params = {"q": f"{any_of(phrases)} {window}", "hl": f"{language}-{country}", "gl": country}
        params["ceid"] = f"{country}:{language}"
        url, gap = f"{self.settings.url}/rss/search", self.settings.gap_seconds
        reply = await run.web.get(url, params=params, exempt_from_robots=True, gap=gap)
        hits = reply if isinstance(reply, Failed) else read_items(reply)
        return Results(failure=hits) if isinstance(hits, Failed) else Results(hits, is_full=len(hits) >= NEARLY_FULL)

    async def resolve(self, run: Run, hit: Hit) -> Hit | Failed:
        if not (article := _ARTICLE.fullmatch(urlsplit(hit.url).path)):
            return hit
        key = f"decoded {digest(article[1])}"
        url = (await run.ledger.read_batched(read_notes, key)).get(key)
        if not url:
            async with self._decoding:
                url = self._decoder_refusal or await self._decode(run, article[1])
                if isinstance(url, Failed):
                    self._decoder_refusal = url if url.kind in {"blocked", "rate_limited"} else None
                    return url
            await run.ledger.write_batched(save_notes, (key, url))
        return replace(hit, url=url, outlet="")

    async def _decode(self, run: Run, article: str) -> str | Failed:
        site, gap = self.settings.url, self.settings.gap_seconds
        page = await run.web.get(f"{site}/rss/articles/{article}", exempt_from_robots=True, gap=gap)
        if isinstance(page, Failed):
            return page
        signature, timestamp = _SIGNATURE.search(page.body), _TIMESTAMP.search(page.body)
        if not signature or not timestamp:
            return _UNDECODED
        request = json.dumps(["garturlreq", _CONTEXT, article, int(timestamp[1]), signature[1].decode()])
        form = {"f.req": json.dumps([[["Fbv4je", request]]])}
        reply = await run.web.post(site + DECODER, data=form, exempt_from_robots=True, gap=gap)
        return reply if isinstance(reply, Failed) else read_decoded(reply.body)


def read_items(reply: Response) -> list[Hit] | Failed:
    """Titles end in the publisher's name, and a description only repeats the title."""
    hits = read_result_feed(reply)
    if isinstance(hits, Failed):
        return hits
    return [replace(hit, title=hit.title.rsplit(" - ", 1)[0], snippet="") for hit in hits]


def read_decoded(body: bytes) -> str | Failed:
    text = body.decode("utf-8", "replace")
    try:
        rows, _ = json.JSONDecoder().raw_decode(text, text.index("["))
        url = json.loads(next(row[2] for row in rows if row[0] == "wrb.fr"))[1]
    except (ValueError, LookupError, TypeError, StopIteration):
        return _UNDECODED
    return url if isinstance(url, str) and is_web_url(url) else _UNDECODED
