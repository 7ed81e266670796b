"""Gathering one account's story from the reported weeks."""

from collections.abc import Sequence
from datetime import date

from dof_core.catalog import COVERAGE, PAGE_EVENTS, PAGE_SNAPSHOTS, RANKINGS, Table
from dof_core.model.errors import BadInput
from dof_core.model.rows import Row
from dof_core.model.subjects import one_called
from dof_core.model.week import Week
from dof_core.render.brief import Brief
from dof_core.render.coverage import source_statuses
from dof_core.signals.families import relatives
from dof_core.signals.insights import by_account
from dof_pipeline.publishing.history import past_entries
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.subjects import ever_listed
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import Tables


def gather_brief(ledger: Ledger, tables: Tables, reported: Sequence[date], company: str, since: date | None) -> Brief:
    """`reported` are the Mondays of the home's reports."""
    if not reported:
        raise BadInput("There is no report yet. Run `dof run` first.")
    since, last = since or reported[0], Week(reported[-1])
    if since > last.sunday:
        raise BadInput(f"The newest report ends on {last.sunday}, so nothing is known since {since}.")
    with ledger.read() as connection:
        accounts = [subject for subject in ever_listed(connection, reported) if subject.kind == "account"]
        decisions = [ruling.decision for ruling in rulings_in_force(connection).values()]
    account = one_called(company, accounts, "an account of any report")
    mondays = [monday for monday in reported if Week(monday).sunday >= since]
    entries = by_account(past_entries(tables, mondays, decisions, account.id)).get(account.id, [])

    def rows(table: Table[Row], monday: date) -> list[Row]:
        if not tables.file(table, monday).exists():
            return []
        return rows_of(table.row, tables.frame(table, monday, subject_id=account.id))

    signals = (signal for monday in mondays for signal in rows(RANKINGS, monday))
    statuses = {monday: source_statuses(rows(COVERAGE, monday), rows(PAGE_SNAPSHOTS, monday)) for monday in mondays}
    return Brief(
        account=account,
        family=relatives(accounts)[account.id],
        since=since,
        weeks=list(map(Week, mondays)),
        entries=[entry for entry in entries if entry.published >= since],
        signals=[signal for signal in signals if signal.status == "valid" and signal.published >= since],
        changes=[change for monday in mondays for change in rows(PAGE_EVENTS, monday)],
        statuses={monday: some for monday, some in statuses.items() if some},
    )
