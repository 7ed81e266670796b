"""How far back a list of links reaches, and which of a sitemap's addresses may be missing from it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import median
from urllib.parse import urlsplit

from dof_core.collect.newsrooms import kind_of
from dof_core.model.hits import Hit
from dof_core.model.urls import canonical_url
from dof_core.reading.dates.in_url import url_stamp
from dof_core.reading.feeds.sitemaps import SitemapEntry

_DATED_FOLDER = re.compile(r"/((?:19|20)\d\d)(?:[/-](0[1-9]|1[0-2]))?(?(2)[/-]|/)")
_MOST_PINNED = 6
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_LATEST_ONE = re.compile(r"/latest[\w-]{0,30}(?:release|announcement|statement)$")
_INDEX = re.compile(
    r"/(?:tags?|categor(?:y|ies)|authors?|page|topics?|archives?)(?:/[^/]*|/[^/]+/page/\d+)?$|/[\d/]{1,10}$"
)
_OTHER_SITEMAP = re.compile(
    r"product|categor|tag|author|taxonom|image|video|user|job|career|store|location|page-sitemap"
)


def reach_of(days: Sequence[date], *, is_whole: bool) -> date | None:
    """The day back to which a list in this order has missed nothing. Pinned and selected items do not count."""
    if not days:
        return None
    if _is_oldest_first(days):
        return _without_strays(days[::-1])[-1] if is_whole else None
    if not is_whole:
        return _without_strays(days)[-1]
    top = days.index(max(days))
    return min(days[top:] if top <= _MOST_PINNED else days)


def has_passed(days: Sequence[date], first: date) -> bool:
    """Whether a page of a list leaves no doubt that the next is older than the day."""
    if _is_oldest_first(days):
        return False
    if all(day < first for day in days):
        return bool(days)
    tail = _without_strays(days)[-3:]
    return len(tail) > 1 and tail[-2] < first and list(tail) == sorted(tail, reverse=True)


def places_among_old(days: Sequence[date | None], first: date) -> set[int]:
    """The places in a list whose neighbours show that they are older than the day. What leads it may be pinned."""
    dated = [(at, day) for at, day in enumerate(days) if day]
    last_recent = max((at for at, day in dated if day >= first), default=-1)
    older = [(at, day) for at, day in dated if at > last_recent]
    places = set[int]()
    for (start, above), (end, below) in pairwise([*older, (len(days), date.max)]):
        if last_recent >= 0 or start >= _MOST_PINNED or (above >= below and end - start == 2):
            places.update(range(start + 1, end))
    return places


def _is_oldest_first(days: Sequence[date]) -> bool:
    return list(days) == sorted(days) and len(set(days)) > 2


def _without_strays(days: Sequence[date]) -> Sequence[date]:
    """Without a few items at the end that are far older than the list's pace allows: a box that has no heading."""
    for cut in range(max(3, len(days) - _MOST_PINNED), len(days)):
        pace = median(abs((one - other).days) for one, other in pairwise(days[:cut]))
        if (days[cut - 1] - max(days[cut:])).days > max(7, 10 * pace):
            return days[:cut]
    return days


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
    return _likeliest(child.url for child in children if not child.modified or child.modified >= first)


def sitemaps_in_doubt(children: Iterable[SitemapEntry], first: date) -> list[str]:
    """Those that an index calls too old. Its edit times are often left as they were when it was first built."""
    older = sorted(((c.modified, c.url) for c in children if c.modified and c.modified < first), reverse=True)
    return _likeliest(url for _, url in older if all(int(y) >= first.year for y in _YEAR.findall(urlsplit(url).path)))


def _likeliest(sitemaps: Iterable[str]) -> list[str]:
    likely = [url for url in sitemaps if not _OTHER_SITEMAP.search(urlsplit(url).path.lower())]
    return sorted(likely, key=lambda url: not re.search(r"news|press|post|blog|article|release", urlsplit(url).path))


def is_news_sitemap(url: str) -> bool:
    return "news" in urlsplit(url).path.lower()


class ArticleShape:
    """The folders in which a site keeps articles, learnt from its newsrooms and the links that they show."""

    def __init__(self, listings: Iterable[str], articles: Iterable[str]) -> None:
        self._listings = {canonical_url(url) for url in listings}
        folders = Counter(folder_of(url) for url in articles)
        self._folders = {folder for folder, count in folders.items() if count >= max(2, folders.total() / 10)}

    def fits(self, url: str) -> bool:
        url = canonical_url(url)
        path = urlsplit(url).path
        is_list = kind_of(path.rpartition("/")[2]) and not _LATEST_ONE.search(path)
        if url in self._listings or not path or _INDEX.search(path) or is_list:
            return False
        if folder_of(url) in self._folders:
            return True
        if any(url.startswith(f"{listing}/") for listing in self._listings if urlsplit(listing).path):
            return True
        return not self._folders and any(kind_of(folder) for folder in path.split("/")[1:-1])


def folder_of(url: str) -> str:
    return re.sub(r"\d+", "0", canonical_url(url).partition("?")[0].rpartition("/")[0])
