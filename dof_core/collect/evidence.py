"""What each way into a newsroom showed, and whether that proves that a week was read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from statistics import median
from typing import Literal

from dof_core.collect.agreement import share_found
from dof_core.collect.reach import folder_of
from dof_core.language.display import counted
from dof_core.model.hits import Failed, Hit
from dof_core.model.text import sentence
from dof_core.model.urls import canonical_url, host_of

ABANDONED_DAYS = 365
"""A feed that has been silent for so long proves nothing, even where there is no other way in."""
_SILENT_GAPS, _LEAST_SILENCE, _MOST_SILENCE = 6, 21, 90
_COVERING_SHARE = 0.5


@dataclass(eq=False)
class RouteRead:
    """One read of one way into a newsroom."""

    kind: Literal["feed", "API", "listing", "sitemap"]
    url: str
    final_url: str = ""
    """Where its redirects ended."""
    page_title: str = ""
    hits: list[Hit] = field(default_factory=list)
    passed_over: list[Hit] = field(default_factory=list)
    """Undated links that stand among older ones."""
    days: list[date] = field(default_factory=list)
    """Of the items that follow the order of time, as listed."""
    back_to: date | None = None
    """It has missed nothing that is later than this day."""
    pages: int = 1
    articles: frozenset[str] = frozenset()
    """The canonical URLs of all of a sitemap's articles, most of which are old or known."""
    failure: Failed | None = None
    shortfall: str = ""
    """Why it stopped where it did, if that is no failure."""
    stale: str = ""
    """Why its silence proves nothing."""

    @property
    def newest(self) -> date | None:
        return max(self.days, default=None)

    def reaches(self, day: date) -> bool:
        return self.back_to is not None and self.back_to < day

    def covers(self, other: "RouteRead", share: float = _COVERING_SHARE) -> bool:
        """A site-wide feed may carry other posts than a listing does."""
        return share_found((hit.key for hit in self.hits), (hit.key for hit in other.hits)) >= share


def silence_of(days: Sequence[date], since: date) -> str:
    """Says so where a list had been silent by that day for much longer than is usual for it."""
    recent = sorted(set(days), reverse=True)[:10]
    if not recent:
        return "it has no dated item"
    usual = median([(later - earlier).days for later, earlier in pairwise(recent)] or [_MOST_SILENCE])
    limit = min(max(_SILENT_GAPS * usual, _LEAST_SILENCE), _MOST_SILENCE)
    return f"its newest item is of {recent[0]}" if (since - recent[0]).days > limit else ""


def is_proven(listing: RouteRead | None, feeds: Sequence[RouteRead], since: date) -> bool:
    """Whether a live way into one newsroom was read from its newest item back past that day."""
    if listing is None:
        return any(feed.reaches(since) and not is_abandoned(feed, since) for feed in feeds)
    is_vouched_for = any(feed.reaches(since) and not feed.stale and feed.covers(listing) for feed in feeds)
    return listing.reaches(since) or (is_vouched_for and not (listing.failure and listing.failure.is_transient))


def newsroom_gaps(listing: RouteRead | None, feeds: Sequence[RouteRead], since: date) -> list[Failed]:
    if is_proven(listing, feeds, since):
        return []
    if listing is None:
        return [gap_of(feed, since) for feed in feeds]
    if not (listing.hits or listing.failure or listing.shortfall):  # A page that only leads to newsrooms.
        return [gap_of(feed, since) for feed in feeds if feed.hits and not feed.stale]
    return [gap_of(read, since) for read in (listing, *feeds) if read is listing or read.stale]


def is_in_sitemap(own: Sequence[RouteRead], others: Sequence[RouteRead], sitemap: RouteRead) -> bool:
    """Whether a sitemap has this newsroom's articles, and not only those of the company's other newsrooms."""
    if any(canonical_url(hit.url) in sitemap.articles for read in own for hit in read.hits):
        return True
    hosts = {host_of(url) for read in own for url in (read.url, read.final_url)}
    taken = {folder_of(hit.url) for read in others if not read.stale for hit in read.hits}
    return any(host_of(url) in hosts and folder_of(url) not in taken for url in sitemap.articles)


def is_abandoned(feed: RouteRead, since: date) -> bool:
    return feed.kind == "feed" and feed.newest is not None and (since - feed.newest).days > ABANDONED_DAYS


def evidence_of(read: RouteRead) -> str:
    name = f"The {read.kind} {read.url}"
    if read.failure and not read.hits:
        return f"{name} could not be read. {sentence(read.failure.reason)}"
    pages = f" on {read.pages} pages" if read.pages > 1 else ""
    facts = [f"{name} gave {counted(len(read.articles) or len(read.hits) + len(read.passed_over), 'link')}{pages}"]
    if read.newest:
        facts.append(f"the newest of {read.newest}")
    if read.back_to:
        facts.append("and has no others for these days" if read.back_to == date.min else f"back to {read.back_to}")
    notes = [read.stale and f"It vouches for no other way in, as {read.stale}", read.shortfall]
    notes.append(read.failure.reason if read.failure else "")
    return " ".join([f"{', '.join(facts)}.", *map(sentence, filter(None, notes))])


def gap_of(read: RouteRead, since: date) -> Failed:
    if read.failure:
        return read.failure
    if read.stale and read.reaches(since):
        reason = f"the {read.kind} {read.url} may be out of date, as {read.stale}"
    elif read.shortfall:
        reason = read.shortfall
    elif read.back_to:
        reason = f"the {read.kind} {read.url} links to nothing older than {read.back_to}"
    else:
        reason = f"the {read.kind} {read.url} gave no link that could be dated"
    return Failed("unreadable", reason)
