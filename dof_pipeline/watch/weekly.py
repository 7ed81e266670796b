"""A week's rows of the two page tables, selected from the ledger, and their meeting with its news."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from dof_core.catalog import CLASSIFIED_EVENTS, PAGE_EVENTS, PAGE_SNAPSHOTS
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.watch import WatchSettings
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.week import Week, monday_of
from dof_core.watch.events import clustered
from dof_core.watch.health import NOT_OBSERVED
from dof_core.watch.meeting import PAGE_RULE, Surroundings, category_of, meet_news
from dof_core.watch.rows import ObservationState, PageEvent, PageSnapshot
from dof_pipeline.texts import plain_texts
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import claiming_weeks, reported_weeks
from dof_resources.ledger.watch.page_events import events_between
from dof_resources.ledger.watch.snapshots import Snapshot, snapshots_between
from dof_resources.ledger.watch.watched import WeekOfLooks, looks_of_week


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


def snapshots_of(home: Home, week: Week, subjects: Sequence[Subject]) -> list[PageSnapshot]:
    """The week's table or, where only the news assets were materialised, the same rows from the ledger."""
    if home.tables.file(PAGE_SNAPSHOTS, week.monday).exists():
        return home.tables.read(PAGE_SNAPSHOTS, week.monday)
    return week_snapshots(home.ledger, home.settings, week, subjects)


def page_events_of(home: Home, week: Week, subjects: Sequence[Subject]) -> list[PageEvent]:
    if home.tables.file(PAGE_EVENTS, week.monday).exists():
        return home.tables.read(PAGE_EVENTS, week.monday)
    return page_events_between(home.ledger, home.settings.watch, week.monday, week.sunday, subjects)


def page_events_around(home: Home, week: Week, subjects: Sequence[Subject]) -> tuple[list[PageEvent], list[PageEvent]]:
    """The week's own, and those near enough to it to corroborate its news."""
    reach = timedelta(home.settings.watch.corroborate_days)
    nearby = page_events_between(home.ledger, home.settings.watch, week.monday - reach, week.sunday + reach, subjects)
    return page_events_of(home, week, subjects), [event for event in nearby if event.observed not in week]


def with_page_events(
    home: Home, week: Week, subjects: Sequence[Subject], news: Sequence[JudgedEvent]
) -> list[JudgedEvent]:
    reach = timedelta(home.settings.watch.corroborate_days)
    own, others = page_events_around(home, week, subjects)
    wanted = {
        (event.subject_id, category) for event in (*own, *others) if (category := category_of(event, home.taxonomy))
    }
    if not wanted:
        return list(news)
    with home.ledger.read() as connection:
        weeks = [
            m for m in reported_weeks(connection) if m != week.monday and abs(m - week.monday) <= reach + timedelta(7)
        ]
        reported = [
            story
            for monday in weeks
            if home.tables.published.file(CLASSIFIED_EVENTS, monday).exists()
            for story in home.tables.published.read(CLASSIFIED_EVENTS, monday)
            if story.judge != PAGE_RULE and (story.subject_id, story.category) in wanted
        ]
        stories = [story for story in news if (story.subject_id, story.category) in wanted] + reported
        claimed = claiming_weeks(connection, [*(s.event_id for s in stories), *(e.event_id for e in (*own, *others))])
    texts = plain_texts(home.ledger, (story.text_hash for story in stories))
    around = Surroundings(page_events=others, news=reported, claimed=claimed, texts=texts)
    return meet_news(week, news, own, around, subjects, home.taxonomy, home.settings.watch)


def _state(look: WeekOfLooks, stored: Sequence[Snapshot]) -> ObservationState:
    standings = {snapshot.standing for snapshot in stored}
    if "accepted" in standings:
        return "changed"
    if "baseline" in standings:
        return "baseline"
    return "failed" if look.failed == look.looked else "unchanged"
