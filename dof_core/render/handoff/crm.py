"""crm.csv: a row for each signal, under the headings that the CRM's import maps by itself."""

from collections.abc import Callable
from datetime import timedelta
from html import escape

from dof_core.language.display import day_text, plain, safe_link
from dof_core.model.rows import Signal
from dof_core.model.subjects import Subject
from dof_core.model.urls import host_of
from dof_core.model.week import Week
from dof_core.render import wording
from dof_core.render.report import Report
from dof_core.render.sheets.table import Cell, Column, OutputTable

_LONGEST_SUBJECT = 255
_TASK = ("WhatId", "Subject", "Description", "ActivityDate", "Status", "Priority")
_NOTE = ("Record ID", "Company domain name", "Note body", "Activity date")
_FOR_REFERENCE = ("company", "owner_email", "event_id")


def crm_table(report: Report) -> OutputTable:
    accounts = {account.id: account for account in report.accounts}
    emails = {account.id: owner.email for owner in report.owners for account in owner.accounts}
    row: Callable[[Signal, Subject | None, Week], tuple[Cell, ...]]
    headings, row = (_NOTE, _hubspot_note) if _is_hubspot(report) else (_TASK, _salesforce_task)
    rows = [
        (*row(s, accounts.get(s.subject_id), report.week), s.company, emails.get(s.subject_id, ""), s.event_id)
        for s in report.published
    ]
    return OutputTable(name="CRM", columns=[Column(name, 0) for name in (*headings, *_FOR_REFERENCE)], rows=rows)


def _is_hubspot(report: Report) -> bool:
    """HubSpot's record ids are numbers, and Salesforce's are not."""
    ids = [account.crm_id for account in report.accounts if account.crm_id]
    is_guessed = report.settings.crm == "auto" and bool(ids) and all(map(str.isdigit, ids))
    return is_guessed or report.settings.crm == "hubspot"


def _salesforce_task(signal: Signal, _: Subject | None, week: Week) -> tuple[Cell, ...]:
    """Due on the Friday of the week in which the report is read."""
    subject = plain(wording.named_headline(signal), _LONGEST_SUBJECT - 1)  # Room for the CSV's own leading quote.
    description = " ".join([*_sentences(signal), safe_link(signal.link)])
    due = week.sunday + timedelta(days=5)
    return signal.crm_id, subject, description, due, "Not Started", "High" if signal.pick else "Normal"


def _hubspot_note(signal: Signal, account: Subject | None, _: Week) -> tuple[Cell, ...]:
    """HubSpot shows a note's body as HTML."""
    lines = [
        plain(wording.named_headline(signal), wording.LONGEST_HEADLINE),
        *_sentences(signal),
        safe_link(signal.link),
    ]
    body = "<br>".join(escape(line, quote=False) for line in lines if line)
    return signal.crm_id, host_of(account.website) if account else "", body, signal.published


def _sentences(signal: Signal) -> list[str]:
    lines = (
        "Provisional: awaits review." if signal.provisional else "",
        f"{wording.HEADLINE_ONLY_NOTE}." if signal.headline_only else "",
        f"{wording.kind_of_signal(signal)}, strength {signal.strength} of 5, {day_text(signal.published)}.",
        signal.why_it_matters,
        wording.angle(signal),
        signal.note and f"Analyst's note: {signal.note}",
        signal.evidence and f"“{signal.evidence}”",
    )
    return [plain(line, 800) for line in lines if line]
