"""A week's files. The same report gives the same bytes."""

from dof_core.render.report import Report
from dof_core.render.table import write_csv
from dof_core.render.tables import audit_table, signals_table
from dof_core.render.workbook import write_workbook


def render_files(report: Report) -> dict[str, bytes]:
    signals, audit = signals_table(report), audit_table(report)
    return {
        "signals.xlsx": write_workbook([signals], report.week),
        "signals.csv": write_csv(signals),
        "audit.xlsx": write_workbook([audit], report.week),
        "audit.csv": write_csv(audit),
    }
