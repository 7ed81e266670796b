"""Which days the news is searched for, with which queries, and which headlines are worth keeping."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from dof_core.model.hits import Failed, Hit
from dof_core.model.subjects import Subject
from dof_core.model.text import squeeze
from dof_core.model.week import Week, monday_of
from dof_core.names.matcher import NameMatcher
from dof_core.signals.headlines import screen

OUT_OF_RANGE = "Out of range: it is dated outside the days searched."
CANDIDATE = "Not among the best stories chosen for fetching."
SECOND_SOURCE = "_second_source"
"""Ends the source's name on hits of that search. They come after the choice, and must not change it."""
DEEPER = "_deeper"
"""Ends it on hits of the search that a spike starts."""
_WANTED_NOISE = {"theme": "eventless"}
"""A theme's coverage is worth counting even where it reports no event."""

Days = tuple[date, date]
"""The first and the last, inclusive."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """What one query to a search service can do, and what it costs."""

    query_characters: int
    results: int
    """The most that one query gives."""
    has_pages: bool = False
    """A query for several topics can be given more."""
    keeps_dates: bool = True
    """It can be asked for a range of days."""
    exhaustive: bool = False
    """It lists all matches rather than the best, so a full answer is asked for again in halves."""
    reach_days: int = 36_500
    dollars: float = 0.0
    """For one page of results."""


@dataclass(slots=True)
class Results:
    hits: list[Hit] = field(default_factory=list)
    failure: Failed | None = None
    """What ended the search. The hits before it, which may have been paid for, still count."""
    is_full: bool = False
    """The service had more than it would give."""


def queries_for(phrases: Sequence[str], limits: Limits) -> list[list[str]]:
    """The phrases in as few lists as fit a query each."""
    packed: list[list[str]] = []
    for phrase in dict.fromkeys(filter(None, (squeeze(phrase.replace('"', " ")) for phrase in phrases))):
        if packed and len(any_of([*packed[-1], phrase])) <= limits.query_characters:
            packed[-1].append(phrase)
        elif len(any_of([phrase])) <= limits.query_characters:
            packed.append([phrase])
        else:
            packed.append([phrase[: limits.query_characters - 2].rsplit(" ", 1)[0]])
    return packed


def any_of(phrases: Sequence[str]) -> str:
    return " OR ".join(f'"{phrase}"' for phrase in phrases)


def each_day(days: Days) -> Iterator[date]:
    return (days[0] + timedelta(days=n) for n in range((days[1] - days[0]).days + 1))


def monthly_start(week: Week) -> date | None:
    """A monthly subject is due in the week in which a month ends, for the weeks since it was last due."""
    if (week.sunday + timedelta(days=1)).month == week.monday.month:
        return None
    return monday_of(week.monday.replace(day=1) - timedelta(days=1)) + timedelta(weeks=1)


def reason_to_drop(subject: Subject, hit: Hit, matcher: NameMatcher | None) -> str:
    """Without a matcher, the source has already shown that the hit names the subject."""
    if not hit.title:
        return "It has no headline."
    if matcher and not matcher.names(subject, hit.title):
        return f"Off-company: the headline does not name {subject.name}."
    if (noise := screen(hit.title, subject)) and noise != _WANTED_NOISE.get(subject.kind):
        return f"Dropped by its headline: {noise}."
    return ""
