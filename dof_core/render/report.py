"""Everything that a week's files are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.owners import Owner, owners_of
from dof_core.model.rows import UNREAD, AuditRow, Coverage, JudgedEvent, Signal
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.review.decisions import Decision, Ruling, SalesOutcome
from dof_core.review.outcomes import YieldRow, yield_by
from dof_core.review.page_changes import as_event
from dof_core.signals.insights import Insight, PastSignal, by_account, find_insights, light_form
from dof_core.topics.rows import TopicVolume
from dof_core.watch.rows import PageEvent, PageSnapshot


@dataclass(frozen=True, slots=True)
class Agreement:
    """Over all weeks: the verdicts that analysts ruled on, and those that they left as the judge had them."""

    decided: int = 0
    agreed: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Spend:
    provider: str
    purpose: str = ""
    calls: int
    dollars: float


@dataclass(frozen=True, slots=True, kw_only=True)
class WeekSummary:
    """One line of the index of weeks."""

    monday: date
    picks: int
    signals: int
    to_review: int
    urls: int
    warnings: int = 0


@dataclass(frozen=True, kw_only=True)
class Report:
    week: Week
    taxonomy: Taxonomy
    settings: ReportSettings = field(default_factory=ReportSettings)
    subjects: Sequence[Subject] = ()
    signals: Sequence[Signal] = ()
    """Valid and held events, ranked."""
    events: Sequence[JudgedEvent] = ()
    """The accounts' events, of every status."""
    topic_events: Sequence[JudgedEvent] = ()
    volumes: Sequence[TopicVolume] = ()
    earlier_volumes: Sequence[TopicVolume] = ()
    audit: Sequence[AuditRow] = ()
    coverage: Sequence[Coverage] = ()
    snapshots: Sequence[PageSnapshot] = ()
    page_events: Sequence[PageEvent] = ()
    history: Sequence[PastSignal] = ()
    """The valid signals of earlier weeks, and their rumours."""
    earlier_unranked: Sequence[PastSignal] = ()
    """Their held events and page changes."""
    earlier_weeks: Sequence[date] = ()
    """The Mondays of earlier reports, so that a week without signals differs from a week without a report."""
    decisions: Sequence[Decision] = ()
    """The decision in force for each event that has one."""
    merged: Sequence[Ruling] = ()
    """The decisions on this week's events that are listed no more, because they were merged into another."""
    outcomes: Mapping[str, SalesOutcome] = field(default_factory=dict)
    """What came of signals of any week, by event id."""
    agreement: Agreement = field(default_factory=Agreement)
    spending: Sequence[Spend] = ()
    sources_off: Mapping[str, str] = field(default_factory=dict)
    """Each source that was off, and how to turn it on."""
    warnings: Sequence[str] = ()
    deck_template: bytes | None = None

    @cached_property
    def published(self) -> list[Signal]:
        """Valid signals and provisional picks: picks first, then by vertical and rank."""
        place = {name: n for n, name in enumerate(self.taxonomy.verticals)}
        shown = (signal for signal in self.signals if signal.pick or signal.status == "valid")
        return sorted(shown, key=lambda s: (not s.pick, place.get(s.vertical, len(place)), s.rank, s.event_id))

    @cached_property
    def picks(self) -> list[Signal]:
        return [signal for signal in self.published if signal.pick]

    @cached_property
    def to_review(self) -> list[JudgedEvent]:
        """Events and page changes that wait for an analyst: provisional picks first, then the strongest."""
        picked = {pick.event_id for pick in self.picks}
        decided = {decision.event_id for decision in self.decisions if decision.choice}
        waiting = [event for event in self.events if event.status in {"held", "pending"}]
        waiting += (change for change in self.flagged_changes if change.event_id not in decided)
        return sorted(waiting, key=lambda e: (e.event_id not in picked, -e.strength, e.company, e.event_id))

    @cached_property
    def unread(self) -> list[JudgedEvent]:
        """Events in a language that the judge cannot read."""
        return [event for event in self.to_review if UNREAD in event.flags]

    def runners_up(self, vertical: str, most: int) -> list[Signal]:
        """The one that the picks are compared with, even if it is held, and then the next in rank."""
        passed = (s for s in self.signals if s.vertical == vertical and not s.pick)
        listed = (signal for signal in passed if signal.runner_up or signal.status == "valid")
        return sorted(listed, key=lambda signal: (not signal.runner_up, signal.rank))[:most]

    @cached_property
    def accounts(self) -> list[Subject]:
        listed = (subject for subject in self.subjects if subject.kind == "account")
        return sorted(listed, key=lambda account: (account.name.casefold(), account.id))

    @cached_property
    def owners(self) -> list[Owner]:
        return owners_of(self.accounts)

    @cached_property
    def topics(self) -> list[Subject]:
        return [subject for subject in self.subjects if subject.kind != "account"]

    @cached_property
    def spikes(self) -> list[TopicVolume]:
        return [row for row in self.volumes if row.new_spike]

    @cached_property
    def page_changes(self) -> list[PageEvent]:
        """Page events without their repeats, the most important first."""
        first_seen = (event for event in self.page_events if not event.duplicate_of)
        return sorted(first_seen, key=lambda event: (-event.importance, event.company, event.event_id))

    @cached_property
    def flagged_changes(self) -> list[JudgedEvent]:
        """Page changes that ask for an analyst's look, and are not among the events."""
        listed, accounts = {event.event_id for event in self.events}, {account.id: account for account in self.accounts}
        flagged = (change for change in self.page_changes if change.review and change.event_id not in listed)
        return [as_event(change, accounts.get(change.subject_id), self.taxonomy) for change in flagged]

    def yields(self, column: str) -> list[YieldRow]:
        """By `category` or `offering`, over this week and the earlier ones."""
        return yield_by(column, (signal for signals in self.record.values() for signal in signals), self.outcomes)

    @cached_property
    def record(self) -> dict[str, list[PastSignal]]:
        """Each account's signals and rumours up to this week, oldest first."""
        rumours = (e for e in self.events if e.status == "rejected" and e.timing == "rumour" and not e.decided_by)
        current = (light_form(event, self.week.monday) for event in (*self.published, *rumours))
        return by_account([*self.history, *current])

    @cached_property
    def insights(self) -> dict[str, Insight]:
        return find_insights(self.published, self.record, self.settings)

    def summary(self) -> WeekSummary:
        return WeekSummary(
            monday=self.week.monday,
            picks=len(self.picks),
            signals=len(self.published),
            to_review=len(self.to_review),
            urls=len(self.audit),
            warnings=len(self.warnings),
        )
