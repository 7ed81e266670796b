"""The columns of the signals and audit files."""

from dof_core.render.report import Report
from dof_core.render.table import Cell, Column, Link, Table
from dof_core.rows import Signal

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
    Column("judge", 11),
    Column("decided_by", 14),
    Column("event_id", 18, title="Event ID"),
    Column("url", 60, title="URL"),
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


def signals_table(report: Report) -> Table:
    rows = [_signal_row(signal) for signal in report.published]
    return Table(name="Signals", columns=_SIGNAL_COLUMNS, rows=rows, marked_rows=len(report.picks))


def audit_table(report: Report) -> Table:
    rows = [
        (
            row.company,
            Link(row.url, row.url),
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
    return Table(name="Audit", columns=_AUDIT_COLUMNS, rows=rows)


def _signal_row(signal: Signal) -> tuple[Cell, ...]:
    return (
        signal.company,
        "provisional" if signal.provisional else "yes" if signal.pick else "",
        signal.vertical,
        signal.rank,
        signal.headline or signal.title,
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
        signal.judge,
        signal.decided_by,
        signal.event_id,
        Link(signal.link, signal.link),
    )
