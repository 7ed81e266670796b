"""Links and pages as the inventory knows them, and the rows of a week that follow from them."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, get_args

from dof_core.collect.tasks import Found, LinkState
from dof_core.model.dates import Stamp
from dof_core.model.hits import Channel
from dof_core.model.rows import BY_HEADLINE, FetchStatus, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, host_of
from dof_core.model.week import Week, monday_of
from dof_core.reading.dates.ladder import choose_date

PageStatus = Literal["fetched", "pending", "blocked", "failed"]

_STATES: tuple[LinkState, ...] = get_args(LinkState)
_CHANNELS: tuple[Channel, ...] = ("added", "newsroom", "filing", "wire", "news")


@dataclass(frozen=True, slots=True)
class Link:
    """What one source found for one subject."""

    url: str
    found: Found
    stamps: tuple[Stamp, ...]
    day: date | None
    """The day by the link's own stamps."""
    found_on: date
    found_in: date
    """The Monday of the week whose collection first found it."""
    settled_in: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredPage:
    """What became of one address, for every subject that links to it."""

    url: str
    status: PageStatus
    seen_on: date
    reason: str = ""
    title: str = ""
    text_hash: str = ""
    stated_url: str = ""
    stamps: tuple[Stamp, ...] = ()
    day: date | None = None
    reader: str = ""
    """The version of the reader that made the text from the stored bytes; empty where there are none."""
    archive: str = ""
    """The archive that answered, in a replay. A page that it lacks may be had elsewhere."""


@dataclass(frozen=True, slots=True)
class Span:
    """The days whose links are worth fetching."""

    first: date
    last: date
    reported: Set[tuple[date, str]] = frozenset()
    """The earlier (Monday, subject) pairs that have a report, and so can yield late items."""

    def holds(self, day: date) -> bool:
        # A link's day may be a day later than its page's, as their time zones differ.
        return self.first <= day <= self.last + timedelta(days=1)

    def calls_for(self, subject_id: str, day: date | None) -> bool:
        return day is None or self.holds(day) or (monday_of(day), subject_id) in self.reported


def day_of(stamps: Iterable[Stamp], seen_on: date, timezone: str) -> date | None:
    stamp = choose_date(stamps, seen_on=seen_on)
    return stamp.day_in(timezone) if stamp else None


def seen_again(known: Link, again: Link, timezone: str) -> Link:
    """The first date of each rung stands, as "2 days ago" is most exact when it is new."""
    rungs = {stamp.rung for stamp in known.stamps}
    stamps = (*known.stamps, *(stamp for stamp in again.stamps if stamp.rung not in rungs))
    old, new = known.found.hit, again.found.hit
    hit = replace(old, title=old.title or new.title, snippet=old.snippet or new.snippet)
    if new.key and canonical_url(new.url) != canonical_url(old.url):
        hit = replace(hit, url=new.url)  # The release has moved.
    is_chosen = known.found.state == "wanted" or (known.found.reason == BY_HEADLINE and again.found.state != "wanted")
    ruling = known.found if is_chosen else again.found
    official = again.found.official if new.key else ruling.official
    day = known.day if stamps == known.stamps else day_of(stamps, again.found_on, timezone)
    return replace(known, found=replace(ruling, hit=hit, official=official), stamps=stamps, day=day)


def is_due(links: Sequence[Link], page: StoredPage | None, week: Week, span: Span) -> bool:
    """Whether the week needs the page behind one subject's links to it."""
    wanted = [link for link in links if link.found.state == "wanted"]
    days = [link.day for link in wanted] + ([page.day] if wanted and page and page.day else [])
    if links[0].settled_in in {None, week.monday}:
        return any(span.calls_for(links[0].found.subject_id, day) for day in days)
    return any(day is None or span.holds(day) for day in days)


def document_of(
    subject: Subject, links: Sequence[Link], page: StoredPage | None, week: Week, span: Span
) -> RawDocument:
    """One row for all the sources that found an address; the company's own copy speaks for it."""
    links = sorted(links, key=_precedence)
    best, hit = links[0], links[0].found.hit
    status: FetchStatus
    if best.found.state != "wanted":
        status, reason, page = best.found.state, best.found.reason or "The search passed it over.", None
    elif not is_due(links, page, week, span):
        status, reason, page = "skipped", f"Its link is dated {best.day}, outside the days collected.", None
    elif page:
        status, reason = page.status, page.reason
    else:
        status, reason = "pending", "It has not been fetched yet."
    # A filing's page is headed by its form, such as EX-99.1.
    titles = [hit.title if best.found.channel == "filing" else "", page.title if page else ""]
    titles += [link.found.hit.title for link in links]
    settled_in = min((link.settled_in for link in links if link.settled_in), default=None)
    return RawDocument(
        subject_id=subject.id,
        company=subject.name,
        url=best.url,
        link=hit.url,
        title=next(filter(None, titles), ""),
        snippet=next((link.found.hit.snippet for link in links if link.found.hit.snippet), ""),
        source=best.found.source,
        channel=best.found.channel,
        outlet=hit.outlet or host_of(best.url),
        official=any(link.found.official for link in links),
        status=status,
        reason=reason,
        text_hash=page.text_hash if page else "",
        stated_url=page.stated_url if page else "",
        stamps=tuple(dict.fromkeys([*(page.stamps if page else ()), *(s for link in links for s in link.stamps)])),
        seen_on=page.seen_on if page and page.status != "pending" else max(link.found_on for link in links),
        settled_in=None if settled_in == week.monday else settled_in,
    )


def _precedence(link: Link) -> tuple[int, bool, int, str]:
    found = link.found
    return _STATES.index(found.state), found.reason != BY_HEADLINE, _CHANNELS.index(found.channel), found.source
