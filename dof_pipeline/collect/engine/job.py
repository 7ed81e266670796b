"""What one collection is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path

from dof_core.collect.links import Span
from dof_core.inputs.settings import Settings
from dof_core.model.embedding import Embed
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import reported_before
from dof_resources.runtime.keys import Keys
from dof_resources.web.archive import Archive, load_archive


@dataclass(frozen=True)
class Job:
    settings: Settings
    keys: Keys
    ledger: Ledger
    embed: Embed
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

    @property
    def first(self) -> date:
        return self.span.first

    @property
    def last(self) -> date:
        return self.span.last

    @cached_property
    def today(self) -> date:
        return self.settings.day_at(self.now)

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


def span_of(ledger: Ledger, settings: Settings, week: Week) -> Span:
    with ledger.read() as connection:
        reported = reported_before(connection, week.monday)
    return Span(week.discovery_start(settings.collect.discovery_days), week.sunday, reported)
