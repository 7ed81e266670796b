"""The columns of the signals, audit and page change files."""

from collections.abc import Sequence
from typing import Any

from dof_core.model.rows import Signal
from dof_core.render import wording
from dof_core.render.report import Report
from dof_core.render.sheets.table import Cell, Column, Hyperlink, OutputTable
from dof_core.signals.insights import Insight

_SIGNAL_COLUMNS = (
    Column("company", 24, "prose"),
    Column("pick", 11),
    Column("vertical", 23),
    Column("rank", 7, "number"),
    Column("headline", 56, "prose"),
    Column("category", 13),
    Column("strength", 10, "number"),
    Column("published", 12, "date"),
    Column("verification", 14),
    Column("origins", 9, "number"),
    Column("confidence", 12, "share"),
    Column("why_it_matters", 48, "prose"),
    Column("evidence", 70, "prose"),
    Column("summary", 70, "prose"),
    Column("subtype", 15),
    Column("counterparties", 26, "prose"),
    Column("amount", 14),
    Column("owner", 16),
    Column("late", 7),
    Column("standing", 48, "prose"),
    Column("stacked_with", 40, "prose"),
    Column("deal_stages", 30, "prose"),
    Column("judge", 11),
    Column("decided_by", 14),
    Column("event_id", 18, title="Event ID"),
    Column("url", 60, title="URL"),
    Column("crm_id", 22, title="CRM ID"),
    Column("shared_with", 26, "prose"),
    Column("offering", 22, "prose"),
    Column("fit", 7, "number"),
    Column("angle", 48, "prose"),
    Column("competitor", 20, "prose"),
    Column("note", 40, "prose"),
    Column("follows", 40, "prose"),
    Column("role", 11),
    Column("amount_usd", 16, "number", title="Amount (USD)"),
    Column("headline_only", 14),
)

# The audit is read beside logs and queries, so its workbook keeps the columns' own names too.
_AUDIT_COLUMNS = tuple(
    Column(name, width, "date" if name == "published" else "text", title=name)
    for name, width in {
        "company": 26,
        "url": 48,
        "title": 64,
        "published": 12,
        "date_source": 13,
        "window": 13,
        "status": 17,
        "reason": 52,
        "event_id": 18,
        "source": 12,
    }.items()
)

_CHANGE_COLUMNS = (
    Column("company", 24, "prose"),
    Column("observed", 12, "date"),
    Column("title", 48, "prose"),
    Column("before", 40, "prose"),
    Column("after", 40, "prose"),
    Column("surface", 13),
    Column("subtype", 30),
    Column("importance", 12, "share"),
    Column("confidence", 12, "share"),
    Column("review", 18, "prose"),
    Column("summary", 60, "prose"),
    Column("event_id", 18, title="Event ID"),
    Column("url", 60, title="URL"),
)


def signals_table(report: Report) -> OutputTable:
    rows = [_signal_row(signal, report.insights[signal.event_id]) for signal in report.published]
    return OutputTable(name="Signals", columns=_SIGNAL_COLUMNS, rows=rows, marked_rows=len(report.picks))


def audit_table(report: Report) -> OutputTable:
    ordered = sorted(report.audit, key=lambda row: (row.company.casefold(), row.url, row.event_id))
    rows = [_cells(row, _AUDIT_COLUMNS, row.url) for row in ordered]
    return OutputTable(name="Audit", columns=_AUDIT_COLUMNS, rows=rows)


def page_changes_table(report: Report) -> OutputTable:
    rows = [_cells(change, _CHANGE_COLUMNS, change.url) for change in report.page_changes]
    return OutputTable(name="Page changes", columns=_CHANGE_COLUMNS, rows=rows)


def _signal_row(signal: Signal, insight: Insight) -> list[Cell]:
    return _cells(
        signal,
        _SIGNAL_COLUMNS,
        signal.link,
        pick="provisional" if signal.provisional else "yes" if signal.pick else "",
        headline=wording.headline(signal),
        late="late" if signal.late else "",
        stacked_with=wording.stack(insight),
        deal_stages=wording.deal(insight),
        amount_usd=signal.amount_usd and round(signal.amount_usd),
        headline_only="yes" if signal.headline_only else "",
    )


def _cells(row: object, columns: Sequence[Column], url: str, **worded: Cell) -> list[Cell]:
    """A cell that is not worded here holds the row's field of its column's name."""
    worded["url"] = Hyperlink(url, url)
    return [worded[c.name] if c.name in worded else _cell(getattr(row, c.name), c) for c in columns]


def _cell(value: Any, column: Column) -> Cell:
    cell: Cell = "; ".join(value) if isinstance(value, tuple) else round(value, 2) if column.style == "share" else value
    return cell
