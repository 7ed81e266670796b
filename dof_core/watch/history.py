"""What a new version of a page amounts to, given those before it. Daily passes and reprocessing both ask here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.watch.content import Content
from dof_core.watch.difference import compare
from dof_core.watch.doubts import doubt_about
from dof_core.watch.events import WatchedPage, events_of
from dof_core.watch.rows import PageEvent
from dof_core.watch.rules.finding import Context
from dof_core.watch.significance import significance

Standing = Literal["baseline", "accepted", "flip", "doubted"]
"""The next version is compared with the last one that is a baseline or accepted."""

BELIEVED: tuple[Standing, ...] = ("baseline", "accepted")

MAX_EARLIER = 12
"""How many of the latest versions are searched for a flip."""


@dataclass(frozen=True, slots=True)
class Version:
    day: date
    content: Content
    standing: Standing

    @property
    def is_believed(self) -> bool:
        return self.standing in BELIEVED


@dataclass(frozen=True, slots=True)
class Assessment:
    standing: Standing
    reason: str = ""
    significance: float = 0.0
    jobs_added: int = 0
    events: tuple[PageEvent, ...] = ()
    settles_on: date | None = None
    """If the page is still the same on this day, assess it again."""

    @property
    def doubt(self) -> str:
        """Why the look counts as failed, if it does."""
        return self.reason if self.standing == "doubted" else ""


def assess(
    page: WatchedPage,
    content: Content,
    day: date,
    earlier: Sequence[Version],
    additions: Sequence[tuple[date, int]],
    settings: WatchSettings,
) -> Assessment:
    """`earlier` ends with the latest version and includes the last believed one.

    `additions` gives, for every earlier version from the first, its day and the jobs that it added.
    """
    believed = [version for version in earlier if version.is_believed]
    if not believed:
        return Assessment("baseline")

    def is_same(version: Version) -> bool:
        is_slight = significance(compare(version.content, content, page.surface)) < settings.significance.meaningful
        return is_slight and len(version.content.entities) == len(content.entities)

    recent = earlier[-MAX_EARLIER:]
    change = compare(believed[-1].content, content, page.surface, believed[-1].day)
    settles_on = _shown_since(day, recent, is_same) + timedelta(days=settings.settle_days)
    if doubt := doubt_about(change):
        if doubt.may_be_true and day >= settles_on:
            return Assessment("baseline", doubt.reason)
        return Assessment("doubted", doubt.reason, settles_on=settles_on if doubt.may_be_true else None)
    weight = significance(change)
    is_meaningful = weight >= settings.significance.meaningful
    if is_meaningful and day < settles_on and _is_flip(day, recent, is_same, settings.flip_days):
        return Assessment("flip", "the page went back to an earlier version", settles_on=settles_on)
    this_week, *weeks = _weekly(additions, day, settings.hiring.history_weeks)
    context = Context(significance=weight, settings=settings, weekly_additions=weeks, added_this_week=this_week)
    events = tuple(events_of(change, context, page, day))
    return Assessment("accepted", "", weight, len(change.jobs.added), events)


def _shown_since(day: date, recent: Sequence[Version], is_same: Callable[[Version], bool]) -> date:
    for version in reversed(recent):
        if version.is_believed or not is_same(version):
            break
        day = version.day
    return day


def _is_flip(day: date, recent: Sequence[Version], is_same: Callable[[Version], bool], flip_days: int) -> bool:
    replaced_on = [*(version.day for version in recent[1:]), day]
    return any(
        version.standing != "doubted" and (day - until).days < flip_days and is_same(version)
        for version, until in zip(recent, replaced_on, strict=True)
    )


def _weekly(additions: Sequence[tuple[date, int]], day: date, limit: int) -> list[int]:
    """Jobs added in the week that ends today, and in each whole week before it since watching began."""
    watched = (day - additions[0][0]).days // 7 if additions else 0
    weeks = [0] * min(max(watched, 1), limit + 1)
    for seen, added in additions:
        if (age := (day - seen).days // 7) < len(weeks):
            weeks[age] += added
    return weeks
