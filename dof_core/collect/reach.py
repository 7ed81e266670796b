"""How far back a list of links reaches, and which of a sitemap's addresses may be missing from it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from urllib.parse import urlsplit

from dof_core.collect.rooms import kind_of
from dof_core.model.hits import Hit
from dof_core.model.urls import canonical_url
from dof_core.reading.dates.in_url import url_stamp
from dof_core.reading.feeds.sitemaps import SitemapEntry

_DATED_FOLDER = re.compile(r"/((?:19|20)\d\d)(?:[/-](0[1-9]|1[0-2]))?(?(2)[/-]|/)")
_INDEX = re.compile(
    r"/(?:tags?|categor(?:y|ies)|authors?|page|topics?|archives?)(?:/[^/]*|/[^/]+/page/\d+)?$|/[\d/]{1,10}$"
)
_OTHER_SITEMAP = re.compile(
    r"product|categor|tag|author|taxonom|image|video|user|job|career|store|location|page-sitemap"
)


def reaches(days: Sequence[date], first: date) -> bool:
    """Whether a list in this order has gone past the day. One pinned or featured old item does not decide it."""
    tail = sorted(days[-3:])
    is_oldest_first = len(days) > 2 and list(days) == sorted(days) and days[0] < days[-1]
    return bool(tail) and tail[len(tail) // 2] < first and not is_oldest_first


def with_url_date(hit: Hit) -> Hit:
    return hit if hit.stamp else replace(hit, stamp=url_stamp(hit.url))


def may_lie_in(entry: SitemapEntry, first: date, last: date) -> bool:
    """False where its last edit, or the year and month of its folder, rule it out."""
    if entry.modified and entry.modified < first:
        return False
    if dated := _DATED_FOLDER.search(urlsplit(entry.url).path):
        year = int(dated[1])
        earliest, latest = (year, int(dated[2] or 1)), (year, int(dated[2] or 12))
        return earliest <= (last.year, last.month) and latest >= (first.year, first.month)
    return True


def sitemaps_to_read(children: Iterable[SitemapEntry], first: date) -> list[str]:
    """Those of an index that may name articles of these days, the likeliest first."""
    fresh = [child.url for child in children if not child.modified or child.modified >= first]
    likely = [url for url in fresh if not _OTHER_SITEMAP.search(urlsplit(url).path.lower())]
    return sorted(likely, key=lambda url: not re.search(r"news|press|post|blog|article|release", urlsplit(url).path))


def is_news_sitemap(url: str) -> bool:
    return "news" in urlsplit(url).path.lower()


class ArticleShape:
    """The folders in which a site keeps articles, learnt from its newsrooms and the links that they show."""

    def __init__(self, listings: Iterable[str], articles: Iterable[str]) -> None:
        self._listings = {canonical_url(url) for url in listings}
        folders = Counter(_folder(url) for url in articles)
        self._folders = {folder for folder, count in folders.items() if count >= max(2, folders.total() / 10)}

    def fits(self, url: str) -> bool:
        url = canonical_url(url)
        path = urlsplit(url).path
        if url in self._listings or not path or _INDEX.search(path) or kind_of(path.rpartition("/")[2]):
            return False
        if _folder(url) in self._folders:
            return True
        if any(url.startswith(f"{listing}/") for listing in self._listings if urlsplit(listing).path):
            return True
        return not self._folders and any(kind_of(folder) for folder in path.split("/")[1:-1])


def _folder(url: str) -> str:
    return re.sub(r"\d+", "0", canonical_url(url).partition("?")[0].rpartition("/")[0])
