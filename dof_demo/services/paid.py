"""Serper and NewsData.io. The key that a client sends decides what kind of account it has."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from typing import Any

from dof_demo.exchange import Extension, HttpReply, HttpRequest
from dof_demo.services.index import ANY_AGE, outlet_name, search
from dof_demo.truth import Publication

SERPER_HOST, NEWSDATA_HOST = "serper.example", "newsdata.example"
PAID_KEY, FREE_KEY, SPENT_KEY = "fictional-paid-key", "fictional-free-key", "fictional-spent-key"
PAGE = 10


class FakeSerper(Extension):
    def settings(self) -> dict[str, Any]:
        return {"sources": {"serper": {"url": f"http://{SERPER_HOST}/news"}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if (request.method, request.host, request.path) != ("POST", SERPER_HOST, "/news"):
            return None
        key, asked = request.headers.get("x-api-key"), json.loads(request.body)
        if key == SPENT_KEY:
            return _serper_error(400, "Not enough credits")
        if key not in {PAID_KEY, FREE_KEY}:
            return _serper_error(403, "Unauthorized.")
        if key == FREE_KEY and re.search(r'"| OR |after:', asked["q"]):
            return _serper_error(400, "Query pattern not allowed for free accounts")
        days = []  # As Google's news tab does at times, it ignores `tbs`.
        if bounds := re.search(r"after:(\S+) before:(\S+)", asked["q"]):
            days = [date.fromisoformat(bounds[1]) + timedelta(1), date.fromisoformat(bounds[2]) - timedelta(1)]
        skipped = (asked.get("page", 1) - 1) * PAGE
        news = [
            {
                "title": one.title,
                "link": one.url,
                "snippet": one.paragraphs[0][:150],
                "date": _age(one),
                "source": outlet_name(one),
            }
            for one in search(self.world, asked["q"], *days)[skipped : skipped + PAGE]
        ]
        return HttpReply.json({"searchParameters": asked, "news": news, "credits": 1}, kind="serper")


class FakeNewsData(Extension):
    def settings(self) -> dict[str, Any]:
        return {"sources": {"newsdata": {"url": f"http://{NEWSDATA_HOST}/api/1", "archive_days": ANY_AGE}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if request.host != NEWSDATA_HOST or request.path not in {"/api/1/latest", "/api/1/archive"}:
            return None
        key, query, is_archive = request.query.get("apikey"), request.query.get("q", ""), "archive" in request.path
        if key == SPENT_KEY:
            return _newsdata_error(429, "RateLimitExceeded", {"Retry-After": "86400"})
        if key not in {PAID_KEY, FREE_KEY}:
            return _newsdata_error(401, "Unauthorized")
        if key == FREE_KEY and (is_archive or len(query) > 100):
            return (
                _newsdata_error(403, "AccessDenied") if is_archive else _newsdata_error(422, "UnsupportedQueryLength")
            )
        days = [date.fromordinal(self.world.today.toordinal() - 2)]
        if is_archive:
            days = [date.fromisoformat(request.query[name]) for name in ("from_date", "to_date")]
        found, skipped = search(self.world, query, *days), request.number("page", 0)
        results = [
            {
                "title": one.title,
                "link": one.url,
                "description": None,
                "content": "ONLY AVAILABLE IN PAID PLANS",
                "pubDate": f"{one.moment:%Y-%m-%d %H:%M:%S}",
            }
            for one in found[skipped : skipped + PAGE]
        ]
        following = str(skipped + PAGE) if len(found) > skipped + PAGE else None
        answer = {"status": "success", "totalResults": len(found), "results": results, "nextPage": following}
        return HttpReply.json(answer, kind="newsdata")


def _age(document: Publication) -> str:
    days = (datetime.now(UTC).date() - document.day).days
    return f"{days} days ago" if 1 < days < 7 else f"{document.day:%b} {document.day.day}, {document.day.year}"


def _serper_error(status: int, message: str) -> HttpReply:
    return HttpReply.json({"message": message, "statusCode": status}, status=status, kind="serper")


def _newsdata_error(status: int, code: str, headers: dict[str, str] | None = None) -> HttpReply:
    return HttpReply.json(
        {"status": "error", "results": {"code": code}}, status=status, headers=headers, kind="newsdata"
    )
