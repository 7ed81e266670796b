"""Writing a week's files, proving them against the tables, and putting them in place."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path

import duckdb

from dof_core.catalog import AUDIT, CLASSIFIED_EVENTS, DATED_DOCUMENTS, RANKINGS
from dof_core.model.errors import DofError
from dof_core.model.rows import JudgedEvent, Signal
from dof_core.model.week import Week
from dof_core.reconcile.audit import DOCUMENT_COLUMNS, dealt_with
from dof_core.reconcile.balance import Balance, same_keys
from dof_core.reconcile.health import coverage_finding, judging_finding
from dof_core.render.files import render_files
from dof_core.render.index import render_index
from dof_core.render.manifest import manifest_of
from dof_core.render.read_back import expected_keys, read_back
from dof_core.render.report import Report, WeekSummary
from dof_core.render.sheets.account_list import accounts_csv
from dof_core.stories.events import reported_elsewhere
from dof_pipeline.publishing.report import gather_report
from dof_pipeline.ranking import rank_week
from dof_pipeline.reconcile import RECONCILED, reconcile, reconcile_report
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.topics.digests import digest_months, refresh_digests
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import settle
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import claiming_weeks, record_report
from dof_resources.runtime.parallel import helpers, usable_processes
from dof_resources.runtime.progress import Progress
from dof_resources.storage.files import scratch_in, write_whole
from dof_resources.storage.report_folder import MANIFEST, Reports, file_hash, files_in
from dof_resources.storage.tables import Tables

_SETTLED_AT_ONCE = 10_000
_WORTH_A_HELPER = 5_000
"""Rows of the audit."""


def publish_week(home: Home, database: duckdb.DuckDBPyConnection, week: Week, progress: Progress) -> None:
    """A blocking check stops only its own run, so everything upstream is verified again here."""
    ledger, monday = home.ledger, week.monday
    with (
        home.locks.named("publishing", progress),
        _without_claimed(ledger, home.tables, monday, partial(rank_week, home, monday), home.path) as current,
    ):
        tables, events, signals = current
        balances = [reconcile(ledger, tables, database, table, monday) for table in RECONCILED]
        report = gather_report(home, tables, week, events, signals)
        balances += reconcile_report(tables, report)
        _refuse_unless_sound(report, balances)

        progress.update("Writing the report", 0, 1)
        files = _rendered(report, home.settings.collect.readers)
        with home.reports.staged(monday, files | {"accounts.csv": accounts_csv(report.subjects)}) as staged:
            balances += [_file_balance(staged, name, report) for name in files]
            _refuse_unless_sound(report, balances)
            hashes = {name: file_hash((staged / name).read_bytes()) for name in files_in(staged)}
            write_whole(staged / MANIFEST, manifest_of(report, balances, hashes))
            _put_in_place(ledger, tables, home.reports, report, staged, home.settings.collect.discovery_days)
        progress.update("Writing the report", 1, 1)


def link_reports(home: Home, week: Week, progress: Progress) -> None:
    """The pages that span weeks: the index, and the digests that the week's dashboard links to."""
    with home.locks.named("publishing", progress):
        if any(subject.kind != "account" for subject in subjects_of_week(home.ledger, week.monday)):
            refresh_digests(home, week)
        folders = {monday: folder.name for monday, folder in home.reports.current().items()}
        index = render_index(_summaries(home.reports), folders, digest_months(home.storage))
        write_whole(home.reports.root / "index.html", index)


@contextmanager
def _without_claimed(
    ledger: Ledger, tables: Tables, monday: date, rank: Callable[[list[JudgedEvent]], list[Signal]], folder: Path
) -> Iterator[tuple[Tables, list[JudgedEvent], list[Signal]]]:
    """Another week, running beside this one, may have published a shared event since it was merged here.

    The week is then ranked again without it, in tables of its own that lie in `folder` for the while.
    """
    events, signals = tables.read(CLASSIFIED_EVENTS, monday), tables.read(RANKINGS, monday)
    with ledger.read() as connection:
        claimed = claiming_weeks(connection, [event.event_id for event in events if event.status in {"valid", "held"}])
    if not (lost := {event_id: week for event_id, week in claimed.items() if week != monday}):
        yield tables, events, signals
        return
    events = [reported_elsewhere(event, lost[event.event_id]) if event.event_id in lost else event for event in events]
    signals = rank(events)
    corrected = Tables(tables.folder, scratch := scratch_in(folder))
    try:
        corrected.write(CLASSIFIED_EVENTS, monday, events)
        corrected.write(RANKINGS, monday, signals)
        yield corrected, events, signals
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _rendered(report: Report, processes: int) -> dict[str, bytes]:
    if len(report.audit) < _WORTH_A_HELPER or usable_processes(processes) < 2:
        return render_files(report)
    with helpers(1) as pool:
        return render_files(report, lambda call: pool.submit(call).result)


def _file_balance(folder: Path, name: str, report: Report) -> Balance:
    expected = expected_keys(name, report)
    try:
        written = read_back(name, (folder / name).read_bytes())
    except Exception as error:  # Each format's reader has its own errors for a damaged file.
        return replace(same_keys(name, expected, []), lost=(f"the whole file, which is unreadable ({error})",))
    return same_keys(name, expected, written)


def _refuse_unless_sound(report: Report, balances: Sequence[Balance]) -> None:
    findings = (
        coverage_finding(report.coverage, report.settings.max_unreached),
        judging_finding(report.events, report.settings.max_unjudged),
    )
    faults = [f"The rows do not reconcile. {balance}." for balance in balances if not balance.holds]
    if faults := faults + [finding.warnings[0] for finding in findings if finding.fatal]:
        raise DofError(f"{' '.join(faults)} Any earlier report stays. Run `dof run --week {report.week.key}` again.")


def _put_in_place(
    ledger: Ledger, tables: Tables, reports: Reports, report: Report, staged: Path, discovery_days: int
) -> None:
    """The folder and the ledger's claims change together: if either fails, neither does."""
    monday, since = report.week.monday, report.week.discovery_start(discovery_days)
    topic_events = [event for event in report.topic_events if event.status == "valid"]
    claimed = [event.event_id for event in (*report.published, *topic_events)]
    parts = tables.load(DATED_DOCUMENTS, monday).by_subject(_SETTLED_AT_ONCE, DOCUMENT_COLUMNS)
    settled = dealt_with(chain.from_iterable(parts), [*report.events, *report.topic_events], since)
    with reports.swapped_in(monday, staged), ledger.write("publishing") as connection:
        record_report(connection, monday, [subject.id for subject in report.subjects], claimed)
        settle(connection, monday, settled)
        Tables(tables.folder).write(AUDIT, monday, report.audit)
        for table in (CLASSIFIED_EVENTS, RANKINGS):
            tables.published.store(table, monday, tables.file(table, monday).read_bytes())


def _summaries(reports: Reports) -> list[WeekSummary]:
    stored = (manifest["summary"] for manifest in reports.manifests())
    return [WeekSummary(**summary | {"monday": date.fromisoformat(summary["monday"])}) for summary in stored]
