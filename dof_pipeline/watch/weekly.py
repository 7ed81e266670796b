"""A week's rows of the two page tables, selected from the ledger, and their meeting with its news."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from dof_core.catalog import CLASSIFIED_EVENTS, PAGE_EVENTS, PAGE_SNAPSHOTS
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.watch import WatchSettings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.week import Week, monday_of
from dof_core.watch.events import clustered
from dof_core.watch.health import NOT_OBSERVED
from dof_core.watch.meeting import PAGE_RULE, Surroundings, category_of, meet_news
from dof_core.watch.rows import ObservationState, PageEvent, PageSnapshot
from dof_pipeline.texts import plain_texts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import claiming_weeks, reported_weeks
from dof_resources.ledger.watch.page_events import events_between
from dof_resources.ledger.watch.snapshots import Snapshot, snapshots_between
from dof_resources.ledger.watch.watched import WeekOfLooks, looks_of_week

if TYPE_CHECKING:  # `dof watch` needs no Polars.
    from dof_resources.storage.tables import Tables


def watched_among(settings: Settings, subjects: Sequence[Subject]) -> list[Subject]:
    is_on = settings.watch.enabled
    accounts = (subject for subject in subjects if subject.kind == "account" and subject.is_weekly)
    return [account for account in accounts if is_on and (account.website or account.pages)]


def week_snapshots(ledger: Ledger, settings: Settings, week: Week, subjects: Sequence[Subject]) -> list[PageSnapshot]:
    looks, versions = defaultdict(list), defaultdict(list)
    with ledger.read() as connection:
        for look in looks_of_week(connection, week.monday):
            looks[look.subject_id].append(look)
        for snapshot in snapshots_between(connection, week.monday, week.sunday):
            versions[snapshot.page.subject_id, snapshot.page.url].append(snapshot)
        events = Counter((e.subject_id, e.url) for e in events_between(connection, week.monday, week.sunday))
    rows = [
        PageSnapshot(
            subject_id=s.id,
            company=s.name,
            url=s.website,
            surface="homepage",
            state="not_observed",
            reason=NOT_OBSERVED,
        )
        for s in watched_among(settings, subjects)
        if s.id not in looks
    ]
    for subject in subjects:
        for look in looks[subject.id]:
            stored = versions[subject.id, look.url]
            row = PageSnapshot(
                subject_id=subject.id,
                company=subject.name,
                url=look.url,
                surface=look.surface,
                state=_state(look, stored),
                reason=look.reason,
                looks=look.looked.bit_count(),
                failures=look.failed.bit_count(),
                versions=len(stored),
                significance=max((snapshot.significance for snapshot in stored), default=0.0),
                events=events[subject.id, look.url],
            )
            rows.append(row)
    return sorted(rows, key=lambda row: (row.company, row.surface, row.url))


def day_outcomes(ledger: Ledger, day: date, subjects: Sequence[Subject]) -> list[tuple[str, str, str]]:
    """Company, address and the reason why it failed, if it did, for each page that was looked at on the day."""
    names, bit = {subject.id: subject.name for subject in subjects}, 1 << day.weekday()
    with ledger.read() as connection:
        looks = looks_of_week(connection, monday_of(day))
    made = (look for look in looks if look.subject_id in names and look.looked & bit)
    return sorted((names[look.subject_id], look.url, look.reason if look.failed & bit else "") for look in made)


def page_events_between(
    ledger: Ledger, settings: WatchSettings, first: date, last: date, subjects: Sequence[Subject]
) -> list[PageEvent]:
    """Clustered, and the most important first. A repeat is known as one even where the first came earlier."""
    names = {subject.id: subject.name for subject in subjects}
    with ledger.read() as connection:
        stored = events_between(connection, first - timedelta(settings.cluster_days), last)
    events = clustered((event for event in stored if event.subject_id in names), settings)
    named = (replace(event, company=names[event.subject_id]) for event in events if event.observed >= first)
    return sorted(named, key=lambda event: (-event.importance, event.company, event.event_id))


@dataclass(frozen=True)
class WeekPages:
    """A week's page tables or, where only the news assets were materialised, the same rows from the ledger."""

    ledger: Ledger
    tables: "Tables"
    settings: Settings
    week: Week
    subjects: Sequence[Subject]

    def snapshots(self) -> list[PageSnapshot]:
        if self.tables.file(PAGE_SNAPSHOTS, self.week.monday).exists():
            return self.tables.read(PAGE_SNAPSHOTS, self.week.monday)
        return week_snapshots(self.ledger, self.settings, self.week, self.subjects)

    def events(self) -> list[PageEvent]:
        if self.tables.file(PAGE_EVENTS, self.week.monday).exists():
            return self.tables.read(PAGE_EVENTS, self.week.monday)
        return self._between(self.week.monday, self.week.sunday)

    def events_nearby(self) -> list[PageEvent]:
        """Other weeks' events that are near enough to corroborate this one's news."""
        week, reach = self.week, timedelta(self.settings.watch.corroborate_days)
        return [e for e in self._between(week.monday - reach, week.sunday + reach) if e.observed not in week]

    def _between(self, first: date, last: date) -> list[PageEvent]:
        return page_events_between(self.ledger, self.settings.watch, first, last, self.subjects)


def with_page_events(pages: WeekPages, taxonomy: Taxonomy, news: Sequence[JudgedEvent]) -> list[JudgedEvent]:
    own, others, week, published = pages.events(), pages.events_nearby(), pages.week, pages.tables.published
    wanted = {(event.subject_id, category) for event in (*own, *others) if (category := category_of(event, taxonomy))}
    if not wanted:
        return list(news)
    reach = timedelta(pages.settings.watch.corroborate_days + 7)
    with pages.ledger.read() as connection:
        weeks = [monday for monday in reported_weeks(connection) if timedelta(0) < abs(monday - week.monday) <= reach]
        reported = [
            story
            for monday in weeks
            if published.file(CLASSIFIED_EVENTS, monday).exists()
            for story in published.read(CLASSIFIED_EVENTS, monday)
            if story.judge != PAGE_RULE and (story.subject_id, story.category) in wanted
        ]
        stories = [story for story in news if (story.subject_id, story.category) in wanted] + reported
        claimed = claiming_weeks(connection, [*(s.event_id for s in stories), *(e.event_id for e in (*own, *others))])
    texts = plain_texts(pages.ledger, (story.text_hash for story in stories))
    around = Surroundings(page_events=others, news=reported, claimed=claimed, texts=texts)
    return meet_news(week, news, own, around, pages.subjects, taxonomy, pages.settings.watch)


def _state(look: WeekOfLooks, stored: Sequence[Snapshot]) -> ObservationState:
    standings = {snapshot.standing for snapshot in stored}
    if "accepted" in standings:
        return "changed"
    if "baseline" in standings:
        return "baseline"
    return "failed" if look.failed == look.looked else "unchanged"
