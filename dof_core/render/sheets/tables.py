"""The columns of the signals, audit and page change files."""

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
    rows = [
        (
            row.company,
            Hyperlink(row.url, row.url),
            row.title,
            row.published,
            row.date_source,
            row.window,
            row.status,
            row.reason,
            row.event_id,
            row.source,
        )
        for row in sorted(report.audit, key=lambda row: (row.company.casefold(), row.url, row.event_id))
    ]
    return OutputTable(name="Audit", columns=_AUDIT_COLUMNS, rows=rows)


def page_changes_table(report: Report) -> OutputTable:
    rows = [
        (
            change.company,
            change.observed,
            change.title,
            change.before,
            change.after,
            change.surface,
            change.subtype,
            round(change.importance, 2),
            round(change.confidence, 2),
            "; ".join(change.review),
            change.summary,
            change.event_id,
            Hyperlink(change.url, change.url),
        )
        for change in report.page_changes
    ]
    return OutputTable(name="Page changes", columns=_CHANGE_COLUMNS, rows=rows)


def _signal_row(signal: Signal, insight: Insight) -> tuple[Cell, ...]:
    return (
        signal.company,
        "provisional" if signal.provisional else "yes" if signal.pick else "",
        signal.vertical,
        signal.rank,
        wording.headline(signal),
        signal.category,
        signal.strength,
        signal.published,
        signal.verification,
        signal.origins,
        round(signal.confidence, 2),
        signal.why_it_matters,
        signal.evidence,
        signal.summary,
        signal.subtype,
        "; ".join(signal.counterparties),
        signal.amount,
        signal.owner,
        "late" if signal.late else "",
        signal.standing,
        wording.stack(insight),
        wording.deal(insight),
        signal.judge,
        signal.decided_by,
        signal.event_id,
        Hyperlink(signal.link, signal.link),
        signal.crm_id,
        "; ".join(signal.shared_with),
        signal.offering,
        signal.fit,
        signal.angle,
        signal.competitor,
        signal.note,
        signal.follows,
        signal.role,
        signal.amount_usd and round(signal.amount_usd),
        "yes" if signal.headline_only else "",
    )
