"""What one collection is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Self

from dof_core.collect.links import Span
from dof_core.inputs.settings import Settings
from dof_core.model.subjects import Subject
from dof_core.model.week import Week, monday_of
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import reported_before
from dof_resources.web.archive import Archive, load_archive


@dataclass(frozen=True, kw_only=True)
class Job:
    home: Home
    subjects: Sequence[Subject]
    scope: str
    """The name of its tasks in the queue. It opens with the Monday of their week."""
    span: Span
    now: datetime
    """The archive's time in a replay."""
    week: Week | None = None
    """Nothing in a daily job or a poll."""
    replay: Path | None = None
    discover: bool = True
    """Without it, only known links are fetched."""
    refresh: bool = False
    """Repeat finished discovery, and try refused pages again."""
    bystanders: Sequence[Subject] = ()
    """The rest of the list. Nothing is collected for them, but a name that fits one of them better is theirs."""

    @classmethod
    def weekly(
        cls,
        home: Home,
        week: Week,
        subjects: Sequence[Subject],
        *,
        replay: Path | None = None,
        discover: bool = True,
        refresh: bool = False,
    ) -> Self:
        return cls(
            home=home,
            subjects=subjects,
            scope=week.key,
            span=span_of(home.ledger, home.settings, week),
            now=load_archive(replay).recorded_at if replay else datetime.now(UTC),
            week=week,
            replay=replay,
            discover=discover,
            refresh=refresh,
        )

    @classmethod
    def at(cls, home: Home, subjects: Sequence[Subject], now: datetime, name: str, *, refresh: bool = False) -> Self:
        today = home.day_at(now)
        span = Span(today - timedelta(days=home.settings.collect.discovery_days - 1), today)
        scope = f"{monday_of(today)} {today} {name}"
        return cls(home=home, subjects=subjects, scope=scope, span=span, now=now, refresh=refresh)

    @property
    def first(self) -> date:
        return self.span.first

    @property
    def last(self) -> date:
        return self.span.last

    @cached_property
    def today(self) -> date:
        return self.day_at(self.now)

    @cached_property
    def archive(self) -> Archive | None:
        return load_archive(self.replay) if self.replay else None

    @property
    def archive_id(self) -> str:
        return self.archive.identity if self.archive else ""

    @cached_property
    def listed(self) -> tuple[Subject, ...]:
        return (*self.subjects, *self.bystanders)

    @cached_property
    def by_id(self) -> dict[str, Subject]:
        return {subject.id: subject for subject in self.subjects}

    def subject(self, subject_id: str) -> Subject:
        return self.by_id[subject_id]

    def day_at(self, moment: datetime) -> date:
        return self.home.day_at(moment)


def span_of(ledger: Ledger, settings: Settings, week: Week) -> Span:
    with ledger.read() as connection:
        reported = reported_before(connection, week.monday)
    return Span(week.discovery_start(settings.collect.discovery_days), week.sunday, reported)
