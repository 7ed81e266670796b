"""Google News and Bing News. Both forbid robots, and both hide the publisher's address in their links."""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import date
from email.utils import format_datetime
from typing import Any
from urllib.parse import parse_qs, urlencode

from dof_core.model.hashing import digest
from dof_core.model.urls import host_of
from dof_demo.exchange import NOT_FOUND, Extension, HttpReply, HttpRequest
from dof_demo.services.index import ANY_AGE, feed, item, outlet_name, search
from dof_demo.truth import Publication

GOOGLE_HOST, BING_HOST = "news.google.example", "www.bing.example"
GOOGLE_ITEMS, BING_ITEMS = 100, 12

_NO_ROBOTS = HttpReply("User-agent: *\nDisallow: /\n", "text/plain", kind="robots")
_SIGNED_AT = 1_700_000_000


class FakeGoogleNews(Extension):
    def settings(self) -> dict[str, Any]:
        return {"sources": {"google_news": {"url": f"http://{GOOGLE_HOST}", "gap_seconds": 0}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if request.host != GOOGLE_HOST:
            return None
        if request.path == "/rss/search":
            query = request.query.get("q", "")
            days = map(date.fromisoformat, re.findall(r"(?:after|before):(\S+)", query))
            return feed(map(_google_item, search(self.world, query, *days)[:GOOGLE_ITEMS]), "google_search")
        if request.path.startswith("/rss/articles/"):
            signature = digest(request.path.rpartition("/")[2])
            page = f'<html><body><div data-n-a-sg="{signature}" data-n-a-ts="{_SIGNED_AT}"></div></body></html>'
            return HttpReply(page, kind="google_link")
        if (request.method, request.path) == ("POST", "/_/DotsSplashUi/data/batchexecute"):
            return _decoded(parse_qs(request.body.decode())["f.req"][0])
        return _NO_ROBOTS if request.path == "/robots.txt" else NOT_FOUND


class FakeBingNews(Extension):
    def settings(self) -> dict[str, Any]:
        url = f"http://{BING_HOST}/news/search"
        return {"sources": {"bing_news": {"url": url, "gap_seconds": 0, "reach_days": ANY_AGE}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if request.host != BING_HOST:
            return None
        if request.path != "/news/search":
            return _NO_ROBOTS if request.path == "/robots.txt" else NOT_FOUND
        items = (
            item(
                title=one.title,
                link=f"http://{BING_HOST}/news/apiclick.aspx?{urlencode({'ref': 'FexRss', 'url': one.url})}",
                pubDate=format_datetime(one.moment, usegmt=True),
                News_Source=outlet_name(one),
            )
            for one in search(self.world, request.query.get("q", ""))[:BING_ITEMS]
        )
        return feed(items, "bing_search", f'xmlns:News="http://{BING_HOST}/news/search?{digest(request.url)}"')


def _google_item(document: Publication) -> str:
    article, outlet = urlsafe_b64encode(document.url[::-1].encode()).decode().rstrip("="), outlet_name(document)
    fields = item(
        title=f"{document.title} - {outlet}",
        link=f"http://{GOOGLE_HOST}/rss/articles/{article}?oc=5",
        pubDate=format_datetime(document.moment, usegmt=True),
    )
    return f'{fields}<source url="http://{host_of(document.url)}">{outlet}</source>'


def _decoded(form: str) -> HttpReply:
    _, context, article, timestamp, signature = json.loads(json.loads(form)[0][0][1])
    is_signed = (len(context), len(context[0]), timestamp, signature) == (12, 17, _SIGNED_AT, digest(article))
    url = urlsafe_b64decode(f"{article}==").decode()[::-1]
    rows = [["wrb.fr", "Fbv4je", json.dumps(["garturlres", url, 1]) if is_signed else None], ["di", 9]]
    return HttpReply(f")]}}'\n\n{json.dumps(rows)}", "application/json", kind="google_decode")
