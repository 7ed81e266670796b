"""Gathering everything that a week's files are made from."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

import polars as pl

from dof_core.catalog import CLASSIFIED_EVENTS, COVERAGE, DATED_DOCUMENTS, RANKINGS, TOPIC_VOLUMES
from dof_core.inputs.accounts import vertical_warnings
from dof_core.model.rows import AuditRow, JudgedEvent, Signal
from dof_core.model.week import Week
from dof_core.reconcile.audit import DOCUMENT_COLUMNS, EVENT_COLUMNS, REPORTED, audit_of
from dof_core.reconcile.health import coverage_finding, judging_finding
from dof_core.render.dashboard.topics import WEEKS_SHOWN
from dof_core.render.report import Agreement, Report, Spend
from dof_core.review.page_changes import settled
from dof_core.stories.events import reported_in
from dof_core.stories.identity import survivor
from dof_core.watch.health import observation_finding
from dof_pipeline.collect.news.sources.registry import sources_off_in
from dof_pipeline.publishing.history import past_entries
from dof_pipeline.reconcile import RECONCILED
from dof_pipeline.review.applying import decisions_in_force
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.topics.volumes import stored_volumes
from dof_pipeline.watch.boards import boards_off
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import week_keys
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import members_of, relatives_of
from dof_resources.ledger.reporting.publications import claiming_weeks
from dof_resources.ledger.spending import week_totals
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import Tables

HISTORY_WEEKS = 52


def gather_report(
    home: Home, tables: Tables, week: Week, events: Sequence[JudgedEvent], signals: Sequence[Signal]
) -> Report:
    """`tables` hold the week as it is to be published, with these events and signals."""
    settings = home.settings.report
    subjects = subjects_of_week(home.ledger, week.monday)
    coverage = tables.read(COVERAGE, week.monday)
    with home.ledger.read() as connection:
        rulings = rulings_in_force(connection).values()
        outcomes = {ruling.decision.event_id: ruling.decision.outcome for ruling in rulings if ruling.decision.outcome}
        known = relatives_of(connection, [ruling.decision.event_id for ruling in rulings])
        spending = [Spend(**asdict(total)) for total in week_totals(connection, week.monday)]
    compared = [ruling for ruling in rulings if ruling.is_label and ruling.judged_as]
    since = week.shifted(-HISTORY_WEEKS).monday
    earlier_weeks = [monday for monday in home.reports.weeks() if since <= monday < week.monday]
    decisions = {ruling.decision.event_id: ruling.decision for ruling in rulings}
    pages = WeekPages(home.ledger, tables, home.settings, week, subjects)
    changes = [settled(change, decisions.get(change.event_id)) for change in pages.events()]
    event_ids = {event.event_id for event in events} | {change.event_id for change in changes}
    eve = week.shifted(-1).monday
    has_topics = any(subject.kind != "account" for subject in subjects)
    snapshots = pages.snapshots()
    history = list(past_entries(tables.published, earlier_weeks, decisions.values()))
    unlisted = (ruling for ruling in rulings if ruling.decision.event_id not in event_ids)
    # A source that is off today may have been on when the week was collected.
    read = {row.source for row in coverage if row.state in {"news", "quiet", "partial"}}
    off = sources_off_in(week, home.settings, home.keys, home.ledger)
    return Report(
        week=week,
        taxonomy=home.taxonomy,
        settings=settings,
        subjects=subjects,
        signals=signals,
        events=[event for event in events if event.kind == "account"],
        topic_events=[event for event in events if event.kind != "account"],
        volumes=tables.read(TOPIC_VOLUMES, week.monday) if has_topics else (),
        earlier_volumes=stored_volumes(tables, week.shifted(-WEEKS_SHOWN).monday, eve) if has_topics else (),
        audit=_audit(home.ledger, tables, week.monday),
        coverage=coverage,
        snapshots=snapshots,
        page_events=changes,
        history=[entry for entry in history if entry.status == "valid" or entry.is_rumour],
        earlier_unranked=[entry for entry in history if entry.status != "valid" and not entry.is_rumour],
        earlier_weeks=earlier_weeks,
        decisions=[decision for key, decision in decisions.items() if key in event_ids],
        merged=[
            ruling
            for ruling in unlisted
            if (ruling.decision.same_as and ruling.week == week.monday)
            or survivor(ruling.decision.event_id, known) in event_ids
        ],
        outcomes={survivor(key, known): outcome for key, outcome in outcomes.items()},
        agreement=Agreement(len(compared), sum(ruling.ruled_as == ruling.judged_as for ruling in compared)),
        spending=spending,
        sources_off={name: remedy for name, remedy in off.items() if name not in read}
        | boards_off(home.settings.watch),
        warnings=[
            *coverage_finding(coverage, settings.max_unreached).warnings,
            *judging_finding(events, settings.max_unjudged).warnings,
            *observation_finding(snapshots).warnings,
            *vertical_warnings(subjects),
        ],
        deck_template=home.deck_template,
    )


def report_inputs(home: Home, week: Week) -> list[object]:
    """What `gather_report` and the reconciliation read of this week, beyond its list, settings and topic volumes."""
    tables = [home.tables.load(table, week.monday).version for table in (CLASSIFIED_EVENTS, *RECONCILED, COVERAGE)]
    subjects = subjects_of_week(home.ledger, week.monday)
    with home.ledger.read() as connection:
        counts = week_totals(connection, week.monday), sorted(week_keys(connection, week.monday))
    pages = WeekPages(home.ledger, home.tables, home.settings, week, subjects)
    off = sources_off_in(week, home.settings, home.keys, home.ledger)
    return [tables, *counts, pages.snapshots(), pages.events(), decisions_in_force(home.ledger), off]


def _audit(ledger: Ledger, tables: Tables, week: date) -> list[AuditRow]:
    documents = tables.frame(DATED_DOCUMENTS, week, DOCUMENT_COLUMNS)
    with ledger.read() as connection:
        members = members_of(connection, set(documents.filter(window="outside")["url"]))
        weeks = claiming_weeks(connection, {event_id for urls in members.values() for event_id in urls.values()})
    reported = [
        (subject_id, url, event_id, reported_in(weeks[event_id]))
        for subject_id, urls in members.items()
        for url, event_id in urls.items()
        if event_id in weeks
    ]
    events, signals = tables.frame(CLASSIFIED_EVENTS, week, EVENT_COLUMNS), tables.frame(RANKINGS, week)
    return rows_of(AuditRow, audit_of(documents, events, signals, pl.DataFrame(reported, REPORTED, orient="row")))
