"""The list endpoints of WordPress and Q4, which can be asked for past weeks."""

import json
from datetime import date, timedelta
from typing import Any
from urllib.parse import parse_qs, urlencode

from dof_core.model.hits import Failed, Hit
from dof_core.model.text import string_at
from dof_core.reading.dates.datetext import DateStyle, parse_date
from dof_core.reading.dom.html import absolute_url
from dof_core.reading.text import without_markup

WORDPRESS_PAGE = 100
Q4_PAGE = 50
Q4_PATH = "/feed/PressRelease.svc/GetPressReleaseList"
WORDPRESS_PATH = "/wp-json/"
SMALLEST_PAGE = 10
"""A server may give fewer items than it is asked for, but a page shorter than this is its last."""
Q4_CATEGORIES = ("1cb807d2-208f-4bc3-9133-6a9ad45ac3b0", "00000000-0000-0000-0000-000000000000")
"""The usual category of press releases, and the one that other sites use. The wrong one gives an empty list."""


def wordpress_url(root: str, first: date, last: date, page: int) -> str:
    query = {
        "after": f"{first - timedelta(days=1)}T00:00:00",
        "before": f"{last + timedelta(days=2)}T00:00:00",
        "per_page": WORDPRESS_PAGE,
        "page": page,
        "_fields": "link,date,date_gmt,title,excerpt,content",
    }
    return f"{root.rstrip('/')}/wp/v2/posts{'&' if '?' in root else '?'}{urlencode(query)}"


def read_wordpress(body: bytes, url: str) -> list[Hit] | Failed:
    posts = _json(body)
    if not isinstance(posts, list):
        return Failed("unreadable", "the WordPress API gave no list of posts")
    hits = [
        Hit(
            url=absolute_url(url, string_at(post, "link")),
            title=without_markup(string_at(post, "title", "rendered")),
            stamp=parse_date(f"{gmt}Z" if (gmt := string_at(post, "date_gmt")) else string_at(post, "date"), "feed"),
            snippet=without_markup(string_at(post, "excerpt", "rendered"))[:500],
            html=string_at(post, "content", "rendered"),
        )
        for post in posts
    ]
    return [hit for hit in hits if hit.url]


def q4_categories(api: str) -> list[str]:
    return list(dict.fromkeys([*parse_qs(api.partition("?")[2]).get("categoryId", ()), *Q4_CATEGORIES]))


def q4_url(api: str, category: str, page: int) -> str:
    query = {
        "LanguageId": 1,
        "bodyType": 1,  # With each release's whole text.
        "pressReleaseDateFilter": 3,
        "categoryId": category,
        "pageSize": Q4_PAGE,
        "pageNumber": page,
        "tagList": "",
        "includeTags": "true",
        "year": -1,
        "excludeSelection": 1,
    }
    return f"{api.partition('?')[0]}?{urlencode(query)}"


def read_q4(body: bytes, url: str) -> list[Hit] | Failed:
    reply = _json(body)
    releases = reply.get("GetPressReleaseListResult") if isinstance(reply, dict) else None
    if not isinstance(releases, list):
        return Failed("unreadable", "the Q4 API gave no list of releases")
    hits = [
        Hit(
            url=absolute_url(url, _q4_link(release)),
            title=without_markup(string_at(release, "Headline")),
            stamp=parse_date(string_at(release, "PressReleaseDate"), "feed", DateStyle(day_first=False)),
            snippet=without_markup(string_at(release, "ShortDescription"))[:500],
            html=string_at(release, "Body"),
        )
        for release in releases
    ]
    return [hit for hit in hits if hit.url]


def _q4_link(release: Any) -> str:
    """Without a text, the release is its PDF: its page would show a headline and a link to that."""
    page, document = string_at(release, "LinkToDetailPage"), string_at(release, "DocumentPath")
    is_pdf_alone = isinstance(release, dict) and "Body" in release and not string_at(release, "Body").strip()
    return (document or page) if is_pdf_alone else (page or document)


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None
